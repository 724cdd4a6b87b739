"""Columns that the tournaments' tables share."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse

from players.shared.files.downloads import Value
from players.shared.tables import Named, Number
from tournaments.models import Tournament
from tournaments.rules.crosstable import POINT, Player, points_text


class Score(Number):
    """Takes Points."""

    def html(self, value: Any) -> str:
        return points_text(value)

    def plain(self, value: Any) -> Value:
        points: int = value
        return points / POINT if points % POINT else points // POINT


def card_links(tournament: Tournament) -> Callable[[Player], Named]:
    """Names that lead to the players' cards. The address is reversed once: per row, it would be most of the cost."""
    cards = reverse("player-card", args=[tournament.slug, 0]).removesuffix("0/")
    return lambda player: Named(player.name, f"{cards}{player.id}/", player.title)
