"""The public sign-up form, and what people send through it."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from players.models import Person
from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament


class SignUpSheet(models.Model):
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="sign_up_sheet")
    open = models.BooleanField(_("Players may sign up on the public page"), default=False)
    places = models.PositiveSmallIntegerField(
        _("places"), null=True, blank=True, help_text=_("Past this number, people join a waiting list.")
    )

    def __str__(self) -> str:
        return str(self.tournament)


class SignUp(Person):
    """Seen by staff alone, until it is approved and becomes an entry."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    rating = models.PositiveSmallIntegerField(null=True, blank=True)
    contact = models.CharField(max_length=120)
    at = models.DateTimeField(auto_now_add=True)
    sender = models.CharField(max_length=64)  # a keyed hash of the network address, for the rate limit
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="sign_up")

    class Meta:
        ordering = ["id"]
