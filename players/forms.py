from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.formats import dates, facts
from players.models import PERSON_FIELDS, Player
from players.rules.names import tidy
from players.rules.people import Described


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    born = forms.CharField(
        label=_("Born"),
        required=False,
        max_length=30,
        help_text=_("A year, or YYYY-MM-DD. Only the year is ever shown in public."),
    )

    class Meta:
        model = Player
        fields = ["name", "title", "sex", "federation", "fide_id", "club"]
        widgets = {"fide_id": forms.TextInput({"inputmode": "numeric"})}

    def clean(self) -> dict[str, Any]:
        readers: dict[str, Callable[[str], object]] = {
            "name": facts.read_name,
            "club": facts.read_text,
            "federation": facts.read_federation,
            "fide_id": facts.read_fide_id,
            "born": dates.read_birth,
        }
        for field, read in readers.items():
            if field in self.cleaned_data:
                try:
                    self.cleaned_data[field] = read(tidy(str(self.cleaned_data[field] or "")))
                except ValueError as error:
                    self.add_error(field, f"{error}.")
        if dates.possible_births(self.data.get("born", ""))[1:]:
            self.add_error("born", _("Either number may be the month. Write the date as YYYY-MM-DD."))
        return self.cleaned_data

    def described(self) -> Described:
        year, day = self.cleaned_data["born"]
        stated = {field: self.cleaned_data[field] for field in PERSON_FIELDS if field in self.fields}
        return Described(**stated, birth_year=year, birth_date=day)
