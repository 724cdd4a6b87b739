"""Rounds, their matches, and each competitor's place in them."""

from django.db import models
from django.db.models import Q

from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament

RULING_LENGTH = 120


class RoundManager(models.Manager["Round"]):
    def get_queryset(self) -> models.QuerySet["Round"]:
        """`paired_on` holds all the earlier rounds, and few need it."""
        return super().get_queryset().defer("paired_on")


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    published = models.BooleanField(default=False)  # until then a draft, which only staff see
    changed_by_hand = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)  # rises whenever someone's seat changes
    basis = models.JSONField(default=dict)  # digests of what it was paired from, and of the pairing as first made
    paired_on = models.TextField(blank=True)  # a Snapshot as JSON, where the pairing rests on results

    objects = RoundManager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def stamp(self) -> str:
        """Names this very seating, so that a form can say which one its sender was looking at."""
        return f"{self.pk}.{self.version}"


class Match(models.Model):
    """Two competitors meet at a table, for one or more games. The competitors are its two seats."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches", db_index=False)
    table = models.PositiveSmallIntegerField()  # which the pages of an individual event call the board
    day = models.DateField(null=True, blank=True)  # of a team match that is not played on its round's day
    released = models.BooleanField(default=True)  # False while a team match's games wait for the line-ups
    # In a knockout the arbiter may name the winner, as the side of their seat, and gives the reason.
    named_winner = models.PositiveSmallIntegerField(null=True, blank=True)
    ruling = models.CharField(max_length=RULING_LENGTH, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "table"], name="one_match_per_table")]

    def __str__(self) -> str:
        return f"Table {self.table}"


class Seat(models.Model):
    """A competitor's place in a round: a side of a match, or a bye. So the database rules out a second match."""

    class Side(models.IntegerChoices):
        FIRST = 1  # has White in the match's first game
        SECOND = 2

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats", db_index=False)
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="seats")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="seats", db_index=False)
    side = models.PositiveSmallIntegerField(choices=Side, null=True)
    bye = models.CharField(max_length=1, blank=True)  # an Outcome
    stays_in = models.BooleanField(default=False)  # the arbiter's answer after a forfeit loss

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "entry"], name="one_seat_per_player"),
            models.UniqueConstraint(fields=["match", "side"], name="one_competitor_per_side"),
            models.CheckConstraint(
                condition=Q(match__isnull=False, side__isnull=False, side__range=(1, 2), bye="")
                | Q(match=None, side=None) & ~Q(bye=""),
                name="seat_is_match_or_bye",
            ),
        ]

    def __str__(self) -> str:
        return self.bye or f"{self.match}, side {self.side}"
