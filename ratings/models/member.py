from django.db import models

from players.models import Player


class PublicMember(models.Model):
    """A member whom the administrator has chosen to show in public, even before their first game."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return str(self.player)
