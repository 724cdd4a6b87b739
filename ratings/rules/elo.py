"""Expected score, K and rating change, on the site's own lists and on FIDE's. Articles are those of B.02."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from players.shared.languages import localised
from ratings.rules.tables import expected_score, half_away
from ratings.rules.time_control import Speed, is_long_enough

Hundredths = float
"""Of a rating point: whole by FIDE's table, fractional by the formula. Only a rating period's total is rounded."""

ENTRY_RATING = 1500
OWN_FLOOR = 100
ESTABLISHED = 30  # rated games
JUNIOR_AGE = 18

CAP_400 = date(2009, 7, 1)
K_30 = date(2011, 7, 1)
K_40 = date(2014, 7, 1)
LIMIT_700 = date(2017, 7, 1)
EDITION_2022 = date(2022, 1, 1)
EDITION_2024 = date(2024, 3, 1)
GAP_600 = date(2024, 12, 1)
NO_CAP_FROM_2650 = date(2025, 10, 1)


class KReason(StrEnum):
    SET = "set"
    PUBLISHED = "published"
    REACHED_2400 = "reached-2400"
    JUNIOR = "junior"
    NEW = "new"
    ESTABLISHED = "established"
    SAME_FOR_ALL = "same-for-all"


class KFactor(NamedTuple):
    value: int
    reason: KReason


class Rules(NamedTuple):
    """How one tournament is rated. `fide_table`, `older_k` and `entry_rating` are the settings of an own list."""

    fide: bool
    start: date
    speed: Speed = Speed.STANDARD
    fide_table: bool = False
    older_k: bool = False
    entry_rating: int = ENTRY_RATING
    minutes: float | None = None  # for 60 moves; None if FIDE's least thinking time is not tested

    @property
    def estimate(self) -> bool:
        """Earlier editions differ in more details than are reproduced here."""
        return self.fide and self.start < EDITION_2024

    @property
    def floor(self) -> int:
        """Below it FIDE removes a rating (art. 7.2.1), while an own list holds the rating there."""
        if not self.fide:
            return OWN_FLOOR
        return 1400 if self.start >= EDITION_2024 else 1000

    def start_rating(self, rating: int) -> int:
        """On an own list an unrated newcomer provisionally counts as the entry rating."""
        return rating or (0 if self.fide else self.entry_rating)

    def rates(self, rating: int, opponent: int) -> bool:
        """Whether a played game counts for this player; for an unrated one, towards a first rating (art. 8.3.1)."""
        if not opponent or (self.minutes and self.too_fast(max(rating, opponent))):
            return False
        if self.speed is Speed.STANDARD or not self.fide or not rating or self.start < GAP_600:
            return True
        return abs(rating - opponent) < 600 or max(rating, opponent) <= 2600  # rapid and blitz, art. 7.3.1

    def too_fast(self, higher_rating: int) -> bool:
        """Earlier editions had other limits, which are not reproduced."""
        if not (self.fide and self.minutes) or self.estimate:
            return False
        return not is_long_enough(self.minutes, self.speed, higher_rating)

    def expected(self, rating: int, opponents: Sequence[int]) -> Sequence[float]:
        """Hundredths of a point expected from each game of one tournament: whole numbers by FIDE's table."""
        differences = [rating - opponent for opponent in opponents]
        if not (self.fide or self.fide_table):
            return [100 / (1 + 10 ** (-difference / 400)) for difference in differences]
        return [expected_score(difference) for difference in self._capped(rating, differences)]

    def _capped(self, rating: int, differences: list[int]) -> list[int]:
        if rating >= 2650 and self.speed is Speed.STANDARD and self.start >= NO_CAP_FROM_2650:
            return differences
        cap = 400 if self.start >= CAP_400 else 350
        if EDITION_2022 <= self.start < EDITION_2024 and differences:
            # That edition let a favourite benefit once per tournament, in the game with the widest gap.
            widest = differences.index(max(differences))
            return [max(-cap, min(cap, d) if game == widest else d) for game, d in enumerate(differences)]
        return [cap if d > cap else -cap if d < -cap else d for d in differences]

    def k(self, peak: int, games: int, birth_year: int = 0) -> KFactor:
        """K from the highest published rating and the games in completed events (art. 8.3.3).

        The article gives its rules no order; this one is what FIDE's lists show.
        """
        if self.fide and self.speed is not Speed.STANDARD and self.start < EDITION_2022:
            return KFactor(20, KReason.SAME_FOR_ALL)
        older = self.start < K_40 if self.fide else self.older_k
        if peak >= 2400:
            return KFactor(10, KReason.REACHED_2400)
        if not older and peak < 2300 and birth_year and self.start.year - birth_year <= JUNIOR_AGE:
            return KFactor(40, KReason.JUNIOR)
        if games < ESTABLISHED:
            return KFactor(25 if self.fide and self.start < K_30 else 30 if older else 40, KReason.NEW)
        return KFactor(15 if older else 20, KReason.ESTABLISHED)

    def limited(self, k: int, games: int) -> int:
        """K times the games of one rating period may not exceed 700 (art. 8.3.3)."""
        if k * games <= 700 or (self.fide and self.start < LIMIT_700):
            return k
        return 700 // games


def rating_change(k: int, surplus: float) -> Hundredths:
    """`surplus` is the score less the expected score, in hundredths of a point."""
    return round(k * surplus, 6)  # the noise of floating point must not tip an exact half


def whole_points(change: Hundredths) -> int:
    return half_away(change, 100)


def change_figure(change: Hundredths, decimals: int = 1) -> float:
    """In rating points, for display."""
    return half_away(change * 10**decimals, 100) / 10.0**decimals


def change_text(change: Hundredths, decimals: int = 1) -> str:
    """A change as a bulletin prints it: +8.3, −0.2, 0.0."""
    figure = change_figure(change, decimals)
    return localised(f"{'+' if figure > 0 else '−' if figure < 0 else ''}{abs(figure):.{decimals}f}")


def exact_change_text(change: Hundredths) -> str:
    """With as many decimals as show which way it rounds: +7.496 would read +7.50, and yet gains 7."""
    telling = (n for n in range(2, 8) if half_away(change_figure(change, n)) == whole_points(change))
    return change_text(change, next(telling, 8))


def month_after(day: date) -> date:
    return date(day.year + day.month // 12, day.month % 12 + 1, 1)


def fide_period(end: date) -> date:
    """The first monthly list that can hold a tournament: it must end three days before (art. 7.1.3)."""
    first = month_after(end)
    return first if (first - end).days >= 3 else month_after(first)
