"""What a reader had to decide or leave out, for the organiser to check."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from players.shared.messages import Counted, Message


class FileWarning(NamedTuple):
    message: Message
    line: int | None = None

    @property
    def kind(self) -> str:
        """A message that only gives the place, such as a match, is of the kind of its cause."""
        cause = self.message.values.get("cause")
        return (cause if isinstance(cause, Message) else self.message).template

    def __str__(self) -> str:
        located = Message("Line %(line)s: %(cause)s", line=self.line, cause=self.message)
        return str(located if self.line else self.message)


def in_file_order(warnings: Iterable[FileWarning]) -> tuple[FileWarning, ...]:
    return tuple(sorted(warnings, key=lambda warning: warning.line or 0))


def split_repeats(warnings: Iterable[FileWarning], most: int) -> tuple[list[FileWarning], list[FileWarning]]:
    """The first few of each kind, and the rest. Fifty junk IDs must not bury one wrong total."""
    seen: Counter[str] = Counter()
    first: list[FileWarning] = []
    repeats: list[FileWarning] = []
    for warning in warnings:
        seen[warning.kind] += 1
        (first if seen[warning.kind] <= most else repeats).append(warning)
    return first, repeats


def for_terminal(warnings: Iterable[FileWarning]) -> list[FileWarning]:
    shown, repeats = split_repeats(warnings, 10)
    more = Counted(
        "%(count)s more warning of these kinds is not shown.",
        "%(count)s more warnings of these kinds are not shown.",
        count=len(repeats),
    )
    return [*shown, FileWarning(more)] if repeats else shown
