"""Importing a tournament from a file, by way of a preview."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from players.actions.choices import Choices
from players.shared.access import UserRequest, organiser_page
from players.shared.files.text import CHOOSABLE_ENCODINGS
from players.shared.previews import Upload, posted_file, who_cells
from players.shared.refusals import Refused
from players.shared.tables import LeanTable, Markup, Name, Named, Number, Text
from tournaments.actions.matching import match_file
from tournaments.actions.twins import find_twins
from tournaments.actions.uploading import (
    for_list,
    import_tournament,
    may_replace,
    proposed_settings,
    warnings_on_import,
)
from tournaments.formats.files import MAX_BYTES, read_tournament
from tournaments.formats.reading import Reading
from tournaments.formats.warnings import split_repeats
from tournaments.forms.importing import ImportForm
from tournaments.models.staff import may_mention
from tournaments.rules.crosstable import Crosstable, points_text
from tournaments.rules.rating import table_strength
from tournaments.tables import Score


class PreviewTable(LeanTable):
    number = Number(_("No."), title=_("Pairing number"), css="tight quiet")
    name = Name(_("Name"))
    rating = Number(_("Rating"))
    federation = Text(_("Fed."), title=_("Federation"), css="wide")
    born = Number(_("Born"), css="wide")
    fide_id = Number(_("FIDE ID"), css="wide")
    points = Score(_("Pts"), title=_("Points"), css="strong")
    who = Markup(_("On this site"), css="who")


@organiser_page
def import_file(request: UserRequest) -> HttpResponse:
    context: dict[str, Any] = {"megabytes": MAX_BYTES >> 20, "encodings": CHOOSABLE_ENCODINGS}
    if request.method == "POST":
        try:
            if upload := posted_file(request, MAX_BYTES):
                return _preview(request, upload)
            context["refusal"] = _("Choose a file.")
        except Refused as refusal:
            context["refusal"] = refusal
    return render(request, "tournaments/files/choose.html", context)


def _preview(request: UserRequest, upload: Upload) -> HttpResponse:
    posted = request.POST
    reading, refusal = _read(upload, posted.get("encoding", ""), posted.get("read_as", ""))
    table = reading.table
    twin = next((twin for twin in find_twins(table) if not twin.tournament.deleted_at), None)
    replaceable = twin is not None and may_replace(request.user, twin.tournament)

    proposed = proposed_settings(reading, upload.name) | {"encoding": reading.encoding}
    if twin and replaceable:
        proposed |= {field: getattr(twin.tournament, field) for field in ("rated_on", "speed", "visibility")}
    # What is stored must be what was shown: after another choice of encoding, the preview comes first.
    as_shown = posted.get("read_as") == reading.encoding and not refusal
    typed = {field: posted[field] for field in ImportForm.Meta.fields[1:] if field in posted}
    form = ImportForm(posted) if as_shown else ImportForm(initial=proposed | typed)

    choices = Choices(match_file(table, request.user, twin.tournament if twin and replaceable else None), posted)
    if "store" in posted and form.is_valid():
        try:
            replace = posted["store"] == "replace"
            rated = for_list(reading, form.cleaned_data["rated_on"])
            tournament = import_tournament(rated, request.user, choices.checked(), replace, **form.settings())
        except Refused as refused:
            refusal = refused
        else:
            messages.success(request, _("The tournament is imported."))
            return redirect("desk", tournament.slug)

    warnings, repeats = split_repeats(warnings_on_import(reading), 2)
    context = {
        "upload": upload,
        "reading": reading,
        "system": table.format.label,
        "scoring": "–".join(map(points_text, table.scoring[:3])),
        "games": sum(bool(turn.opponent) for player in table.players.values() for turn in player.turns) // 2,
        "strength": table_strength(table),
        "warnings": warnings,
        "repeats": list(map(str, repeats)),
        "twin": twin,
        "twin_shown": twin and may_mention(request.user, twin.tournament),
        "replaceable": replaceable,
        "refusal": refusal,
        "form": form,
        "choices": choices,
        "table": PreviewTable(list(_rows(table, choices))),
    }
    return render(request, "tournaments/files/preview.html", context)


def _read(upload: Upload, chosen: str, before: str) -> tuple[Reading, Refused | None]:
    """If the encoding just chosen does not work, the preview stays as it was and says so."""
    try:
        return read_tournament(upload.data, chosen if chosen in CHOOSABLE_ENCODINGS else None), None
    except Refused as refusal:
        if before not in CHOOSABLE_ENCODINGS:
            raise
        return read_tournament(upload.data, before), refusal


def _rows(table: Crosstable, choices: Choices) -> Iterator[dict[str, Any]]:
    scores = table.scores()
    for player, who in zip(table.players.values(), who_cells(choices), strict=True):
        yield {
            "number": player.number,
            "name": Named(player.name, title=player.title),
            "rating": player.rating or None,
            "federation": player.federation,
            "born": player.birth_year or None,
            "fide_id": player.fide_id or None,
            "points": scores[player.number],
            "who": who,
        }
