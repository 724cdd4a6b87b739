"""Arpad's generator for teams, with the mishaps that most tests want."""

import random

from tests.generator import generate
from tournaments.rules.crosstable import Separation
from tournaments.rules.format import Format
from tournaments.rules.generator.teams import with_team_round
from tournaments.rules.teams.rules import Score, TeamRules, alternating

__all__ = ["generate_teams", "varied_teams", "with_team_round"]

STANDARD = TeamRules()


def generate_teams(seed, teams, rounds, *, code="team-swiss", rules=STANDARD, **settings):
    usual = {"rating_range": (1500, 2600), "draws": 0.3, "forfeited_matches": 0.02}
    return generate(seed, teams, rounds, format=Format(code, rules.as_options()), **usual | settings)


def varied_teams(seed, largest=16, **settings):
    """A team Swiss whose size, options and mishaps all follow from the seed."""
    chance = random.Random(f"teams {seed}")
    teams = chance.randint(4, chance.randint(6, largest))
    primary = chance.choice([Score.MATCH_POINTS, Score.MATCH_POINTS, Score.GAME_POINTS])
    rules = TeamRules(
        alternating(chance.randint(2, 6)),
        primary=primary,
        secondary_for_colours=chance.random() < 0.7,
        colour_type=chance.choice(["a", "a", "b", "none"]),
    )
    chosen = {
        "rules": rules,
        "reserves": chance.randint(0, 2),
        "empty_boards": chance.choice([0, 0.04]),
        "out_of_order": chance.choice([0, 0.1]),
        "late": chance.choice([0, 0, 0.1]),
        "baku": primary is Score.MATCH_POINTS and chance.random() < 0.2,
        "separations": [Separation(frozenset(chance.sample(range(1, teams + 1), 2)))] * (chance.random() < 0.2),
    }
    return generate_teams(seed, teams, chance.randint(3, min(max(teams - 2, 3), 9)), **chosen | settings)
