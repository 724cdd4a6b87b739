"""What the preview of an imported file lets the organiser change."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.rules.names import tidy
from players.shared.files.text import CHOOSABLE_ENCODINGS
from tournaments.actions.settings import BadSetting, check_settings
from tournaments.forms.fields import DAY
from tournaments.models import Tournament


class ImportForm(forms.ModelForm):  # type: ignore[type-arg]
    encoding = forms.ChoiceField(label=_("Encoding"), choices=CHOOSABLE_ENCODINGS, help_text=_("If names look wrong."))

    class Meta:
        model = Tournament
        fields = ["name", "start_date", "end_date", "rated_on", "speed", "visibility"]
        widgets = {"start_date": DAY, "end_date": DAY}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["visibility"].required = False

    def settings(self) -> dict[str, object]:
        """Where no visibility was sent, a tournament that is being replaced keeps its own."""
        given = {field: self.cleaned_data[field] for field in self.Meta.fields}
        return {field: value for field, value in given.items() if value or field != "visibility"}

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])

    def clean(self) -> None:
        if not self.errors:
            try:
                check_settings(Tournament(**self.settings()))
            except BadSetting as bad:
                self.add_error(bad.field, str(bad))
