from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.formats import dates, facts
from players.models import PERSON_FIELDS, Player
from players.rules.names import tidy
from players.rules.people import PersonDetails, with_sex_of_title

_READERS: dict[str, Callable[[str], object]] = {
    "name": facts.read_name,
    "rating": facts.read_rating,
    "k": facts.read_k,
    "club": facts.read_text,
    "federation": facts.read_federation,
    "fide_id": facts.read_fide_id,
    "birth_year": lambda text: facts.check_birth_year(int(text)),
    "born": dates.read_birth,
}
BESIDE_AN_OPEN_TITLE = forms.Select({"data-only-if": "title=GM IM FM CM"})


class FactsForm(forms.BaseForm):
    """Reads each field that says something about a person as an entry list's cell is read."""

    def clean(self) -> dict[str, Any]:
        name = self.cleaned_data.get("name", "")
        for field, read in _READERS.items():
            if value := self.cleaned_data.get(field):
                try:
                    self.cleaned_data[field] = read(tidy(str(value)))
                except facts.BadValue as error:
                    self.add_error(field, str(error.about(name) if name and field != "name" else error))
        return self.cleaned_data


class PlayerForm(FactsForm, forms.ModelForm):  # type: ignore[type-arg]
    born = forms.CharField(
        label=_("Born"),
        required=False,
        max_length=30,
        help_text=_("A year, or YYYY-MM-DD. Only the year is ever shown in public."),
    )

    class Meta:
        model = Player
        fields = ["name", "title", "womens_title", "sex", "federation", "fide_id", "club"]
        widgets = {"fide_id": forms.TextInput({"inputmode": "numeric"}), "womens_title": BESIDE_AN_OPEN_TITLE}

    def clean_born(self) -> str:
        born: str = self.cleaned_data["born"]
        if dates.possible_births(born)[1:]:
            raise forms.ValidationError(_("Either number may be the month. Write the date as YYYY-MM-DD."))
        return born

    def described(self) -> PersonDetails:
        year, day = self.cleaned_data["born"] or (0, None)
        stated = {field: value for field, value in self.cleaned_data.items() if value and field in PERSON_FIELDS}
        return with_sex_of_title(PersonDetails(**stated, birth_year=year, birth_date=day))
