"""The public sign-up form, and its settings."""

from django import forms
from django.utils.translation import gettext_lazy as _

from players.forms import PlayerForm
from players.models import person_fields
from players.rules.names import tidy
from players.rules.people import MAX_RATING, MIN_RATING
from tournaments.models import SignUp, SignUpSheet


class SheetForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SignUpSheet
        fields = ["open", "places"]


class SignUpForm(PlayerForm):
    contact = forms.CharField(label=_("Email or phone"), max_length=120, help_text=_("Only the organisers see this."))
    rating = forms.IntegerField(label=_("Rating, if any"), required=False, min_value=MIN_RATING, max_value=MAX_RATING)
    field_order = ["name", "contact", "rating", "born", "club", "fide_id"]

    def sign_up(self) -> SignUp:
        contact, rating = tidy(self.cleaned_data["contact"]), self.cleaned_data["rating"]
        return SignUp(**person_fields(self.described()), contact=contact, rating=rating)
