"""A series, or grand prix: one table over several tournaments."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from tournaments.rules.crosstable import POINT
from tournaments.rules.standings import Ranking

Who = TypeVar("Who", bound=Hashable)


class SeriesStanding(NamedTuple, Generic[Who]):
    rank: int
    who: Who
    total: Fraction
    results: dict[int, Fraction]  # by the tournament's place in the series, from 0
    counted: frozenset[int]  # the results that make up the total


def series_points(ranking: Ranking, by_place: Sequence[int] = ()) -> dict[int, Fraction]:
    """What one tournament gives each player, by pairing number: their game points, or the points for their place.

    Players on the same score share their places' points equally. Whoever never had an opponent gets no result.
    """
    played = ranking.took_part
    if not by_place:
        return {each.player.number: Fraction(each.points, POINT) for each in played}
    points: dict[int, Fraction] = {}
    for _score, group in groupby(played, lambda each: each.score):
        level = [each.player.number for each in group]
        shared = sum(by_place[len(points) : len(points) + len(level)])
        points.update(dict.fromkeys(level, Fraction(shared, len(level))))
    return points


def series_table(tournaments: Sequence[Mapping[Who, Fraction]], best: int | None = None) -> list[SeriesStanding[Who]]:
    """Each player's `best` results count. Ties go by the best single result, then the next, and else they stand."""
    results: dict[Who, dict[int, Fraction]] = {}
    for index, points in enumerate(tournaments):
        for who, earned in points.items():
            results.setdefault(who, {})[index] = earned

    def merit(who: Who) -> tuple[Fraction, list[Fraction]]:
        descending = sorted(results[who].values(), reverse=True)
        return sum(descending[:best], Fraction()), descending + [Fraction()] * (len(tournaments) - len(descending))

    table: list[SeriesStanding[Who]] = []
    for (total, _singles), level in groupby(sorted(results, key=merit, reverse=True), merit):
        rank = len(table) + 1
        for who in level:
            counted = sorted(results[who], key=results[who].__getitem__, reverse=True)[:best]
            table.append(SeriesStanding(rank, who, total, results[who], frozenset(counted)))
    return table
