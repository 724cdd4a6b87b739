"""What a set of results says of a player's strength: both performances, and FIDE's first rating."""

from typing import NamedTuple

from ratings.rules.tables import dp, half_up

FIRST_RATING_GAMES = 5
FIRST_RATING_CEILING = 2200
FIRST_RATING_FLOOR = 1400


class Tally(NamedTuple):
    """Games played against rated opponents."""

    games: int = 0
    half_points: int = 0
    opponents: int = 0  # the sum of their ratings

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.games + other.games, self.half_points + other.half_points, self.opponents + other.opponents)

    @property
    def average(self) -> int | None:
        return half_up(self.opponents, self.games) if self.games else None

    @property
    def per_cent(self) -> int:
        return half_up(50 * self.half_points, self.games)

    @property
    def performance(self) -> int | None:
        """FIDE's: the opponents' average plus dp (B.01 art. 1.4.7 to 1.4.9)."""
        return half_up(self.opponents, self.games) + dp(self.per_cent) if self.games else None

    @property
    def linear_performance(self) -> int | None:
        """The rule of 400: each win counts as the opponent's rating plus 400, each loss as minus 400."""
        return half_up(self.opponents + 400 * (self.half_points - self.games), self.games) if self.games else None


class FirstRating(NamedTuple):
    computed: int  # before the ceiling and the floor
    games_needed: int

    @property
    def rating(self) -> int:
        """What FIDE would publish; 0 while the player stays unrated."""
        if self.games_needed or self.computed < FIRST_RATING_FLOOR:
            return 0
        return min(self.computed, FIRST_RATING_CEILING)


def first_rating(tally: Tally) -> FirstRating:
    """The performance with two imaginary draws against 1800 added (B.02 art. 7.1.4 and 8.2)."""
    padded = tally.plus(Tally(2, 2, 2 * 1800))
    return FirstRating(padded.performance or 0, max(0, FIRST_RATING_GAMES - tally.games))
