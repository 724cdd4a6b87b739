"""Teams, their rosters and their line-ups."""

import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.entry import Entry
from tournaments.models.round import Round


def new_captain_key() -> str:
    return secrets.token_urlsafe(16)


class Team(models.Model):
    """A team is entered like a player. Its entry has its name, club, number and seats, and shares its id."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="team")
    captain = models.CharField(_("captain"), max_length=100, blank=True)
    captain_key = models.CharField(max_length=32, unique=True, default=new_captain_key)  # the secret in their link

    class Meta:
        ordering = ["entry__number", "entry_id"]

    def __str__(self) -> str:
        return self.entry.name


class RosterPlace(models.Model):
    """A player's place in a team's board order. Those beyond the number of boards are the reserves."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="roster_place")
    team = models.ForeignKey(Team, models.CASCADE, related_name="roster")
    place = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["place"]

    def __str__(self) -> str:
        return f"{self.team}, {self.place}"


class LineUp(models.Model):
    """Whom a team fields in a round. Nothing public reads it: the players reach the games only on release."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="line_ups", db_index=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="line_ups")
    players = models.JSONField()  # entries' ids by board, 0 for an empty one
    by_captain = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "team"], name="one_line_up_per_round")]

    def __str__(self) -> str:
        return f"{self.team}, {self.round}"
