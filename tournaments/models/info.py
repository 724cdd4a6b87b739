"""What an event's invitation says, beyond the tournament's settings."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.prize import Money
from tournaments.models.tournament import Tournament


class Info(models.Model):
    """Each section has a row. The fields in SHARED are the same in all of an event's rows."""

    SHARED = ("venue", "contact", "deadline", "currency", "how_to_pay", "regulations", "time_zone")

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="+")
    venue = models.TextField(_("venue"), max_length=500, blank=True)
    contact = models.TextField(_("contact"), max_length=500, blank=True)
    deadline = models.DateField(_("last day to sign up"), null=True, blank=True)
    fee = models.PositiveIntegerField(default=0)  # cents, for a player or a team
    currency = models.CharField(_("currency"), max_length=8, blank=True, help_text=_("Such as €, $ or CHF."))
    how_to_pay = models.TextField(_("discounts, and how to pay"), max_length=1000, blank=True)
    regulations = models.TextField(_("regulations"), max_length=20_000, blank=True)  # Markdown
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)  # of the hall, if it is not the site's

    def __str__(self) -> str:
        return str(self.tournament)

    @classmethod
    def of(cls, tournament: Tournament) -> "Info":
        return cls.objects.filter(tournament=tournament).first() or cls(tournament=tournament)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    @property
    def closes_at(self) -> datetime | None:
        """The midnight that ends the deadline's day, by the hall's clock."""
        return datetime.combine(self.deadline + timedelta(days=1), time.min, self.zone) if self.deadline else None

    @property
    def past_deadline(self) -> bool:
        return self.closes_at is not None and timezone.now() >= self.closes_at

    @property
    def directions(self) -> list[str]:
        """The venue's lines, without one that only repeats the tournament's place."""
        place = self.tournament.place.casefold()
        return [line for line in self.venue.splitlines() if line.strip(" ,").casefold() != place]

    def amount(self, cents: int) -> Money:
        return Money(cents, self.currency)

    def money(self, cents: int) -> str:
        return str(self.amount(cents))


def fees_by_section(tournament: Tournament) -> list[tuple[Tournament, int]]:
    """In cents. A tournament that stands alone is its only section."""
    sections = sorted([tournament, *tournament.siblings()], key=lambda section: section.pk)
    fees = dict(Info.objects.filter(tournament__in=sections).values_list("tournament", "fee"))
    return [(section, fees.get(section.pk, 0)) for section in sections]
