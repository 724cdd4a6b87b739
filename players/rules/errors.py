"""Mistakes that the user can correct, kept apart from faults of ours."""


class Refused(Exception):
    """The request cannot be carried out. The message names the cause and, where there is one, the way out."""


class BadFile(Refused):
    """A file cannot be read. `line` counts from 1."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {cause}" if line else cause)
        self.line = line
