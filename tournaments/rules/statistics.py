"""What there is to tell about a tournament besides its ranking."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

from tournaments.rules.crosstable import FORFEITS, Colour, Crosstable, Outcome, Player, Points, Result
from tournaments.rules.rating import PlayerRating
from tournaments.rules.standings import Ranking, Standing


class Results(NamedTuple):
    white_wins: int
    draws: int
    black_wins: int
    forfeits: int
    others: int  # ½–0, 0–½ and 0–0

    @property
    def white_per_cent(self) -> float | None:
        """White's share of the points from ordinary games."""
        games = self.white_wins + self.draws + self.black_wins
        return 100 * (self.white_wins + self.draws / 2) / games if games else None


class Upset(NamedTuple):
    gap: int
    round: int
    winner: Player
    loser: Player


class Delegation(NamedTuple):
    """The players who have a federation, or a title, in common."""

    name: str
    members: list[Standing]  # best first


def results(table: Crosstable, rounds: Iterable[int]) -> Results:
    players, white = table.players, Colour.WHITE
    counts: Counter[str] = Counter()
    for number in rounds:
        for player in players.values():
            turn = player.turns[number - 1]
            if turn.opponent and turn.colour is white:
                other = players[turn.opponent].turns[number - 1]
                for own, theirs in zip(turn.games, other.games, strict=True) if turn.games else [(turn, other)]:
                    counts[own.outcome + theirs.outcome if own.colour is white else theirs.outcome + own.outcome] += 1
    del counts[Result.PENDING]
    ordinary = [counts[result] for result in (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)]
    forfeits = sum(count for result, count in counts.items() if result[0] in FORFEITS)
    return Results(ordinary[0], ordinary[1], ordinary[2], forfeits, counts.total() - sum(ordinary) - forfeits)


def upsets(table: Crosstable, count: int) -> list[Upset]:
    """Wins at the board by the lower-rated of two rated players, the widest gap first."""
    wins = (
        Upset(loser.rating - winner.rating, number, winner, loser)
        for winner in table.players.values()
        for number, _order, turn in winner.games()
        if turn.outcome is Outcome.WIN
        if 0 < winner.rating < (loser := table.players[turn.opponent]).rating
    )
    return nlargest(count, wins, key=lambda upset: upset.gap)


def best_performances(
    table: Crosstable, ratings: Mapping[int, PlayerRating], count: int, *, above_rating: bool = False
) -> list[tuple[Player, int]]:
    """Among those who met rated opponents in at least half the rounds: one lucky game is no performance."""
    games = table.rounds_paired * table.match_rules.games
    candidates = [
        (player, performance)
        for number, player in table.players.items()
        if (performance := ratings[number].performance) is not None
        and 2 * ratings[number].played.games >= games
        and (not above_rating or 0 < player.rating < performance)
    ]
    return nlargest(count, candidates, key=lambda each: each[1] - each[0].rating * above_rating)


def delegations(ranking: Ranking, name_of: Callable[[Player], str]) -> list[Delegation]:
    """The largest first."""
    members = defaultdict(list)
    for standing in ranking:
        if name := name_of(standing.player):
            members[name].append(standing)
    return sorted((Delegation(*each) for each in members.items()), key=lambda each: -len(each.members))


def race(ranking: Ranking, count: int) -> list[tuple[Player, list[Points]]]:
    """How far each of the leaders stood above a draw in every round, from the start and after each round."""
    table = ranking.table
    worth, draw = table.worth, table.round_scoring.draw
    lines = []
    for standing in [standing for standing in ranking[:count] if standing.rank]:
        gains = [
            0 if turn.opponent and table.players[turn.opponent].struck_out else worth.of(turn)
            for turn in standing.player.turns
        ]
        for number, points in standing.player.adjustments:
            gains[min(max(number, 1), len(gains)) - 1] += points
        lines.append((standing.player, list(accumulate((gain - draw for gain in gains), initial=0))))
    return lines
