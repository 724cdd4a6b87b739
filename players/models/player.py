"""The registry of people."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")


class Person(models.Model):
    """What may be said of someone in public. The registry holds it, and each tournament entry keeps its own copy."""

    name = models.CharField(_("name"), max_length=100)
    title = models.CharField(_("title"), max_length=3, blank=True, choices=[(title, title) for title in TITLES])
    sex = models.CharField(_("sex"), max_length=1, blank=True, choices=[("w", _("Woman")), ("m", _("Man"))])
    federation = models.CharField(_("federation"), max_length=3, blank=True)
    club = models.CharField(_("club"), max_length=100, blank=True)
    fide_id = models.PositiveBigIntegerField(_("FIDE ID"), null=True, blank=True)
    birth_year = models.PositiveSmallIntegerField(_("year of birth"), null=True, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Player(Person):
    birth_date = models.DateField(_("date of birth"), null=True, blank=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
