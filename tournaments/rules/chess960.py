"""Chess960's start positions, by their usual numbers from 0 to 959. Number 518 is the classical one."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

POSITIONS = 960
_KNIGHTS = tuple(combinations(range(5), 2))


class StartPosition(NamedTuple):
    number: int

    @property
    def pieces(self) -> str:
        """White's first rank, from the a-file to the h-file."""
        rest, light_bishop = divmod(self.number, 4)
        rest, dark_bishop = divmod(rest, 4)
        knights, queen = divmod(rest, 6)
        rank = list("RKR")
        for place in _KNIGHTS[knights]:
            rank.insert(place, "N")
        rank.insert(queen, "Q")
        for file in sorted((2 * light_bishop + 1, 2 * dark_bishop)):
            rank.insert(file, "B")
        return "".join(rank)

    @property
    def fen(self) -> str:
        return f"{self.pieces.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{self.pieces} w KQkq - 0 1"


def positions_by_round(numbers: Sequence[int | None] | None) -> dict[int, StartPosition]:
    """The known ones of `Details.start_positions`."""
    return {at: StartPosition(number) for at, number in enumerate(numbers or (), 1) if number is not None}
