"""The forms of the prize page."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.actions.prizes import MAX_PLACES
from tournaments.models.prize import PrizeRules


class PrizeRulesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = PrizeRules
        fields = ["sharing", "currency"]
        widgets = {"sharing": forms.RadioSelect}


class PlaceForm(forms.Form):
    amount = forms.DecimalField(label=_("Amount"), min_value=0, max_digits=11, decimal_places=2, required=False)
    item = forms.CharField(label=_("Trophy or gift"), max_length=60, required=False)

    def place(self) -> tuple[int, str]:
        return int(100 * (self.cleaned_data.get("amount") or 0)), self.cleaned_data.get("item", "")


PlaceFormSet = forms.formset_factory(PlaceForm, extra=6, max_num=MAX_PLACES, absolute_max=MAX_PLACES)
