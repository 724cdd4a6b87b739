"""The arbiter's decision about a match of a knockout."""

from django import forms

LARGEST_ID = 2**63 - 1


class DecisionForm(forms.Form):
    do = forms.ChoiceField(choices=[(each, each) for each in ("name", "take-back", "tiebreak")])
    match = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    player = forms.IntegerField(min_value=1, max_value=LARGEST_ID, required=False)
    reason = forms.CharField(required=False)
    tiebreak = forms.CharField(required=False)
