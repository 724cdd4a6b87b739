"""The ledger: one line for each player in each tournament, and one for each rating stated or adjusted."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models

from players.models import Player
from ratings.models.lists import Choices, ListSettings
from ratings.rules.elo import Rules
from ratings.rules.ledger import NOW, is_fide


class RatedEvent(Choices):
    """A tournament as the ledger knows it."""

    name = models.CharField(max_length=170)
    path = models.CharField(max_length=120)  # of its public page
    listed = models.BooleanField(default=True)  # if not, its games count but no public page may mention it
    start = models.DateField()
    end = models.DateField()
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    imported = models.BooleanField(default=False)
    players = models.PositiveSmallIntegerField(default=0)
    mean = models.PositiveSmallIntegerField(null=True)  # None until a round is complete, and while it is deleted
    category = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules | None:
        return self.rules_on(self.start) if self.rating_list else None

    def adopt(self, rating_list: str) -> None:
        """Takes the list's present settings."""
        chosen = ListSettings.of(rating_list)
        self.rating_list, self.entry_rating = rating_list, chosen.entry_rating
        self.older_k, self.fide_table = chosen.older_k, chosen.fide_table


class Line(models.Model):
    """A Posting and its Balance, which ratings.rules.ledger describes. Only ratings.actions.book writes here.

    The list of any day is the lines with since <= day < until.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_lines", db_index=False)
    rating_list = models.CharField(max_length=13, blank=True)
    kind = models.CharField(max_length=10)
    day = models.DateField()
    amount = models.IntegerField()
    k = models.IntegerField()
    games = models.IntegerField()
    half_points = models.IntegerField()
    opponents = models.IntegerField()
    surplus = models.FloatField()
    event = models.ForeignKey(RatedEvent, models.CASCADE, null=True, related_name="lines")
    final = models.BooleanField()
    imported = models.BooleanField()
    void = models.BooleanField()
    entry = models.BigIntegerField()
    performance = models.IntegerField(null=True)
    results = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False)
    note = models.CharField(max_length=200, blank=True)

    rating = models.IntegerField()
    published = models.IntegerField()
    change = models.FloatField()
    gain = models.IntegerField()
    peak = models.IntegerField()
    total_games = models.IntegerField()
    elsewhere = models.IntegerField()
    last_played = models.DateField(null=True)
    since = models.DateField(null=True)
    until = models.DateField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "rating_list", "until"], name="lines_by_player"),
            models.Index(fields=["entry"], name="lines_by_entry"),
            models.Index(fields=["rating_list", "-rating", "player", "until", "since"], name="lines_by_rating"),
            models.Index(fields=["rating_list", "-change"], name="lines_by_change"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.day}: {self.rating}"

    @property
    def listed(self) -> bool:
        """Whether a public page may show it. A line of an unlisted tournament only counts towards the rating."""
        return self.event is None or self.event.listed


def current_ratings(player_ids: Iterable[int], rating_list: str) -> dict[int, int]:
    """The rating that a new tournament would start from: on FIDE's lists, the last published one."""
    lines = Line.objects.filter(player__in=player_ids, rating_list=rating_list, until=NOW)
    ratings = lines.values_list("player", "published" if is_fide(rating_list) else "rating")
    return {player: rating for player, rating in ratings if rating}
