"""What reading a tournament's file yields."""

from collections.abc import Mapping
from typing import NamedTuple

from tournaments.rules.crosstable import Crosstable

TEAMS_REFUSED = "This is a team event, and team events are not supported."


class Doubt(NamedTuple):
    """Something that the reader had to decide or leave out, and that the organiser should see."""

    text: str
    line: int | None = None

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}" if self.line else self.text


class Reading(NamedTuple):
    table: Crosstable
    doubts: tuple[Doubt, ...] = ()
    format: str = "TRF"
    rounds_stated: bool = True  # False where `table.rounds` is only as far as the file goes
    file_numbers: Mapping[int, int] = {}  # pairing number to the file's own, where `XXC rank` makes them differ
    encoding: str = ""
