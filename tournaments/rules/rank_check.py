"""Whether ranks that somebody else has given follow a list of tie-breaks."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.report import with_open_games_drawn
from tournaments.rules.standings import Ranking, Standing, rank
from tournaments.rules.tiebreaks.edition import Edition


class RankCheck(NamedTuple):
    """Each pair are neighbours by the given ranks, first the one who should be ahead."""

    ranking: Ranking
    wrong: list[tuple[Standing, Standing]]
    left_level: list[tuple[Standing, Standing]]  # They share a rank, though a tie-break separates them.


def check_ranks(table: Crosstable, ranks: Mapping[int, int], tiebreaks: Sequence[str]) -> RankCheck:
    """Only the order counts, and those whom the list leaves level may stand in any."""
    checks = []
    for ranking in _fair_rankings(table, ranks, tiebreaks):
        checks.append(_compare(ranking, ranks))
        if not checks[-1].wrong:
            break
    return min(checks, key=lambda check: len(check.wrong))


def _fair_rankings(table: Crosstable, ranks: Mapping[int, int], tiebreaks: Sequence[str]) -> Iterator[Ranking]:
    """Programs differ on how unfinished games count, and an event without a date may follow either edition."""
    states = [(with_open_games_drawn(table), table.rounds_paired)]
    if not all(map(table.is_complete, range(1, table.rounds_paired + 1))):
        states += [(table, table.rounds_complete), (table, table.rounds_paired)]
    for edition in [None] if table.details.start else reversed(Edition):
        for state, after in states:
            yield rank(_without_unranked(state.competitors, ranks), ("PTS", *tiebreaks), after=after, edition=edition)


def _without_unranked(table: Crosstable, ranks: Mapping[int, int]) -> Crosstable:
    """Whoever has no rank was struck out, if the rules say so, or else expelled. A report does not tell."""
    players = dict(table.players)
    for number, player in table.players.items():
        if number not in ranks and not (player.struck_out or player.expelled):
            struck_out = table.structure.strikes_out(sum(turn.played for turn in player.turns), len(players))
            players[number] = player._replace(struck_out=struck_out, expelled=not struck_out)
    return table._replace(players=players)


def _compare(ranking: Ranking, ranks: Mapping[int, int]) -> RankCheck:
    check = RankCheck(ranking, [], [])
    # The sort is stable, so those who share a given rank stay in their true order.
    given = sorted(
        (each for each in ranking if each.rank and each.player.number in ranks),
        key=lambda each: ranks[each.player.number],
    )
    for upper, lower in pairwise(given):
        if upper.rank > lower.rank:
            check.wrong.append((lower, upper))
        elif upper.rank < lower.rank and ranks[upper.player.number] == ranks[lower.player.number]:
            (check.left_level if upper.score == lower.score else check.wrong).append((upper, lower))
    return check
