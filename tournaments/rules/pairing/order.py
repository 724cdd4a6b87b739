"""The order of the players before round 1, and of the boards in each round (C.04.2)."""

from collections.abc import Iterable, Mapping

from players.rules.names import TITLES, fold
from tournaments.rules.crosstable import Points


def initial_order(rating: int, title: str, name: str) -> tuple[int, int, str]:
    """Sort key for pairing numbers: rating, then title, then name (art. 2.2). It is the same in every language."""
    return -rating, TITLES.index(title) if title in TITLES else len(TITLES), fold(name)


def board_order(pairs: Iterable[tuple[int, int]], scores: Mapping[int, Points]) -> tuple[tuple[int, int], ...]:
    """By the higher-ranked player's score, then the sum of the scores, then that player's number (art. 3.6)."""

    def key(pair: tuple[int, int]) -> tuple[Points, Points, int]:
        one, other = (-scores[pair[0]], pair[0]), (-scores[pair[1]], pair[1])
        score, number = min(one, other)
        return score, one[0] + other[0], number

    return tuple(sorted(pairs, key=key))
