"""The forms of the tie-break page."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.rules.people import MAX_RATING, MIN_RATING
from tournaments.forms.fields import ChangesForm
from tournaments.models import Tournament
from tournaments.rules.crosstable import MAX_PLAYERS, MAX_TYPED, TYPED_UNIT, Player


class UnratedForm(forms.Form):
    unrated = forms.ChoiceField(
        label=_("If a player is unrated"),
        choices=[
            ("drop", _("Tie-breaks by rating drop out")),
            ("count", _("They count with a stated rating")),
            ("skip", _("Games against them are left out")),
        ],
        required=False,
    )
    unrated_rating = forms.IntegerField(
        label=_("Unrated players count as"),
        min_value=MIN_RATING,
        max_value=MAX_RATING,
        required=False,
        widget=forms.NumberInput({"data-only-if": "unrated=count"}),
    )

    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        way = "count" if tournament.unrated_rating else "skip" if tournament.unrated_left_out else "drop"
        super().__init__(data, initial={"unrated": way, "unrated_rating": tournament.unrated_rating or None})

    def clean(self) -> None:
        way = self.cleaned_data.get("unrated")
        if way in ("drop", "skip"):
            self.errors.pop("unrated_rating", None)  # The field is hidden, and so would its error be.
            self.cleaned_data["unrated_rating"] = None
        elif way == "count" and self.cleaned_data.get("unrated_rating", 0) is None:
            self.add_error("unrated_rating", _("State the rating."))


class TypedValuesForm(ChangesForm):
    """A field for each competitor, in the order of the standings."""

    def __init__(self, players: Sequence[Player], data: Any = None) -> None:
        super().__init__(data)
        for player in players:
            value = None if player.typed_tiebreak is None else Decimal(player.typed_tiebreak) / TYPED_UNIT
            self.fields[f"value-{player.id}"] = forms.DecimalField(
                label=player.name,
                initial=value,
                max_digits=len(str(MAX_TYPED)),
                decimal_places=2,
                required=False,
                widget=forms.NumberInput({"class": "typed"}),
            )
        self.remember_initial()

    def values(self) -> dict[int, int | None]:
        return {
            int(name.removeprefix("value-")): None if value is None else int(value * TYPED_UNIT)
            for name, value in self.changes().items()
        }


class PlayOffForm(forms.Form):
    """A place for each entry of one tie. Those left empty share the last place."""

    def __init__(self, data: Any, entry_ids: Sequence[int]) -> None:
        super().__init__(data)
        for entry_id in entry_ids:
            self.fields[f"place-{entry_id}"] = forms.IntegerField(min_value=1, max_value=MAX_PLAYERS, required=False)

    def order(self) -> dict[int, int]:
        return {int(name.removeprefix("place-")): place or MAX_PLAYERS + 1 for name, place in self.cleaned_data.items()}
