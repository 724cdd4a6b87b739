"""Arpad's generator, with the mishaps that most tests want."""

from tournaments.rules.crosstable import Scoring
from tournaments.rules.generator import tournament
from tournaments.rules.generator.individuals import with_round
from tournaments.rules.generator.settings import Settings

__all__ = ["STANDARD", "THREE_ONE_ZERO", "generate", "with_round"]

STANDARD = Scoring()
THREE_ONE_ZERO = Scoring(win=30, draw=10, pairing_bye=30)


def generate(seed, players, rounds, *, played=None, byes=0.02, **settings):
    """A tournament with the first `played` rounds finished, by default all. `byes` is for the three kinds together."""
    usual = {"forfeits": 0.03, "withdrawals": 0.01}
    usual |= {"half_byes": 0.6 * byes, "zero_byes": 0.3 * byes, "full_byes": 0.1 * byes}
    return tournament.generate(seed, Settings(players, rounds, **usual | settings), played)
