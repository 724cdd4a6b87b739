"""A round remembers digests of what it was paired from. In 0.1.0 they were of repr(); now they are of JSON."""

import json
from hashlib import blake2b
from typing import Any

from django.db import migrations

COLOURS_IN_0_1_0 = {"'w'": "<Colour.WHITE: 'w'>", "'b'": "<Colour.BLACK: 'b'>"}


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def renewed(stored: str, value: object) -> str:
    """A digest that no longer fits the data stays as it is, so that an outdated draft is still known as such."""
    text = repr(value)
    for letter, colour in COLOURS_IN_0_1_0.items():
        text = text.replace(letter, colour)
    return digest(json.dumps(value)) if stored == digest(text) else stored


def renew_digests(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("tournaments", model).objects.using(editor.connection.alias)

    for round_ in rows("Round").all():
        basis = round_.basis
        basis.pop("rules", None)
        if "results" in basis:
            seats = rows("Seat").filter(round__tournament=round_.tournament_id, round__number__lt=round_.number)
            turns = sorted(
                (entry, number - 1, opponent or 0, colour or None, outcome.replace("?", "="))
                for entry, number, opponent, colour, outcome in seats.exclude(outcome="Z").values_list(
                    "entry", "round__number", "opponent", "colour", "outcome"
                )
            )
            adjustments: dict[int, tuple[tuple[int, int], ...]] = {}
            given = rows("Adjustment").filter(entry__tournament=round_.tournament_id, round_number__lt=round_.number)
            for each in given.order_by("round_number", "id"):
                adjustments[each.entry_id] = (*adjustments.get(each.entry_id, ()), (each.round_number, each.points))
            basis["results"] = renewed(basis["results"], (turns, sorted(adjustments.items())))
        if "pairing" in basis:
            seats = rows("Seat").filter(round=round_)
            pairs = sorted(seats.filter(colour="w").values_list("entry", "opponent"))
            byes = sorted(seats.filter(outcome="U").values_list("entry", flat=True))
            basis["pairing"] = renewed(basis["pairing"], (pairs, byes))
        round_.save(update_fields=["basis"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_format_options")]
    operations = [migrations.RunPython(renew_digests)]
