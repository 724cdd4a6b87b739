"""Columns that the tournaments' tables share."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse

from players.shared.files.downloads import Value
from players.shared.tables import Named, Number
from tournaments.models import Tournament
from tournaments.rules.crosstable import POINT, Player, points_text
from tournaments.rules.structures.tally import Tally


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


class TallyScore(Number):
    """Takes a Standing's `score`."""

    def __init__(self, tally: Tally, heading: Any = None, **options: Any) -> None:
        super().__init__(tally.heading or heading, **options)
        # django-tables2 deep-copies every column. Functions are not copied, so the tally sits inside two.
        self.text: Callable[[int], str] = lambda score: tally.text(score)
        self.figure: Callable[[int], Value] = lambda score: tally.figure(score)

    def html(self, value: int) -> str:
        return self.text(value)

    def plain(self, value: int) -> Value:
        return self.figure(value)
