"""Tie-breaks on ratings (10). They count played games, as 1, ½ and 0 whatever the tournament awards."""

from ratings.rules.performance import Tally
from ratings.rules.tables import dp, expected_score, half_up
from tournaments.rules.rating import HALF_POINTS
from tournaments.rules.tiebreaks.codes import TieBreak
from tournaments.rules.tiebreaks.field import Field
from tournaments.rules.tiebreaks.working import Working, Workings, cut_extremes, kept

_BEYOND_THE_TABLE = dp(100)


def average_rating(field: Field, tiebreak: TieBreak) -> Workings:
    """10.1"""
    low, high = tiebreak.low_cuts, tiebreak.high_cuts
    workings = {}
    for number, terms in field.opponents_ratings.items():
        cut = cut_extremes(terms, low, high)
        ratings = kept(terms, cut)
        workings[number] = Working(half_up(sum(ratings), len(ratings)) if ratings else None, terms, cut)
    return workings


def tournament_performance(field: Field, tiebreak: TieBreak) -> Workings:
    """10.2"""
    workings = {}
    for number, terms in field.opponents_ratings.items():
        tally = _tally(field, number, kept(terms))
        workings[number] = Working(tally.performance, terms, tally=tally)
    return workings


def perfect_performance(field: Field, tiebreak: TieBreak) -> Workings:
    """10.3: the lowest rating that expects at least the score made, with no cap on rating differences."""
    ratings = field.ratings.values()
    reach = max(ratings, default=0) - min(ratings, default=0) + _BEYOND_THE_TABLE
    # Indexed by rating difference: the negative ones count from the end.
    expected = [expected_score(difference) for difference in (*range(reach + 1), *range(-reach, 0))]
    workings = {}
    for number, terms in field.opponents_ratings.items():
        opponents = kept(terms)
        tally = _tally(field, number, opponents)
        workings[number] = Working(_lowest_expecting(tally, opponents, expected), terms, tally=tally)
    return workings


def own_rating(field: Field, tiebreak: TieBreak) -> Workings:
    """10.6"""
    return {number: Working(rating) for number, rating in field.ratings.items()}


def _tally(field: Field, number: int, opponents: list[int]) -> Tally:
    half_points = sum([HALF_POINTS.get(turn.outcome, 0) for turn in field.turns[number] if turn.opponent])
    return Tally(len(opponents), half_points, sum(opponents))


def _lowest_expecting(tally: Tally, opponents: list[int], expected: list[int]) -> int | None:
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
