"""The standings as rows of values, for a spreadsheet."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from players.shared.files.downloads import Value
from ratings.rules.tables import half_away
from tournaments.rules.crosstable import POINT
from tournaments.rules.rating import PlayerRating
from tournaments.rules.standings import Ranking, status_of
from tournaments.rules.tiebreaks.working import plain_decimal


def standings_rows(ranking: Ranking, ratings: Mapping[int, PlayerRating]) -> Iterator[list[Value]]:
    """The header, then a row per player. A tie-break that dropped out keeps its column, which is empty."""
    return _with_status(ranking, _player_rows(ranking, ratings))


def team_standings_rows(ranking: Ranking) -> Iterator[list[Value]]:
    """The header, then a row per team. The points are the primary score."""
    return _with_status(ranking, _team_rows(ranking))


def _with_status(ranking: Ranking, rows: Iterator[list[Value]]) -> Iterator[list[Value]]:
    """Adds a last column if anyone has withdrawn or been expelled."""
    statuses = [status_of(standing.player) or None for standing in ranking]
    if not any(statuses):
        return rows
    return ([*row, status] for row, status in zip(rows, ["status", *statuses], strict=True))


def _player_rows(ranking: Ranking, ratings: Mapping[int, PlayerRating]) -> Iterator[list[Value]]:
    codes = [tiebreak.code for tiebreak in ranking.chosen]
    tally = ranking.tally
    own = ["score", *(each.key for each in tally.figures())] if tally.heading else []
    yield ["rank", "no", "name", "rating", "points", *own, *codes, "k", "change", "performance"]
    for standing, values in zip(ranking, _tiebreak_values(ranking), strict=True):
        player, rating = standing.player, ratings[standing.player.number]
        change = rating.change
        yield [
            standing.rank or None,
            player.number,
            player.name,
            player.rating or None,
            Decimal(plain_decimal(standing.points, POINT)),
            *([tally.figure(standing.score)] if own else []),
            *(each.values.get(player.number) for each in tally.figures()),
            *values,
            rating.k or None,
            None if change is None else Decimal(half_away(change)).scaleb(-2),
            rating.performance,
        ]


def _team_rows(ranking: Ranking) -> Iterator[list[Value]]:
    yield ["rank", "no", "name", "points", *(tiebreak.code for tiebreak in ranking.chosen)]
    for standing, values in zip(ranking, _tiebreak_values(ranking), strict=True):
        points = Decimal(plain_decimal(standing.points, POINT))
        yield [standing.rank or None, standing.player.number, standing.player.name, points, *values]


def _tiebreak_values(ranking: Ranking) -> Iterator[list[Value]]:
    gaps = [index for index, tiebreak in enumerate(ranking.chosen) if tiebreak in ranking.dropped]
    for standing in ranking:
        values: list[Value] = [
            value if value is None or column.unit == 1 else Decimal(plain_decimal(value, column.unit, column.places))
            for column, value in zip(ranking.columns, standing.tiebreaks, strict=True)
        ]
        for index in gaps:
            values.insert(index, None)
        yield values
