"""A series' settings."""

import re
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.models import Tournament
from tournaments.models.series import Series

MOST_PLACES = 200


class _Tournaments(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, tournament: Tournament) -> str:
        return f"{tournament} ({date_format(tournament.start_date, gettext('j M Y'))})"


class SeriesForm(forms.Form):
    name = forms.CharField(label=pgettext_lazy("not of a person", "Name"), max_length=120)
    by_place = forms.CharField(
        label=_("Points by place"),
        help_text=_("Such as 10, 8, 6, 5, 4, 3, 2, 1. Leave it empty to add up game points."),
        max_length=2000,
        required=False,
    )
    best = forms.IntegerField(
        label=_("Results that count"),
        help_text=_("Each player's best so many. Leave it empty to count all."),
        min_value=1,
        max_value=999,
        required=False,
    )
    tournaments = _Tournaments(
        None,
        label=_("Tournaments"),
        help_text=_("The table is public, so only listed tournaments can be part of it. You can add more later."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, series: Series, data: Any = None) -> None:
        initial = {"name": series.name, "best": series.best, "by_place": ", ".join(map(str, series.by_place))}
        super().__init__(data, initial=initial | {"tournaments": series.counting() if series.pk else []})
        listed = Tournament.objects.listed().order_by("-start_date", "-id")
        for_teams = [tournament.pk for tournament in listed if tournament.format.for_teams]
        self.fields["tournaments"].queryset = listed.exclude(pk__in=for_teams)  # type: ignore[attr-defined]

    def clean_by_place(self) -> list[int]:
        typed = re.findall(r"[^\s,;–-]+", self.cleaned_data["by_place"])
        if wrong := [each for each in typed if not re.fullmatch("[0-9]{1,4}", each)]:
            raise forms.ValidationError(_("“%(text)s” is not a whole number of points."), params={"text": wrong[0]})
        points = list(map(int, typed))
        if len(points) > MOST_PLACES:
            raise forms.ValidationError(_("At most %(most)d places can get points."), params={"most": MOST_PLACES})
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("Begin with the first place. No place can get more than the one above it."))
        return points
