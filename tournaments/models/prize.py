"""A tournament's prizes. Who wins them is derived from the standings."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from players.shared.languages import ENGLISH, localised, readers_language
from tournaments.models.tournament import Tournament
from tournaments.rules.groups import Group
from tournaments.rules.prizes import Sharing
from tournaments.rules.sharing import Prize


@dataclass(frozen=True)
class Money:
    cents: int
    currency: str

    def __str__(self) -> str:
        """€1,250 or 83.34 CHF. Only English puts a sign before the amount."""
        amount = localised(f"{self.cents // 100:,}.{self.cents % 100:02}".removesuffix(".00"))
        if self.currency[-1:].isalpha() or (self.currency and readers_language() != ENGLISH):
            return f"{amount}\N{NO-BREAK SPACE}{self.currency}"
        return self.currency + amount


class PrizeRules(models.Model):
    SHARINGS = [
        (Sharing.TIEBREAK.value, _("By tie-break, so each takes the prize of their rank")),
        (Sharing.EQUAL.value, _("Shared equally")),
        (Sharing.HORT.value, _("Hort system (half by tie-break, half equally)")),
    ]

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="+")
    sharing = models.CharField(
        _("money of players level on points"), max_length=10, choices=SHARINGS, default=Sharing.TIEBREAK.value
    )
    currency = models.CharField(_("currency"), max_length=8, blank=True, help_text=_("Such as €, $ or CHF."))

    def __str__(self) -> str:
        return self.get_sharing_display()

    @classmethod
    def of(cls, tournament: Tournament) -> "PrizeRules":
        return cls.objects.filter(tournament=tournament).first() or cls(tournament=tournament)

    def money(self, cents: int) -> str:
        return str(Money(cents, self.currency))

    def worth(self, prize: Prize) -> str:
        return " + ".join(filter(None, [self.money(prize.cents) if prize.cents else "", prize.item]))


class PrizeCategory(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="prize_categories")
    conditions = models.JSONField(default=dict)  # of the Group; none for the overall prizes
    places = models.JSONField(default=list)  # [cents, item] for first place, second place and so on

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.group.name)

    @property
    def group(self) -> Group:
        return Group(**self.conditions)

    @property
    def prizes(self) -> list[Prize]:
        return [Prize(self.group, place, cents, item) for place, (cents, item) in enumerate(self.places, 1)]


def prize_categories(tournament: Tournament) -> list[PrizeCategory]:
    """The overall prizes first, as they take precedence over others of the same amount."""
    return sorted(tournament.prize_categories.all(), key=lambda category: bool(category.conditions))
