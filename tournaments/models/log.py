"""The record of every change."""

from django.conf import settings
from django.db import models

from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament


class LogLine(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    at = models.DateTimeField(auto_now_add=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=60)  # an untranslated message, such as "Withdrew a player"
    round_number = models.PositiveSmallIntegerField(null=True)
    board = models.PositiveSmallIntegerField(null=True)
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    opponent = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    verdict_before = models.CharField(max_length=8, blank=True)  # a result's codes, by which it can be undone
    verdict_after = models.CharField(max_length=8, blank=True)
    public = models.BooleanField(default=False)  # listed among the corrections, without the user

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.action
