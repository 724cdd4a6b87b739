"""What the set-up and entry forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class PointsField(forms.DecimalField):
    """Takes 1.5, 1,5 and 1½."""

    widget = forms.TextInput({"size": 5})

    def __init__(self, **options: Any) -> None:
        cause = _("Write points like 1, ½ or 0.5, with one decimal at most.")
        messages = dict.fromkeys(("invalid", "max_decimal_places"), cause)
        super().__init__(min_value=-99, max_value=99, decimal_places=1, error_messages=messages, **options)

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = value.replace(",", ".").replace("½", ".5").replace("−", "-").replace(" ", "")
        return super().to_python(value)


class ChangesForm(forms.Form):
    """Yields only what the user changed, so that a page left open does not undo what someone else has saved."""

    def remember_initial(self) -> None:
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
