"""What the preview of an imported file lets the organiser change."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.rules.names import tidy
from players.shared.files.text import CHOOSABLE_ENCODINGS
from players.shared.previews import encoding_help
from tournaments.actions.settings import BadSetting, check_settings
from tournaments.formats.reading import Reading
from tournaments.forms.fields import DAY
from tournaments.models import Tournament
from tournaments.rules.crosstable import MAX_ROUNDS


class ImportForm(forms.ModelForm):  # type: ignore[type-arg]
    encoding = forms.ChoiceField(label=_("Encoding"), choices=CHOOSABLE_ENCODINGS)
    rounds = forms.IntegerField(
        label=_("Number of rounds"),
        max_value=MAX_ROUNDS,
        help_text=_("The file does not say. Count those still to be played too."),
    )
    field_order = ["name", "rounds"]

    class Meta:
        model = Tournament
        fields = ["name", "start_date", "end_date", "rated_on", "speed", "visibility"]
        widgets = {"start_date": DAY, "end_date": DAY}

    def __init__(self, reading: Reading, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        table = self.table = reading.table
        texts = [*(player.name for player in table.players.values()), table.details.name, table.details.place]
        self.fields["encoding"].help_text = encoding_help(reading.encoding, texts) or _("If names look wrong.")
        self.fields["rounds"].widget.attrs["min"] = max(table.rounds_paired, 1)
        if reading.rounds_stated:
            del self.fields["rounds"]
        self.fields["visibility"].required = False

    def settings(self) -> dict[str, Any]:
        """Where no visibility was sent, a tournament that is being replaced keeps its own."""
        given = {field: self.cleaned_data[field] for field in self.Meta.fields}
        return {field: value for field, value in given.items() if value or field != "visibility"}

    def clean_rounds(self) -> int:
        rounds: int = self.cleaned_data["rounds"]
        if rounds < (least := max(self.table.rounds_paired, 1)):
            raise forms.ValidationError(_("The file has reached round %(round)d.") % {"round": least})
        return rounds

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])

    def clean(self) -> None:
        if not self.errors:
            try:
                check_settings(Tournament(**self.settings()))
            except BadSetting as bad:
                self.add_error(bad.field, str(bad))
