"""Adding players, and what is said or decided about one."""

from typing import Any

from django import forms
from django.forms.models import fields_for_model
from django.utils.translation import gettext_lazy as _

from players.forms import BESIDE_AN_OPEN_TITLE, FactsForm
from players.models.player import PERSON_FIELDS
from players.rules.people import PersonDetails
from tournaments.forms.fields import ChangesForm, PointsField
from tournaments.models import Entry, KeepApart, Tournament
from tournaments.rules.crosstable import MAX_ROUNDS


class PasteForm(forms.Form):
    text = forms.CharField(
        label=_("Players, one on each line"),
        help_text=_("A name, then the rating if you know it. Cells from a spreadsheet will do too."),
        error_messages={"required": _("Type or paste at least one name.")},
        strip=False,  # blank lines at the top count when a message names a line
        widget=forms.Textarea({"rows": 7, "placeholder": "Anna Berg 1850\nOkafor, Chidi", "spellcheck": "false"}),
    )


class PersonForm(FactsForm, forms.Form):
    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields = fields_for_model(
            Entry,
            ("name", "rating", "title", "womens_title", "club", "federation", "fide_id", "birth_year", "sex", "k"),
            widgets={"womens_title": BESIDE_AN_OPEN_TITLE},
        )
        for name, field in self.fields.items():
            field.required, field.initial = name == "name", None
            field.widget.attrs["autocomplete"] = "off"
        self.fields["rating"].help_text = _("Empty takes it from the rating list.")
        self.fields["k"].help_text = _("Empty follows the list's rules.")

    def described(self) -> PersonDetails:
        return PersonDetails(**{field: value for field, value in self.cleaned_data.items() if value})


class CorrectionForm(PersonForm, ChangesForm):
    def __init__(self, entry: Entry, data: Any = None) -> None:
        super().__init__(
            data, initial={field: getattr(entry, field) or None for field in (*PERSON_FIELDS, "rating", "k")}
        )
        self.remember_initial()


class SeatForm(ChangesForm):
    number = forms.IntegerField(label=_("Pairing number"), min_value=1, help_text=_("Swaps with whoever has it."))
    fixed_board = forms.IntegerField(
        label=_("Fixed board"), min_value=1, required=False, help_text=_("For someone who cannot move about.")
    )

    def __init__(self, tournament: Tournament, entry: Entry, data: Any = None) -> None:
        super().__init__(data, initial={"number": entry.number, "fixed_board": entry.fixed_board})
        if tournament.for_teams:
            self.fields["fixed_board"].label = _("Fixed table")
            self.fields["fixed_board"].help_text = _("For a team with someone who cannot move about.")
        if entry.no_show or tournament.progress.round or tournament.progress.has_draft:
            del self.fields["number"]
        self.remember_initial()


class AdjustmentForm(forms.Form):
    points = PointsField(label=_("Points"), help_text=_("Such as 1, or -0.5 for a penalty."))
    round_number = forms.IntegerField(label=_("Round"), min_value=1, max_value=MAX_ROUNDS)
    reason = forms.CharField(label=_("Reason"), max_length=200, required=False)


class ChosenEntries(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """It has no widget on the page: the checkboxes come from `tick_table`, which is quicker for a large field."""

    def __init__(self, tournament: Tournament) -> None:
        gone = _("One of those players is no longer in this tournament.")
        super().__init__(tournament.competitors, required=False, error_messages={"invalid_choice": gone})


class KeepApartForm(forms.Form):
    kind = forms.ChoiceField(label=_("Who"), choices=KeepApart.Kind.choices)
    first_round = forms.IntegerField(label=_("From round"), min_value=1, max_value=MAX_ROUNDS)
    last_round = forms.IntegerField(
        label=_("To round"), min_value=1, max_value=MAX_ROUNDS, required=False, help_text=_("Empty for all.")
    )

    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        super().__init__(data, initial={"first_round": tournament.progress.round + 1})
        self.fields["entries"] = ChosenEntries(tournament)
        if tournament.for_teams:
            labels = _("Chosen teams"), _("Teams of one club"), _("Teams of one federation")
            self.fields["kind"].widget.choices = list(zip(KeepApart.Kind.values, labels, strict=True))


class SectionForm(forms.Form):
    first_section = forms.CharField(label=_("Name of this section"), max_length=40, initial=_("Open"))
    section = forms.CharField(label=_("Name of the new section"), max_length=40, help_text=_("Such as U1800."))

    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        super().__init__(data)
        if tournament.event_id:
            del self.fields["first_section"]


class MoveForm(forms.Form):
    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        super().__init__(data)
        self.fields["entries"] = ChosenEntries(tournament)
        self.fields["target"] = forms.ModelChoiceField(tournament.siblings())
