"""Mistakes that the user can correct, kept apart from faults of ours."""

from players.shared.messages import Message


class Refused(Exception):
    """The request cannot be carried out. The message names the cause and, where there is one, the way out."""

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = message


class BadFile(Refused):
    """A file cannot be read. `line` counts from 1."""

    def __init__(self, cause: Message | str, line: int | None = None) -> None:
        super().__init__(Message("Line %(line)s: %(cause)s", line=line, cause=cause) if line else cause)
        self.line = line
