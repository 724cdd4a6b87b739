"""The ledger: a row for each day on which a player played in a tournament or casually, and for each stated rating."""

from collections.abc import Iterable
from functools import cached_property

from django.conf import settings
from django.db import models

from players.models import Player
from ratings.models.lists import Choices
from ratings.rules.elo import Rules
from ratings.rules.rows import NOW, PlayedGame, Posting, is_fide, unpack_games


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
    mean = models.PositiveSmallIntegerField(null=True)  # None until a game is played, and while it is deleted
    category = models.PositiveSmallIntegerField(null=True)
    posted_from = models.DateField(null=True)  # no row is earlier; None until all its results have been posted
    ended = models.DateField(null=True)  # the day of the last game, once every game has a result

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules | None:
        return self.rules_on(self.start) if self.rating_list else None


class LedgerRow(models.Model):
    """A Posting and its Balance, which ratings.rules.rows describes. Only ratings.actions.book writes here.

    The list of any day is the rows with since <= day < until.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="ledger_rows", db_index=False)
    rating_list = models.CharField(max_length=13, blank=True)
    kind = models.CharField(max_length=10)
    day = models.DateField()
    amount = models.IntegerField()
    k = models.IntegerField()
    games = models.IntegerField()
    half_points = models.IntegerField()
    opponents = models.IntegerField()
    surplus = models.FloatField()
    results = models.TextField(blank=True)
    event = models.ForeignKey(RatedEvent, models.CASCADE, null=True, related_name="rows")
    entry = models.BigIntegerField()
    reported = models.DateField(null=True)
    final = models.BooleanField()
    imported = models.BooleanField()
    void = models.BooleanField()
    extra_games = models.IntegerField(default=0)
    birth_year = models.IntegerField(default=0)
    older_k = models.BooleanField(default=False)
    fide_table = models.BooleanField(default=False)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False)
    note = models.CharField(max_length=200, blank=True)
    withdrawn_on = models.DateField(null=True)
    withdrawn_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )

    rating = models.IntegerField()
    published = models.IntegerField()
    change = models.FloatField()
    gain = models.IntegerField()
    peak = models.IntegerField()
    total_games = models.IntegerField()
    experience = models.IntegerField(default=0)
    reached = models.IntegerField(default=0)
    elsewhere = models.IntegerField()
    last_played = models.DateField(null=True)
    is_published = models.BooleanField(default=False)
    settled = models.BooleanField(default=False)
    since = models.DateField(null=True)
    until = models.DateField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "rating_list", "until", "settled", "day"], name="ledger_by_player"),
            models.Index(fields=["entry"], name="ledger_by_entry"),
            models.Index(fields=["rating_list", "-rating", "player", "until", "since"], name="ledger_by_rating"),
            models.Index(fields=["rating_list", "-change"], condition=models.Q(final=True), name="ledger_by_change"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.day}: {self.rating}"

    @property
    def listed(self) -> bool:
        """Whether a public page may show it. A row of an unlisted tournament only counts towards the rating."""
        return self.event is None or self.event.listed

    @property
    def posting(self) -> Posting:
        return Posting._make(getattr(self, name) for name in Posting._fields)

    @cached_property
    def played(self) -> list[PlayedGame]:
        return unpack_games(self.results)


def current_ratings(player_ids: Iterable[int], rating_list: str) -> dict[int, int]:
    """The rating that a new tournament would start from: on FIDE's lists, the last published one."""
    rows = LedgerRow.objects.filter(player__in=player_ids, rating_list=rating_list, until=NOW)
    ratings = rows.values_list("player", "published" if is_fide(rating_list) else "rating")
    return {player: rating for player, rating in ratings if rating}
