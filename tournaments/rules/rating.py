"""What a tournament's games do to its players' ratings. Every game is computed against the start ratings."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ratings.rules.category import MeanAndCategory, strength
from ratings.rules.elo import ESTABLISHED, Hundredths, Rules, rating_change
from ratings.rules.performance import FirstRating, Tally, first_rating
from ratings.rules.time_control import Speed, suggest_speed
from tournaments.rules.crosstable import Crosstable, Outcome, Player

HALF_POINTS = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}
"""Ratings count 1, ½ and 0, whatever the tournament awards (B.02 art. 8.3.2)."""


class RatedGame(NamedTuple):
    round: int
    opponent: int  # a pairing number
    opponent_rating: int
    half_points: int
    order: int  # within the match
    expected: float  # of one point
    change: Hundredths


class Stakes(NamedTuple):
    """What each result of a game would do to a rating."""

    win: Hundredths
    draw: Hundredths
    loss: Hundredths


class PlayerRating(NamedTuple):
    start: int  # 0 for an unrated player on FIDE's list; a newcomer to an own list has its entry rating
    k: int  # as applied, after the 700 limit; 0 where no rating is at stake
    full_k: int
    played: Tally  # games played against rated opponents
    counted: Tally  # those of them that count for rating
    surplus: float  # score less expected score, in hundredths of a point
    counted_games: Sequence[tuple[int, int, int, int, int]]  # the first fields of a RatedGame
    expected: Sequence[float]  # for each counted game, in hundredths of a point

    @property
    def change(self) -> Hundredths | None:
        """None for an unrated player, and in an unrated tournament."""
        return rating_change(self.k, self.surplus) if self.full_k else None

    @property
    def performance(self) -> int | None:
        return self.played.performance

    @property
    def linear_performance(self) -> int | None:
        return self.played.linear_performance

    @property
    def first_rating(self) -> FirstRating | None:
        """For an unrated player, from this tournament alone."""
        return None if self.start or not self.counted.games else first_rating(self.counted)

    @property
    def games(self) -> dict[tuple[int, int], RatedGame]:
        """The games that moved the rating, by round and place in the match."""
        return {
            (game[0], game[4]): RatedGame(*game, expected / 100, rating_change(self.k, 50 * game[3] - expected))
            for game, expected in zip(self.counted_games, self.expected, strict=False)
        }


def file_rules(table: Crosstable, fide: bool = True) -> Rules:
    """The rules for a tournament known from a file alone: by its start date and its time control."""
    details = table.details
    start = details.start or details.end or date.today()
    return Rules(fide, start, suggest_speed(details.time_control) or Speed.STANDARD)


def table_strength(table: Crosstable) -> MeanAndCategory:
    return strength(player.rating for player in table.players.values())


def rate(
    table: Crosstable, rules: Rules | None, games_elsewhere: Mapping[int, int] | None = None
) -> dict[int, PlayerRating]:
    """Everyone's figures by pairing number. Without rules the tournament is unrated, and has performances only.

    `games_elsewhere` holds, by pairing number, a player's other games of the rating period, for the 700 limit.
    """
    ratings = _start_ratings(table, rules)
    elsewhere = games_elsewhere or {}
    return {n: _rate(player, ratings, rules, elsewhere.get(n, 0)) for n, player in table.players.items()}


class Rater:
    """Rates one field again and again as its results change. Only those whose own games differ are rated anew."""

    def __init__(self, table: Crosstable, rules: Rules | None) -> None:
        self._rules, self._ratings = rules, _start_ratings(table, rules)
        self._known: dict[int, tuple[tuple[Player, int], PlayerRating]] = {}

    def rate(self, table: Crosstable, games_elsewhere: Mapping[int, int]) -> dict[int, PlayerRating]:
        """As `rate`, for a table that has the same players and start ratings."""
        figures = {}
        for number, player in table.players.items():
            basis, known = (player, games_elsewhere.get(number, 0)), self._known.get(number)
            if known is None or known[0] != basis:
                known = self._known[number] = basis, _rate(player, self._ratings, self._rules, basis[1])
            figures[number] = known[1]
        return figures


def rate_player(table: Crosstable, rules: Rules | None, number: int, elsewhere: int = 0) -> PlayerRating:
    return _rate(table.players[number], _start_ratings(table, rules), rules, elsewhere)


def stakes(table: Crosstable, rules: Rules | None, number: int, round_number: int, elsewhere: int = 0) -> Stakes | None:
    """What a player's next game of that round is worth; None if it cannot move the rating."""
    player = table.players[number]
    turns = list(player.turns)
    ratings = _start_ratings(table, rules)
    turn = turns[round_number - 1]
    games, changes = list(turn.each_game), []
    index = next((index for index, game in enumerate(games) if game.outcome is Outcome.PENDING), 0)
    for outcome in HALF_POINTS:
        games[index] = games[index]._replace(outcome=outcome, rated_as=None)
        turns[round_number - 1] = turn._replace(games=tuple(games))
        game = _rate(player._replace(turns=tuple(turns)), ratings, rules, elsewhere).games.get(
            (round_number, index + 1)
        )
        if game is None:
            return None
        changes.append(game.change)
    return Stakes(*changes)


def _start_ratings(table: Crosstable, rules: Rules | None) -> dict[int, int]:
    newcomer = rules.start_rating(0) if rules else 0
    return {0: 0} | {number: player.rating or newcomer for number, player in table.players.items()}


def _rate(player: Player, ratings: dict[int, int], rules: Rules | None, elsewhere: int) -> PlayerRating:
    start = ratings[player.number]
    counted, opponents = [], []
    games = half_points = total = counted_half_points = 0
    for round_number, order, game in player.games():
        score = HALF_POINTS.get(game.rated_as or game.outcome)
        if score is None or not (rating := ratings[game.opponent]):
            continue
        games += 1
        half_points += score
        total += rating
        if game.rated and rules and rules.rates(start, rating):
            counted.append((round_number, game.opponent, rating, score, order))
            opponents.append(rating)
            counted_half_points += score
    played, tally = Tally(games, half_points, total), Tally(len(counted), counted_half_points, sum(opponents))
    if not (rules and start):
        return PlayerRating(start, 0, 0, played, tally, 0, counted, ())
    # Someone who arrives with a rating and no game count is established.
    k = player.k or rules.k(start, ESTABLISHED if player.rating else 0, player.birth_year).value
    expected = rules.expected(start, opponents)
    surplus = 50 * counted_half_points - sum(expected)
    return PlayerRating(start, rules.limited(k, len(counted) + elsewhere), k, played, tally, surplus, counted, expected)
