"""What reading a tournament's file yields."""

from collections.abc import Mapping
from typing import NamedTuple

from tournaments.rules.crosstable import Crosstable, Turn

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
    speed: str = ""  # where the file says it apart from the time control
    rated_on: str = "fide"


def renumber(table: Crosstable, new: Mapping[int, int]) -> Crosstable:
    """`new` gives each player's new number by the old one."""
    players = {
        number: table.players[old]._replace(
            number=number,
            turns=tuple(
                Turn(turn[0], new[turn.opponent], *turn[2:]) if turn.opponent else turn
                for turn in table.players[old].turns
            ),
        )
        for old, number in sorted(new.items(), key=lambda pair: pair[1])
    }
    apart = tuple(group._replace(numbers=frozenset(new[n] for n in group.numbers)) for group in table.separations)
    return table._replace(players=players, separations=apart)
