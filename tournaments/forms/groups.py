"""Choosing a part of the field, to filter the standings or to give it prizes."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.rules.people import MAX_RATING
from players.shared.widgets import QueryCheckbox
from tournaments.models import Tournament
from tournaments.rules.groups import Group


class GroupForm(forms.Form):
    under = forms.IntegerField(label=_("Under age"), min_value=1, max_value=120, required=False)
    over = forms.IntegerField(label=_("Aged at least"), min_value=1, max_value=120, required=False)
    rating_from = forms.IntegerField(label=_("Rated at least"), min_value=1, max_value=MAX_RATING, required=False)
    rating_below = forms.IntegerField(label=_("Rated below"), min_value=1, max_value=MAX_RATING, required=False)
    club = forms.CharField(label=_("Club"), max_length=120, required=False)
    federation = forms.CharField(label=_("Federation"), max_length=3, required=False)
    women = forms.BooleanField(label=_("Women"), required=False, widget=QueryCheckbox)
    unrated = forms.BooleanField(label=_("Unrated"), required=False, widget=QueryCheckbox)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("rating_below") and (data.get("rating_from") or 0) >= data["rating_below"]:
            self.add_error("rating_below", _("The upper end of the rating band must be above its lower end."))
        if data.get("under") and (data.get("over") or 0) > data["under"]:
            self.add_error("under", _("Nobody can be both that young and that old."))
        if data.get("unrated") and data.get("rating_from"):
            self.add_error("unrated", _("An unrated player cannot have a lowest rating."))
        return data

    def clean_federation(self) -> str:
        return str(self.cleaned_data["federation"]).upper()

    def group(self) -> Group:
        return Group(**{name: self.cleaned_data[name] for name in Group._fields if self.cleaned_data.get(name)})


class LimitsForm(GroupForm):
    """Who may play in a section."""

    club = federation = None  # type: ignore[assignment]


class TeamGroupForm(GroupForm):
    """A team has no age and no sex."""

    under = over = women = None  # type: ignore[assignment]


class TeamPrizesForm(GroupForm):
    """Prizes go to teams, or to the best players on one board."""

    board = forms.TypedChoiceField(label=_("Prizes for"), coerce=int, required=False)

    def __init__(self, boards: int, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        choices = [(board, gettext("The players on board %d") % board) for board in range(1, boards + 1)]
        self.fields["board"].choices = [("", _("Teams")), *choices]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not data.get("board") and any(data.get(name) for name in ("under", "over", "women")):
            self.add_error("board", _("Only players have an age or a sex. Choose a board, or leave those empty."))
        return data


def group_form(tournament: Tournament) -> type[GroupForm]:
    """For filtering its standings."""
    return TeamGroupForm if tournament.for_teams else GroupForm


def group_query(group: Group, **more: int) -> str:
    """The query string that filters the standings to this group."""
    return urlencode({name: 1 if value is True else value for name, value in (group.conditions() | more).items()})
