"""Tie-breaks on ratings (10). They count played games, as 1, ½ and 0 whatever the tournament awards."""

from itertools import chain

from ratings.rules.performance import Tally
from ratings.rules.tables import dp, expected_score, half_up
from tournaments.rules.crosstable import Turn
from tournaments.rules.rating import HALF_POINTS
from tournaments.rules.tiebreaks.modifiers import UNMODIFIED, Modifiers
from tournaments.rules.tiebreaks.scoreboard import Scoreboard
from tournaments.rules.tiebreaks.working import Working, Workings, cut_extremes, kept, mean_of_opponents

_BEYOND_THE_TABLE = dp(100)


def average_rating(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """10.1"""
    low, high = modifiers.low_cuts, modifiers.high_cuts
    workings = {}
    for number, terms in scoreboard.opponents_ratings.items():
        cut = cut_extremes(terms, low, high)
        ratings = kept(terms, cut)
        workings[number] = Working(
            half_up(sum(ratings), len(ratings)) if ratings else None, terms, cut, of_ratings=True
        )
    return workings


def tournament_performance(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """10.2"""
    workings = {}
    for number, terms in scoreboard.opponents_ratings.items():
        tally = _tally(scoreboard, number, _opponents_by_game(scoreboard, number))
        workings[number] = Working(tally.performance, terms, tally=tally, of_ratings=True)
    return workings


def perfect_performance(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """10.3: the lowest rating that expects at least the score made, with no cap on rating differences."""
    ratings = scoreboard.ratings.values()
    reach = max(ratings, default=0) - min(ratings, default=0) + _BEYOND_THE_TABLE
    expected = {difference: expected_score(difference) for difference in range(-reach, reach + 1)}
    workings = {}
    for number, terms in scoreboard.opponents_ratings.items():
        opponents = _opponents_by_game(scoreboard, number)
        tally = _tally(scoreboard, number, opponents)
        workings[number] = Working(_lowest_expecting(tally, opponents, expected), terms, tally=tally, of_ratings=True)
    return workings


def average_performance(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """10.4"""
    return mean_of_opponents(scoreboard.once(tournament_performance, UNMODIFIED), scoreboard.met)


def average_perfect_performance(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """10.5"""
    return mean_of_opponents(scoreboard.once(perfect_performance, UNMODIFIED), scoreboard.met)


def own_rating(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """10.6"""
    return {number: Working(scoreboard.ratings.get(number)) for number in scoreboard.turns}


def _games_played(scoreboard: Scoreboard, number: int) -> list[Turn]:
    games = chain(*scoreboard.games[number]) if scoreboard.several_games else scoreboard.turns[number]
    return [game for game in games if game.opponent in scoreboard.ratings and game.outcome in HALF_POINTS]


def _opponents_by_game(scoreboard: Scoreboard, number: int) -> list[int]:
    return [scoreboard.ratings[game.opponent] for game in _games_played(scoreboard, number)]


def _tally(scoreboard: Scoreboard, number: int, opponents: list[int]) -> Tally:
    half_points = sum([HALF_POINTS[game.outcome] for game in _games_played(scoreboard, number)])
    return Tally(len(opponents), half_points, sum(opponents))


def _lowest_expecting(tally: Tally, opponents: list[int], expected: dict[int, int]) -> int | None:
    if not opponents:
        return None
    low, high = min(opponents) - _BEYOND_THE_TABLE, max(opponents) + _BEYOND_THE_TABLE
    score = 50 * tally.half_points
    while low < high:
        middle = (low + high) // 2
        total = 0
        for rating in opponents:
            total += expected[middle - rating]
        if total >= score:
            high = middle
        else:
            low = middle + 1
    return low
