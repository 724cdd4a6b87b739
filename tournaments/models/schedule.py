"""When the rounds start."""

from django.db import models

from tournaments.models.tournament import Tournament


class RoundTime(models.Model):
    """By the hall's own clock, so without a time zone. It is announced before the round exists."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="round_times")
    number = models.PositiveSmallIntegerField()
    day = models.DateField()
    time = models.TimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_time_per_round")]

    def __str__(self) -> str:
        return f"{self.number}: {self.day}" + (f" {self.time:%H:%M}" if self.time else "")
