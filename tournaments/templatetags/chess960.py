from typing import Any

from django import template

from tournaments.models import Tournament
from tournaments.rules.chess960 import StartPosition

register = template.Library()

_FIGURINES = str.maketrans("KQRBN", "♔♕♖♗♘")


@register.inclusion_tag("tournaments/hall/start_position.html")
def start_position(tournament: Tournament, round_number: int) -> dict[str, Any]:
    """Shows nothing unless this is a published round of a Chess960 event."""
    if not (
        tournament.chess960 and 0 < round_number <= min(tournament.progress.round, len(tournament.start_positions))
    ):
        return {}
    position = StartPosition(tournament.start_positions[round_number - 1])
    return {"position": position, "figurines": position.pieces.translate(_FIGURINES)}
