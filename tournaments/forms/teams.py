"""Teams, line-ups and match days."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.actions.teams.rosters import LONGEST_TEXT, TeamDetails
from tournaments.forms.fields import DAY, PointsField
from tournaments.forms.rounds import LARGEST_ID
from tournaments.rules.crosstable import MAX_ROUNDS


class TeamForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("not of a person", "Name"), max_length=LONGEST_TEXT, help_text=_("Such as Rockaden 2.")
    )
    club = forms.CharField(label=_("Club"), max_length=LONGEST_TEXT, required=False)
    captain = forms.CharField(label=_("Captain"), max_length=LONGEST_TEXT, required=False)

    def details(self) -> TeamDetails:
        return TeamDetails(**self.cleaned_data)


class TeamAdjustmentForm(forms.Form):
    points = PointsField(label=_("Match points"), required=False, help_text=_("Such as -1 for a penalty."))
    game_points = PointsField(label=_("Game points"), required=False)
    round_number = forms.IntegerField(label=_("Round"), min_value=1, max_value=MAX_ROUNDS)
    reason = forms.CharField(label=_("Reason"), max_length=200, required=False)


class IdsField(forms.Field):
    """Entries' ids in the order in which they were sent, where 0 is nobody."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        one = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
        return [one.clean(each) for each in value or ()]


class MatchForm(forms.Form):
    """Whatever one of a match's buttons sends."""

    match = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    game = forms.IntegerField(min_value=1, max_value=LARGEST_ID, required=False)
    team = IdsField(required=False)
    player = IdsField(required=False)
    seen = IdsField(required=False)
    day = forms.DateField(label=_("Day"), widget=DAY, required=False)
