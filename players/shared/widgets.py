"""Form widgets that all apps use."""

from collections.abc import Mapping
from typing import Any

from django import forms


def is_ticked(query: Mapping[str, Any], name: str) -> bool:
    return name in query and str(query[name]).lower() not in ("0", "false", "no", "off")


class QueryCheckbox(forms.CheckboxInput):
    """For a filter that people also type into an address. Django's checkbox reads ?women=0 as ticked."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return is_ticked(data, name) and bool(data[name])
