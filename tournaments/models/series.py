"""A series of tournaments with a table of its own."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models.tournament import Tournament


class Series(models.Model):
    name = models.CharField(pgettext_lazy("not of a person", "name"), max_length=120)
    slug = models.SlugField(unique=True, max_length=80)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    tournaments = models.ManyToManyField(Tournament, related_name="series", verbose_name=_("tournaments"), blank=True)
    by_place = models.JSONField(default=list, blank=True)  # the points for each place; none means game points
    best = models.PositiveSmallIntegerField(_("results that count"), null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.slug])

    def may_be_changed_by(self, user: User) -> bool:
        return user.is_superuser or user.pk == self.owner_id

    def counting(self) -> list[Tournament]:
        """Its table is public, so a tournament that is no longer listed drops out of it."""
        listed = Tournament.objects.listed().filter(series=self).order_by("start_date", "id")
        return [tournament for tournament in listed if not tournament.format.for_teams]
