"""What chance decides in a generated tournament."""

from random import Random

from ratings.rules.tables import expected_score
from tournaments.rules.crosstable import Colour, Outcome, Result
from tournaments.rules.generator.settings import Settings

UNRATED_STRENGTH = 1400
FORFEITS = (Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT)
ODD_RESULTS = (Result.HALF_ZERO, Result.ZERO_HALF, Result.ZERO_ZERO)


class Luck(Random):
    def __init__(self, seed: int, settings: Settings) -> None:
        super().__init__(seed)
        self.settings = settings

    def happens(self, chance: float) -> bool:
        return self.random() < chance

    def ratings(self) -> list[int]:
        """The competitors' ratings, from the highest down."""
        settings = self.settings
        ratings = settings.ratings or [
            0 if self.happens(settings.unrated) else self.randint(*settings.rating_range)
            for _ in range(settings.competitors)
        ]
        return sorted(ratings, reverse=True)

    def colour(self) -> Colour:
        return self.choice(list(Colour))

    def absences(self) -> tuple[tuple[int, Outcome], ...]:
        """One competitor's missed rounds, each with its bye."""
        settings = self.settings
        if not settings.format.structure.takes_requests:
            return ()
        rounds = range(1, settings.rounds + 1)
        arrives = self.randint(2, 4) if self.happens(settings.late) else 1
        leaves = next((number for number in rounds[1:] if self.happens(settings.withdrawals)), rounds.stop)
        byes = (Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FULL_BYE)
        chances = (settings.half_byes, settings.zero_byes, settings.full_byes)
        missed = []
        for number in rounds:
            if not arrives <= number < leaves:
                missed.append((number, Outcome.ZERO_BYE))
            elif self.happens(sum(chances)):
                missed.append((number, self.choices(byes, chances)[0]))
        return tuple(missed)

    def forfeit(self) -> Result:
        return self.choices(FORFEITS, (4, 4, 1))[0]

    def result(self, white: int, black: int, *, must_be_played: bool = False) -> Result:
        """A game between these two ratings. On average, each scores what FIDE's rating table expects."""
        roll, forfeits = self.random(), 0 if must_be_played else self.settings.forfeits
        if roll < forfeits:
            return self.forfeit()
        if roll < forfeits + self.settings.odd_results:
            return self.choice(ODD_RESULTS)
        expected = expected_score((white or UNRATED_STRENGTH) - (black or UNRATED_STRENGTH)) / 100
        # Someone who is to score 10 % cannot draw more than a fifth of the games.
        draws = min(self.settings.draws, 2 * expected, 2 * (1 - expected))
        if self.happens(draws):
            return Result.DRAW
        return Result.WHITE_WINS if self.happens((expected - draws / 2) / (1 - draws)) else Result.BLACK_WINS
