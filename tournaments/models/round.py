"""Rounds, and what each player does in them."""

from django.db import models

from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    published = models.BooleanField(default=False)  # until then a draft, which only staff see
    changed_by_hand = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)  # rises whenever someone's seat changes
    basis = models.JSONField(default=dict)  # digests of what it was paired from, and of the pairing as first made

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def stamp(self) -> str:
        """Names this very seating, so that a form can say which one its sender was looking at."""
        return f"{self.pk}.{self.version}"


class Seat(models.Model):
    """One player's part in one round. A game is two seats, so the database itself rules out a second game."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats", db_index=False)
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="seats")
    opponent = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    board = models.PositiveSmallIntegerField(null=True)  # None for a bye
    colour = models.CharField(max_length=1, blank=True)
    outcome = models.CharField(max_length=1)
    rated = models.BooleanField(default=True)
    rated_as = models.CharField(max_length=1, blank=True)
    stays_in = models.BooleanField(default=False)  # the arbiter's answer after a forfeit loss

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "entry"], name="one_seat_per_player"),
            models.UniqueConstraint(fields=["round", "board", "colour"], name="one_player_per_chair"),
        ]
        indexes = [models.Index(fields=["round", "outcome"], name="seats_by_outcome")]

    def __str__(self) -> str:
        return f"{self.board}{self.colour} {self.outcome}"
