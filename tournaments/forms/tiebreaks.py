"""The forms of the tie-break page."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.rules.people import MAX_RATING, MIN_RATING
from tournaments.rules.crosstable import MAX_PLAYERS


class UnratedForm(forms.Form):
    unrated_rating = forms.IntegerField(
        label=_("Unrated players count as"),
        help_text=_("Left empty, the tie-breaks by rating drop out as soon as one player is unrated (article 10)."),
        min_value=MIN_RATING,
        max_value=MAX_RATING,
        required=False,
    )


class PlayOffForm(forms.Form):
    """A place for each entry of one tie. Those left empty share the last place."""

    def __init__(self, data: Any, entry_ids: Sequence[int]) -> None:
        super().__init__(data)
        for entry_id in entry_ids:
            self.fields[f"place-{entry_id}"] = forms.IntegerField(min_value=1, max_value=MAX_PLAYERS, required=False)

    def order(self) -> dict[int, int]:
        return {int(name.removeprefix("place-")): place or MAX_PLAYERS + 1 for name, place in self.cleaned_data.items()}
