"""Drawing Chess960's start positions. Both run inside another action's transaction."""

from random import SystemRandom

from tournaments.models import Tournament
from tournaments.models.games import last_round_begun
from tournaments.rules.chess960 import POSITIONS


def draw_start_positions(tournament: Tournament, last_round: int) -> None:
    """For published rounds only, so that discarding a draft is no way to draw again."""
    if tournament.chess960:
        while len(tournament.start_positions) < last_round:
            tournament.start_positions.append(SystemRandom().randrange(POSITIONS))
        tournament.save(update_fields=["start_positions"])


def complete_start_positions(imported: Tournament, last_round: int) -> None:
    """Where a file gives none, a round that has begun keeps its position unknown, and one published ahead gets one."""
    if imported.chess960:
        imported.start_positions += [None] * (last_round_begun(imported) - len(imported.start_positions))
        draw_start_positions(imported, last_round)
