"""What pairing a round yields."""

from collections.abc import Iterable
from typing import NamedTuple

from players.shared.refusals import Refused
from tournaments.rules.crosstable import Points


class NoLegalPairing(Refused):
    """The rules allow no pairing of this round, so the Chief Arbiter decides (C.04.3 art. 1.9.3)."""


class Bracket(NamedTuple):
    """What the Dutch system did with one scoregroup. Players are pairing numbers, in rank order."""

    score: Points
    moved_down: tuple[int, ...]
    residents: tuple[int, ...]
    pairs: tuple[tuple[int, int], ...]  # the higher-ranked first
    downfloaters: tuple[int, ...]
    upper_half: tuple[int, ...]  # S1 of the residents who met each other, before any exchange


class Pairing(NamedTuple):
    boards: tuple[tuple[int, int], ...]  # (white, black), in board order
    bye: int = 0  # has the pairing-allocated bye or, in a round robin, the free round
    brackets: tuple[Bracket, ...] = ()  # from the top score down; Swiss only
    more_byes: tuple[int, ...] = ()  # a knockout may give several

    @classmethod
    def with_byes(cls, boards: tuple[tuple[int, int], ...], byes: Iterable[int]) -> "Pairing":
        first, *others = sorted(byes) or [0]
        return cls(boards, first, more_byes=tuple(others))

    @property
    def byes(self) -> tuple[int, ...]:
        return (self.bye, *self.more_byes) if self.bye else ()
