"""A generated tournament, from its field to its last round."""

from contextlib import suppress

from players.shared.messages import Message
from tournaments.rules.crosstable import Crosstable, Details
from tournaments.rules.generator import individuals, teams
from tournaments.rules.generator.luck import Luck
from tournaments.rules.generator.settings import Settings
from tournaments.rules.pairing import NoLegalPairing, pair_round

MOST_ATTEMPTS = 200
ROUNDS_TO_SPEND = 100_000
"""Competitors times rounds, over all attempts. It keeps a hopeless request from running for long."""


def generate(seed: int, settings: Settings, played: int | None = None) -> Crosstable:
    """The tournament after so many rounds, by default all. It stops early at a round that has no legal pairing."""
    return _attempt(seed, Luck(seed, settings), settings.rounds if played is None else played)


def generate_whole(seed: int, settings: Settings) -> Crosstable:
    """The tournament with all its rounds. Where the results leave a round without a legal pairing, it starts again."""
    luck = Luck(seed, settings)
    attempts = min(MOST_ATTEMPTS, 2 + ROUNDS_TO_SPEND // (settings.competitors * settings.rounds))
    for _ in range(attempts):
        table = _attempt(seed, luck, settings.rounds)
        if table.rounds_paired == settings.rounds:
            return table
    raise NoLegalPairing(
        Message(
            "In each of %(attempts)s attempts, a round had no legal pairing. "
            "Ask for a larger field, fewer rounds or fewer absences.",
            attempts=attempts,
        )
    )


def _attempt(seed: int, luck: Luck, rounds: int) -> Crosstable:
    settings = luck.settings
    enter, play = (teams.enter, teams.play) if settings.format.for_teams else (individuals.enter, individuals.play)
    table = Crosstable(
        {},
        settings.rounds,
        settings.format,
        settings.scoring,
        tiebreaks=settings.tiebreaks,
        details=Details(name=f"Generated {seed}"),
    )
    table = enter(table, luck)._replace(initial_colour=luck.colour())
    with suppress(NoLegalPairing):
        for _ in range(rounds):
            table = play(table, pair_round(table), luck)
    return table
