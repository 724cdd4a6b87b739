"""FIDE's rules under which a game is not rated from the start ratings, or not at all. Articles are those of B.02."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from ratings.rules.elo import fide_period

NEWCOMERS_K = 40


class SpecialRule(StrEnum):
    TIME = "time"  # art. 1.1
    MATCH = "match"  # art. 6
    MONTHS = "months"  # art. 4.1
    FIRST_RATING = "first-rating"  # art. 8.2.4


class Listing(NamedTuple):
    """What one month's list says of a player."""

    month: date
    rating: int
    k: int


class Terms(NamedTuple):
    """How one game is rated for one of its players."""

    rating: int
    k: int
    opponent_rating: int
    reported: date  # decides the list that takes the game
    rated: bool = True
    elsewhere: int = 0  # the player's games for that list in other tournaments


def is_long(start: date, end: date) -> bool:
    """Whether an event lasts more than 30 days."""
    return (end - start).days >= 30


def report_day(day: date, end: date) -> date:
    """In a long event, a game is reported in time for the first list that can hold it (art. 4.1 and 7.1.3)."""
    return min(end, fide_period(day) - timedelta(days=3))


def in_force(start: Listing, later: Sequence[Listing], day: date) -> Listing:
    """`later` are the lists since the event began, in order."""
    found = next((listing for listing in reversed(later) if listing.month <= day), start)
    return found._replace(k=found.k or start.k or NEWCOMERS_K) if found.rating else found._replace(k=0)


def newly_rated(later: Sequence[Listing], day: date, reported: date) -> Listing | None:
    """A first rating that appears after a game of an unrated player, and before the list that takes it (art. 8.2.4)."""
    first = next((each for each in later if each.rating and day < each.month < fide_period(reported)), None)
    return first and first._replace(k=first.k or NEWCOMERS_K)


def games_to_decide(leads: Iterable[float], length: int) -> int:
    """After how many games a match of this length was decided. `leads` are one player's points less the other's."""
    lead = 0.0
    for played, gain in enumerate(leads, 1):
        lead += gain
        if abs(lead) > length - played:
            return played
    return length
