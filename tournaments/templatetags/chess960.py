from typing import Any

from django import template

from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.rules.chess960 import positions_by_round

register = template.Library()

_FIGURINES = str.maketrans("KQRBN", "♔♕♖♗♘")


@register.inclusion_tag("tournaments/hall/start_position.html")
def start_position(tournament: Tournament, round_number: int) -> dict[str, Any]:
    """Shows nothing unless this round of a Chess960 event has begun."""
    numbers = published_crosstable(tournament).details.start_positions if tournament.chess960 else None
    if not (position := positions_by_round(numbers).get(round_number)):
        return {}
    return {"position": position, "figurines": position.pieces.translate(_FIGURINES)}
