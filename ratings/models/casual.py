"""Rated games outside any tournament."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from players.models import Player
from ratings.models.lists import Choices

RESULTS = {2: "1–0", 1: "½–½", 0: "0–1"}
"""By White's half points."""


class CasualGame(Choices):
    """On one of the site's own lists, whose settings it keeps as they were when it was entered."""

    day = models.DateField()
    white = models.ForeignKey(Player, models.PROTECT, related_name="casual_games_as_white", db_index=False)
    black = models.ForeignKey(Player, models.PROTECT, related_name="casual_games_as_black", db_index=False)
    half_points = models.PositiveSmallIntegerField(choices=RESULTS)  # White's
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["white", "day"], name="casual_games_by_white"),
            models.Index(fields=["black", "day"], name="casual_games_by_black"),
            models.Index(fields=["day"], name="casual_games_by_day"),
        ]
        constraints = [models.CheckConstraint(condition=~Q(white=F("black")), name="casual_game_has_two_players")]

    def __str__(self) -> str:
        return f"{self.white.name} {RESULTS[self.half_points]} {self.black.name}"
