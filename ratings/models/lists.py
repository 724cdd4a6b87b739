"""The six rating lists, and the settings of the site's own three."""

from datetime import date
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from players.rules.people import MAX_RATING, MIN_RATING
from ratings.rules.elo import ENTRY_RATING, Rules
from ratings.rules.ledger import is_fide
from ratings.rules.time_control import Speed

LISTS = {
    "own-standard": _("Standard"),
    "own-rapid": _("Rapid"),
    "own-blitz": _("Blitz"),
    "fide-standard": _("FIDE standard"),
    "fide-rapid": _("FIDE rapid"),
    "fide-blitz": _("FIDE blitz"),
}


def list_code(rated_on: str, speed: str) -> str:
    """The empty string stands for no list."""
    return f"{rated_on}-{speed}" if rated_on else ""


def speed_of(rating_list: str) -> Speed:
    return Speed(rating_list.partition("-")[2])


class Choices(models.Model):
    """What an own list may choose. Tournaments and casual games keep a copy, so a change affects later ones only."""

    rating_list = models.CharField(max_length=13, blank=True)
    entry_rating = models.PositiveSmallIntegerField(
        _("entry rating"),
        default=ENTRY_RATING,
        validators=[MinValueValidator(MIN_RATING), MaxValueValidator(MAX_RATING)],
        help_text=_("A newcomer without a typed or FIDE rating starts from this."),
    )
    older_k = models.BooleanField(_("Use the older K of 30, 15 and 10, with no rule for juniors"), default=False)
    fide_table = models.BooleanField(_("Use FIDE's table and 400-point cap instead of the formula"), default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.rating_list

    def adopt(self, rating_list: str) -> None:
        """Takes the list's present settings."""
        chosen = ListSettings.of(rating_list)
        self.rating_list, self.entry_rating = rating_list, chosen.entry_rating
        self.older_k, self.fide_table = chosen.older_k, chosen.fide_table

    def rules_on(self, start: date) -> Rules:
        code = self.rating_list
        return Rules(is_fide(code), start, speed_of(code), self.fide_table, self.older_k, self.entry_rating)


class ListSettings(Choices):
    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating_list"], name="one_setting_per_list")]

    @classmethod
    def of(cls, rating_list: str) -> Self:
        return cls.objects.filter(rating_list=rating_list).first() or cls(rating_list=rating_list)
