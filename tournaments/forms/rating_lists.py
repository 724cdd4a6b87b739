"""The lists that seed a tournament, a player's national rating, and FIDE's special rules."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.formats.facts import BadValue
from players.rules.people import MAX_RATING, MIN_RATING
from ratings.formats.rating_columns import read_national_id
from ratings.models import LISTS, list_code
from ratings.models.national import NationalList
from ratings.rules.special import SpecialRule
from tournaments.models import Entry, Tournament
from tournaments.models.other_lists import list_name
from tournaments.rules.seeding import NATIONAL, START, SeedBy

_PLACES = {"list1": _("First list"), "list2": _("Second list"), "list3": _("Third list")}
_METHODS = [
    (SeedBy.FIRST.value, _("The first that a player has")),
    (SeedBy.HIGHEST.value, _("The highest")),
    (SeedBy.LOWEST.value, _("The lowest")),
]
_RULES = {
    SpecialRule.TIME: _("Least thinking time: a game that is too fast for its players’ ratings is not rated"),
    SpecialRule.MATCH: _("A match of two players is not rated if one is unrated, nor after it is decided"),
    SpecialRule.MONTHS: _("An event of over 30 days is rated and reported month by month"),
    SpecialRule.FIRST_RATING: _("A first rating that appears before the event is reported counts in it"),
}


class SeedingForm(forms.Form):
    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        seeding = tournament.seeding
        initial = dict(zip(_PLACES, seeding.lists, strict=False))
        super().__init__(data, initial=initial | {"by": seeding.by.value, "national_list": tournament.national_list})
        others = {*LISTS} - {list_code(tournament.rated_on, tournament.speed)} | {*seeding.lists}
        lists = [(START, str(list_name(tournament, START))), (NATIONAL, str(_("The national list")))]
        lists += [(code, str(list_name(tournament, code))) for code in LISTS if code in others]
        for name, label in _PLACES.items():
            choices = lists if name == "list1" else [("", "–"), *lists]
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        self.fields["by"] = forms.TypedChoiceField(label=_("Which rating"), choices=_METHODS, coerce=SeedBy)
        if tournament.rounds.exists():
            for field in self.fields.values():
                field.disabled = True
        loaded = {*NationalList.objects.values_list("federation", flat=True), tournament.national_list} - {""}
        self.fields["national_list"] = forms.ChoiceField(
            label=_("National list"),
            choices=[("", "–"), *((code, code) for code in sorted(loaded))],
            required=False,
            help_text=_("Its ratings and IDs go into the TRF.") if loaded else _("The administrator can load one."),
        )

    def lists(self) -> list[str]:
        return [self.cleaned_data[name] for name in _PLACES if self.cleaned_data[name]]


class NationalForm(forms.Form):
    national_id = forms.CharField(label=_("National ID"), required=False, help_text=_("Empty goes by the name."))
    rating = forms.IntegerField(
        label=_("National rating"),
        min_value=MIN_RATING,
        max_value=MAX_RATING,
        required=False,
        help_text=_("Empty takes it from the list."),
    )

    def __init__(self, entries: Sequence[Entry], data: Any = None) -> None:
        super().__init__(data)
        by_id = {str(entry.pk): entry for entry in entries}
        choices = [("", "–"), *((pk, entry.name) for pk, entry in by_id.items())]
        self.fields["entry"] = forms.TypedChoiceField(label=_("Player"), choices=choices, coerce=by_id.get)
        self.order_fields(["entry"])

    def clean_national_id(self) -> str:
        try:
            return read_national_id(self.cleaned_data["national_id"])
        except BadValue as error:
            raise forms.ValidationError(str(error)) from None


class SpecialRulesForm(forms.Form):
    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        super().__init__(data, initial={rule.value: rule not in tournament.fide_rules_off for rule in SpecialRule})
        self.fields = {rule.value: forms.BooleanField(label=label, required=False) for rule, label in _RULES.items()}
