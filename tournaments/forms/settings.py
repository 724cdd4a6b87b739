"""Creating a tournament, and its settings."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django import forms
from django.forms.models import fields_for_model
from django.utils.translation import gettext_lazy as _

from players.shared.refusals import Refused
from tournaments.actions.settings import FIXED_BY_ROUND_1, BadSetting, speed_is_chosen
from tournaments.forms.fields import DAY, ChangesForm, PointsField
from tournaments.models import Tournament
from tournaments.rules.crosstable import MAX_ROUNDS, POINT, Scoring
from tournaments.rules.format import RECIPES, Format
from tournaments.rules.options import Option

SCORINGS = {"classical": Scoring(), "football": Scoring(win=30, draw=10, pairing_bye=30)}
_SCORES = {
    "win": _("Win"),
    "draw": _("Draw"),
    "loss": _("Loss"),
    "pairing_bye": _("Pairing-allocated bye"),
    "forfeit_loss": _("Loss by forfeit"),
}
_ROUNDS = ("rounds_planned", "open_ended")
_HELP: dict[str, Any] = {
    "visibility": _("For children, choose “By link only”: they then appear in no list, search or profile."),
    "time_control": _("Such as 90+30 or 3+2."),
    "speed": _("From the time control."),
    "federation": _("Three letters, such as NOR."),
    "initial_colour": _("That of the top player in round 1."),
    "accelerated": _("For a large Swiss with few rounds: the strong players meet sooner."),
    "chess960": _("A start position is drawn for each round when it is published."),
    "show_games": _("In the standings, for an event in which not everyone plays every round."),
    "open_ended": _("For a season that goes on until you end it."),
    "first_table": _("For a section that shares the hall. It holds from the next pairing on."),
    "club_table_by": _("Ranks teams by the points of their best players."),
    "bye_limit": _("Empty for no limit; 0 allows none."),
}
_ONLY_IN_FORMATS: dict[str, Callable[[Format], bool]] = {
    "rounds_planned": lambda chosen: not chosen.structure.fixed_field,
    "open_ended": lambda chosen: not chosen.structure.fixed_field,
    "initial_colour": lambda chosen: not (chosen.structure.fixed_schedule or chosen.structure.pairs_by_tally),
    "show_games": lambda chosen: not chosen.structure.pairs_by_tally,
    "club_table_by": lambda chosen: not chosen.for_teams,
    "bye_limit": lambda chosen: chosen.structure.takes_requests,
    "accelerated": lambda chosen: chosen.engine.by_scoregroups,
}


def _options_by_field() -> dict[str, Option]:
    """Formats that share an option share its field, which is named after the first of them."""
    found: dict[str, Option] = {}
    for code, recipe in RECIPES.items():
        found |= {f"{code}-{option.key}": option for option in recipe.offers if option not in found.values()}
    return found


_OPTIONS = _options_by_field()


def _setting_fields(*names: str) -> dict[str, forms.Field]:
    """Only the name must be filled in."""
    days = dict.fromkeys(("start_date", "end_date"), DAY)
    widgets: dict[str, Any] = {**days, "deputies": forms.Textarea({"rows": 2})}
    fields: dict[str, forms.Field] = fields_for_model(
        Tournament, [name for name in names if name not in _OPTIONS], widgets=widgets, help_texts=_HELP
    )
    fields = {name: _option_field(_OPTIONS[name]) if name in _OPTIONS else fields[name] for name in names}
    for name, field in fields.items():
        field.required, field.show_hidden_initial = name == "name", False
    fields["rounds_planned"].widget.attrs |= {"min": 1, "max": MAX_ROUNDS}
    fields["speed"].initial = ""
    fields["speed"].choices = [("", _("Automatic")), *Tournament.SPEEDS]  # type: ignore[attr-defined]
    for name, applies in _ONLY_IN_FORMATS.items():
        if name in fields:
            _only_in_formats(fields[name], applies)
    return fields


def _only_in_formats(field: forms.Field, applies: Callable[[Format], bool]) -> None:
    """The page hides the field while another format is chosen."""
    field.widget.attrs["data-only-if"] = "system=" + " ".join(code for code in RECIPES if applies(Format(code)))


def _option_field(option: Option) -> forms.Field:
    common: dict[str, Any] = {"label": option.label, "help_text": option.help, "initial": option.default}
    field: forms.Field
    if option.choices:
        values = {str(value): value for value, _label in option.choices}
        field = forms.TypedChoiceField(
            choices=option.choices, coerce=values.get, empty_value=None, required=False, **common
        )
    else:
        field = forms.IntegerField(min_value=option.limits[0], max_value=option.limits[1], required=False, **common)
    _only_in_formats(field, lambda chosen: option in chosen.offers)
    return field


class _SettingsForm(forms.Form):
    def _options(self, values: dict[str, Any], system: str) -> dict[str, Any]:
        """The values, with those of the chosen format's options gathered under `format_options`."""
        offered = {name: option.key for name, option in _OPTIONS.items() if option in Format(system).offers}
        options = {key: values[name] for name, key in offered.items() if values.get(name) is not None}
        others = {name: value for name, value in values.items() if name not in _OPTIONS}
        return others | {"format_options": options} if options else others

    def refuse(self, refusal: Refused) -> None:
        """Shows the refusal at the field that caused it."""
        field = refusal.field.removesuffix("_points") if isinstance(refusal, BadSetting) else None
        self.add_error(field if field in self.fields else None, str(refusal))


class NewTournamentForm(_SettingsForm):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields = _setting_fields(
            *("name", "start_date", "end_date", "place", "system", *_OPTIONS, *_ROUNDS, "numbering"),
            *("time_control", "speed", "rated_on", "visibility"),
        )
        self.fields["name"].widget.attrs["autofocus"] = True
        self.fields["end_date"].initial = None
        self.fields["end_date"].help_text = _("Empty for a single day.")
        self.fields["numbering"].widget.choices = Tournament.NUMBERINGS[:2]
        _only_in_formats(self.fields["numbering"], lambda chosen: chosen.structure.fixed_field)

    def settings(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        if self.data.get("rated_on") == "":
            given["rated_on"] = ""
        return self._options(given, given.get("system", self.fields["system"].initial))


class SettingsForm(_SettingsForm, ChangesForm):
    GROUPS = (
        (_("The event"), ("name", "section", "start_date", "end_date", "place", "federation", "visibility")),
        (_("Arbiters"), ("chief_arbiter", "deputies")),
        (
            _("Pairing"),
            (
                "system",
                *_OPTIONS,
                *_ROUNDS,
                "numbering",
                "initial_colour",
                "bye_limit",
                "first_table",
                "accelerated",
                "chess960",
            ),
        ),
        (_("Scoring"), ("scoring", *_SCORES, "show_games")),
        (_("Team standings"), ("club_table_by", "club_table_best", "club_table_full_only")),
        (_("Rating"), ("time_control", "speed", "rated_on")),
    )

    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        super().__init__(data)
        self.tournament = tournament
        names = [name for _title, group in self.GROUPS for name in group if name != "scoring" and name not in _SCORES]
        self.fields = _setting_fields(*names)
        for name in ("start_date", "end_date", "system", "rounds_planned", "numbering"):
            self.fields[name].required = True
        self.initial = {name: getattr(tournament, name) for name in names if name not in _OPTIONS}
        offered = {name: option for name, option in _OPTIONS.items() if option in tournament.format.offers}
        self.initial |= {name: tournament.format.all_options[option.key] for name, option in offered.items()}
        if not speed_is_chosen(tournament):
            self.initial["speed"] = ""
        self.fields["initial_colour"].widget.choices = [("", _("By lot")), *Tournament.COLOURS]
        if not tournament.event_id:
            del self.fields["section"]
        if tournament.progress.round or tournament.progress.has_draft:
            fixed = [name for name, option in offered.items() if option.fixed]
            for name in (*FIXED_BY_ROUND_1, *fixed, *["rounds_planned"] * tournament.structure.fixed_field):
                self.fields[name].disabled = True
                self.fields[name].help_text = _("Fixed once round 1 is paired.")

        choices = [("classical", "1 – ½ – 0"), ("football", "3 – 1 – 0"), ("custom", _("Custom"))]
        self.fields["scoring"] = forms.ChoiceField(label=_("Win, draw, loss"), choices=choices, required=False)
        _only_in_formats(self.fields["scoring"], lambda chosen: not chosen.structure.pairs_by_tally)
        self.initial["scoring"] = next((key for key, each in SCORINGS.items() if each == tournament.scoring), "custom")
        for name, label in _SCORES.items():
            self.fields[name] = PointsField(label=label, required=False)
            self.fields[name].widget.attrs["data-only-if"] = "scoring=custom"
            self.initial[name] = Decimal(getattr(tournament.scoring, name)) / POINT
        for name in ("club_table_best", "club_table_full_only"):
            self.fields[name].widget.attrs["data-only-if"] = "club_table_by=club federation"
        self.remember_initial()

    def groups(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names if name in self.fields]) for title, names in self.GROUPS]

    def settings(self) -> dict[str, Any]:
        changes = self.changes()
        for name in ("first_table", "club_table_best"):
            if changes.get(name, 0) is None:
                changes[name] = Tournament._meta.get_field(name).get_default()  # type: ignore[union-attr]
        if not changes.get("visibility"):
            changes.pop("visibility", None)  # a form that leaves it out must not publish anything
        if changes.keys() & {"scoring", *_SCORES}:
            typed = {name: int(value * POINT) for name in _SCORES if (value := self.cleaned_data[name]) is not None}
            scoring = SCORINGS.get(self.cleaned_data["scoring"]) or self.tournament.scoring._replace(**typed)
            changes["scoring_points"] = scoring._asdict()
        if "system" in changes:
            changes |= {name: self.cleaned_data[name] for name in _OPTIONS}
        changes = self._options(changes, changes.get("system", self.tournament.system))
        return {name: value for name, value in changes.items() if name != "scoring" and name not in _SCORES}
