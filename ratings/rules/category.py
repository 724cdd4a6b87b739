"""A tournament's category, from the mean rating of its players."""

from collections.abc import Iterable
from typing import NamedTuple

from ratings.rules.tables import half_up

LOWEST_MEAN = 2251
STEP = 25


class MeanAndCategory(NamedTuple):
    mean: int | None  # of the rated players; None without any
    category: int | None  # None below category 1, when somebody is unrated, or for a player alone


def category(mean: int) -> int | None:
    return (mean - LOWEST_MEAN) // STEP + 1 if mean >= LOWEST_MEAN else None


def category_span(number: int) -> tuple[int, int]:
    lowest = LOWEST_MEAN + STEP * (number - 1)
    return lowest, lowest + STEP - 1


def strength(ratings: Iterable[int]) -> MeanAndCategory:
    """From every participant's start rating, with 0 for the unrated."""
    everyone = list(ratings)
    rated = len(everyone) - everyone.count(0)
    if not rated:
        return MeanAndCategory(None, None)
    mean = half_up(sum(everyone), rated)
    return MeanAndCategory(mean, category(mean) if rated == len(everyone) > 1 else None)
