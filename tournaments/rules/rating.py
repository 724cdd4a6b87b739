"""What a tournament's games do to its players' ratings. Every game is computed against the start ratings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ratings.rules.category import MeanAndCategory, strength
from ratings.rules.elo import ESTABLISHED, Hundredths, Rules, rating_change
from ratings.rules.performance import FirstRating, Tally, first_rating
from ratings.rules.special import SpecialRule, Terms
from ratings.rules.time_control import Speed, minutes_for_60_moves, suggest_speed
from tournaments.rules.crosstable import Crosstable, Outcome, Player

HALF_POINTS = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}
"""Ratings count 1, ½ and 0, whatever the tournament awards (B.02 art. 8.3.2)."""

PlayerTerms = Mapping[tuple[int, int], Terms]
"""Under FIDE's special rules, the terms of each of a player's games, by round and place in the match."""


class RatedGame(NamedTuple):
    round: int
    opponent: int  # a pairing number
    opponent_rating: int
    half_points: int
    order: int  # within the match
    expected: float  # of one point
    change: Hundredths
    k: int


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
    each_k: Sequence[int] = ()  # for each counted game, where FIDE's special rules may make it differ

    @property
    def change(self) -> Hundredths | None:
        """None for an unrated player, and in an unrated tournament."""
        if self.each_k:
            return sum(game.change for game in self.games.values())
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
        each_k = self.each_k or [self.k] * len(self.expected)
        return {
            (game[0], game[4]): RatedGame(*game, expected / 100, rating_change(k, 50 * game[3] - expected), k)
            for game, expected, k in zip(self.counted_games, self.expected, each_k, strict=False)
        }


def file_rules(table: Crosstable, fide: bool = True) -> Rules:
    """The rules for a tournament known from a file alone: by its start date and its time control."""
    details = table.details
    start = details.start or details.end or date.today()
    speed = suggest_speed(details.time_control) or Speed.STANDARD
    minutes = None if SpecialRule.TIME in details.fide_rules_off else minutes_for_60_moves(details.time_control)
    return Rules(fide, start, speed, minutes=minutes)


def table_strength(table: Crosstable) -> MeanAndCategory:
    return strength(player.rating for player in table.players.values())


def rate(
    table: Crosstable,
    rules: Rules | None,
    games_elsewhere: Mapping[int, int] | None = None,
    terms: Mapping[int, PlayerTerms] | None = None,
) -> dict[int, PlayerRating]:
    """Everyone's figures by pairing number. Without rules the tournament is unrated, and has performances only.

    `games_elsewhere` holds, by pairing number, a player's other games of the rating period, for the 700 limit.
    """
    ratings = _start_ratings(table, rules)
    elsewhere, terms = games_elsewhere or {}, terms or {}
    return {n: _rate(player, ratings, rules, elsewhere.get(n, 0), terms.get(n)) for n, player in table.players.items()}


class Rater:
    """Rates one field again and again as its results change. Only those whose own games differ are rated anew."""

    def __init__(self, table: Crosstable, rules: Rules | None) -> None:
        self._rules, self._ratings = rules, _start_ratings(table, rules)
        self._known: dict[int, tuple[tuple[Player, int, PlayerTerms | None], PlayerRating]] = {}

    def rate(
        self, table: Crosstable, games_elsewhere: Mapping[int, int], terms: Mapping[int, PlayerTerms]
    ) -> dict[int, PlayerRating]:
        """As `rate`, for a table that has the same players and start ratings."""
        figures = {}
        for number, player in table.players.items():
            basis, known = (player, games_elsewhere.get(number, 0), terms.get(number)), self._known.get(number)
            if known is None or known[0] != basis:
                known = self._known[number] = basis, _rate(player, self._ratings, self._rules, *basis[1:])
            figures[number] = known[1]
        return figures


def rate_player(
    table: Crosstable, rules: Rules | None, number: int, elsewhere: int = 0, terms: PlayerTerms | None = None
) -> PlayerRating:
    player = table.players[number]
    return _rate(player, _start_ratings(table, rules, player), rules, elsewhere, terms)


def stakes(
    table: Crosstable,
    rules: Rules | None,
    number: int,
    round_number: int,
    elsewhere: int = 0,
    terms: PlayerTerms | None = None,
) -> Stakes | None:
    """What a player's next game of that round is worth; None if it cannot move the rating."""
    player = table.players[number]
    turns = list(player.turns)
    ratings = _start_ratings(table, rules, player)
    turn = turns[round_number - 1]
    games, changes = list(turn.each_game), []
    index = next((index for index, game in enumerate(games) if game.outcome is Outcome.PENDING), 0)
    for outcome in HALF_POINTS:
        games[index] = games[index]._replace(outcome=outcome, rated_as=None)
        turns[round_number - 1] = turn._replace(games=tuple(games))
        game = _rate(player._replace(turns=tuple(turns)), ratings, rules, elsewhere, terms).games.get(
            (round_number, index + 1)
        )
        if game is None:
            return None
        changes.append(game.change)
    return Stakes(*changes)


def _start_ratings(table: Crosstable, rules: Rules | None, player: Player | None = None) -> dict[int, int]:
    """Everyone's, or those of one player and their opponents."""
    newcomer = rules.start_rating(0) if rules else 0
    numbers = [player.number, *(game.opponent for *_place, game in player.games())] if player else table.players
    return {0: 0} | {number: table.players[number].rating or newcomer for number in numbers if number}


def _rate(
    player: Player, ratings: dict[int, int], rules: Rules | None, elsewhere: int, terms: PlayerTerms | None
) -> PlayerRating:
    if terms and rules:
        return _rate_on_terms(player, rules, terms)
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


def _rate_on_terms(player: Player, rules: Rules, terms: PlayerTerms) -> PlayerRating:
    """Someone who becomes rated on the way shows the games from then on. The earlier ones made the first rating."""
    played, counted = Tally(), []
    for round_number, order, game in player.games():
        score, own = HALF_POINTS.get(game.rated_as or game.outcome), terms.get((round_number, order))
        if score is not None and own and own.opponent_rating:
            played = played.plus(Tally(1, score, own.opponent_rating))
            if game.rated and own.rated and rules.rates(own.rating, own.opponent_rating):
                counted.append(((round_number, game.opponent, own.opponent_rating, score, order), own))
    counted = [pair for pair in counted if pair[1].rating] or counted
    games, each = [game for game, _own in counted], [own for _game, own in counted]
    tally = Tally(len(games), sum(game[3] for game in games), sum(game[2] for game in games))
    first = each[0] if each else next(iter(terms.values()))
    if not first.rating:
        return PlayerRating(0, 0, 0, played, tally, 0, games, ())
    of_report = Counter(own.reported for own in each)
    each_k = [rules.limited(own.k, of_report[own.reported] + own.elsewhere) for own in each]
    expected = [rules.expected(own.rating, [own.opponent_rating])[0] for own in each]
    surplus = 50 * tally.half_points - sum(expected)
    k = each_k[0] if each_k else first.k
    return PlayerRating(first.rating, k, first.k, played, tally, surplus, games, expected, each_k)
