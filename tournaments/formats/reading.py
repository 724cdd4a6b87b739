"""What reading a tournament's file yields."""

from collections.abc import Mapping
from typing import NamedTuple

from players.shared.messages import Counted, Message
from players.shared.refusals import BadFile
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import Crosstable, Turn

ALL_EVENTS = "all"
"""In place of an event's name: take every game of the file as one tournament."""


class EventInFile(NamedTuple):
    name: str
    players: int
    games: int


class SeveralEvents(BadFile):
    """The user must choose one of a file's events."""

    def __init__(self, events: list[EventInFile], wanted: str = "") -> None:
        names = (*(f"“{event.name}”" for event in events[:50]), *["…"] * (len(events) > 50))
        if wanted:
            cause = Message(
                "“%(wanted)s” does not name one of the file's events: %(names)s.", wanted=wanted, names=names
            )
        else:
            cause = Counted(
                "The file holds %(count)s event: %(names)s. Choose one with --event.",
                "The file holds %(count)s events: %(names)s. Choose one with --event.",
                count=len(events),
                names=names,
            )
        super().__init__(cause)
        self.events = events


class Reading(NamedTuple):
    table: Crosstable
    warnings: tuple[FileWarning, ...] = ()
    file_type: str = "TRF"
    rounds_stated: bool = True  # False where `table.rounds` is a guess
    file_numbers: Mapping[int, int] = {}  # pairing number to the file's own, where `XXC rank` makes them differ
    encoding: str = ""
    speed: str = ""  # where the file says it apart from the time control
    rated_on: str = "fide"


def renumber(table: Crosstable, new: Mapping[int, int]) -> Crosstable:
    """`new` gives each player's new number by the old one."""

    def renumbered(turn: Turn) -> Turn:
        if turn.games:
            return turn._replace(opponent=new[turn.opponent], games=tuple(map(renumbered, turn.games)))
        return Turn(turn[0], new[turn.opponent], *turn[2:]) if turn.opponent else turn

    players = {
        number: table.players[old]._replace(number=number, turns=tuple(map(renumbered, table.players[old].turns)))
        for old, number in sorted(new.items(), key=lambda pair: pair[1])
    }
    apart = tuple(group._replace(numbers=frozenset(new[n] for n in group.numbers)) for group in table.separations)
    return table._replace(players=players, separations=apart)
