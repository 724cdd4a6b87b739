"""Forms of the rating pages."""

import re
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.rules.people import MAX_PEOPLE, MAX_RATING, MIN_RATING
from players.shared.widgets import QueryCheckbox
from ratings.models import ListSettings
from ratings.models.queries import Filters
from ratings.rules.elo import Rules
from ratings.rules.time_control import Speed

MAX_K = 100
MAX_GAMES = 200
_SIGNS = ("0 - − l", "= ½ 0.5 0,5 1/2 d", "1 + w")
_RESULTS = {sign: half_points for half_points, signs in enumerate(_SIGNS) for sign in signs.split()}
_GAME = re.compile(r"(\d{3,4})(?!\d)\s*[:,;]?\s*(0[.,]5|1/2|[10](?![\d.])|[+=½−wdl-])[\s,;]*", re.IGNORECASE)


def rating_field(label: Any, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=MIN_RATING, max_value=MAX_RATING, **options)


def k_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=_("K"), min_value=1, max_value=MAX_K, required=False, **options)


class FilterForm(forms.Form):
    GROUPS = {
        "": (_("Everyone"), Filters()),
        "women": (_("Women"), Filters(women=True)),
        "juniors": (_("Juniors, to 18"), Filters(juniors=True)),
        "girls": (_("Girls, to 18"), Filters(women=True, juniors=True)),
        "seniors": (_("Seniors, from 50"), Filters(from_age=50)),
        "seniors-65": (_("Seniors, from 65"), Filters(from_age=65)),
    }

    group = forms.ChoiceField(label=_("Who"), required=False, choices=[(key, v[0]) for key, v in GROUPS.items()])
    on = forms.DateField(label=_("On a past date"), required=False, widget=forms.DateInput({"type": "date"}))
    club = forms.CharField(label=_("Club"), required=False, max_length=100)
    federation = forms.CharField(label=_("Federation"), required=False, max_length=3)
    active = forms.BooleanField(label=_("Played within a year"), required=False, widget=QueryCheckbox)

    def clean_on(self) -> date | None:
        day: date | None = self.cleaned_data["on"]
        if day and day.year < 1800:
            raise forms.ValidationError(_("Give the year in full."))
        return day if day and day < date.today() else None

    @property
    def summary(self) -> str:
        data = self.cleaned_data
        chosen = data["group"] and self.GROUPS[data["group"]][0], data["club"], data["federation"].upper()
        return " · ".join(str(part) for part in (*chosen, data["active"] and self["active"].label) if part)

    @property
    def filters(self) -> Filters:
        chosen = {name: self.cleaned_data[name] for name in ("club", "federation", "active")}
        return self.GROUPS[self.cleaned_data["group"]][1]._replace(**chosen)


class GamesForm(forms.Form):
    RULES = [("fide", _("FIDE, standard")), ("fide-fast", _("FIDE, rapid or blitz")), ("elo", _("The Elo formula"))]

    rating = rating_field(_("Your rating"), required=False, help_text=_("Empty for a first rating."))
    k = k_field(help_text=_("Empty for 20, or 10 from 2400."))
    games = forms.CharField(
        label=_("Games"),
        max_length=20 * MAX_GAMES,
        widget=forms.Textarea({"rows": 5, "placeholder": "2300 1\n2500 ½\n2600 0"}),
        help_text=_("Each opponent's rating, then your result: 1, ½ or 0, or else +, = or -."),
    )
    rules = forms.ChoiceField(label=_("Rules"), choices=RULES, required=False)

    def clean_games(self) -> list[tuple[int, int]]:
        """Each opponent's rating, with the half points scored."""
        games = []
        for number, line in enumerate(self.cleaned_data["games"].splitlines(), 1):
            found = [(int(rating), _RESULTS[result.lower()]) for rating, result in _GAME.findall(line)]
            if _GAME.sub("", line).strip() or any(not MIN_RATING <= rating <= MAX_RATING for rating, _score in found):
                message = _("Line %(number)d: “%(line)s” is not a rating and a result, such as 1850 ½.")
                raise forms.ValidationError(message, params={"number": number, "line": line.strip()})
            games += found
        if len(games) > MAX_GAMES:
            raise forms.ValidationError(_("At most %(most)d games."), params={"most": MAX_GAMES})
        return games

    @property
    def chosen_rules(self) -> Rules:
        choice = self.cleaned_data["rules"]
        return Rules(choice != "elo", date.today(), Speed.RAPID if choice == "fide-fast" else Speed.STANDARD)


class CategoryForm(forms.Form):
    ratings = forms.CharField(
        label=_("All the players' ratings"),
        max_length=6 * MAX_PEOPLE,
        widget=forms.Textarea({"rows": 2, "placeholder": "2510 2475 2460 2390"}),
    )

    def clean_ratings(self) -> list[int]:
        words = re.findall(r"[^\s,;]+", self.cleaned_data["ratings"]) or [self.cleaned_data["ratings"]]
        for word in words:
            if not (word.isdecimal() and len(word) < 5 and MIN_RATING <= int(word) <= MAX_RATING):
                raise forms.ValidationError(_("“%(word)s” is not a rating."), params={"word": word[:20]})
        return [int(word) for word in words]


class ListSettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ListSettings
        fields = ["entry_rating", "older_k", "fide_table"]


class AdjustmentForm(forms.Form):
    rating = rating_field(_("New rating"))
    note = forms.CharField(label=_("Reason"), max_length=200, help_text=_("Kept in the log, and not shown in public."))


class FideRatingForm(forms.Form):
    month = forms.DateField(
        label=_("List of"),
        input_formats=["%Y-%m"],
        initial=lambda: f"{date.today():%Y-%m}",
        widget=forms.TextInput({"type": "month", "placeholder": _("YYYY-MM")}),
    )
    rating = rating_field(_("Published rating"), required=False, help_text=_("Empty for unrated."))
    k = k_field(help_text=_("Empty to leave it to the rules."))

    def clean_month(self) -> date:
        month: date = self.cleaned_data["month"]
        if month > date.today():
            raise forms.ValidationError(_("That list has not appeared yet."))
        return month


class FactsForm(forms.Form):
    games = forms.IntegerField(
        label=_("Rated games played so far"),
        min_value=0,
        max_value=99999,
        help_text=_("Here and elsewhere, but not in a running tournament. Arriving with a rating counts as 30."),
    )
    reached_2400 = forms.BooleanField(label=_("Has reached 2400"), required=False)
    k = k_field(help_text=_("Empty to leave it to the rules."))
