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
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.matching import match_file
from tournaments.actions.replacing import may_replace
from tournaments.actions.stored_versions import VersionSearch
from tournaments.actions.uploading import (
    for_list,
    import_tournament,
    likely_rounds,
    proposed_settings,
    warnings_on_import,
)
from tournaments.formats.files import MAX_BYTES, read_tournament
from tournaments.formats.reading import ALL_EVENTS, Reading, SeveralEvents
from tournaments.formats.warnings import split_repeats
from tournaments.forms.importing import ImportForm
from tournaments.models.staff import may_mention
from tournaments.rules.crosstable import Crosstable, points_text
from tournaments.rules.rating import table_strength
from tournaments.tables import Score


class PreviewTable(LeanTable):
    number = Number(_("No."), title=_("Pairing number"), css="tight quiet")
    name = Name(_("Name"))
    team = Text(_("Team"), css="wide")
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
    posted, event = request.POST, request.POST.get("event", "")
    try:
        reading, refusal = _read(upload, posted.get("encoding", ""), posted.get("read_as", ""), event)
    except Refused as refused:
        return _choose_event(request, upload, refused)
    table = reading.table
    stored = VersionSearch(table).live()
    replaced = stored.tournament if stored and may_replace(request.user, stored.tournament) else None

    proposed = proposed_settings(reading, upload.name, replaced) | {"rounds": likely_rounds(reading, replaced)}
    # What is stored must be what was shown: after another choice of encoding, the preview comes first.
    if posted.get("read_as") == reading.encoding and not refusal:
        form = ImportForm(reading, posted)
    else:
        typed = {field: posted[field] for field in ImportForm.base_fields if field in posted}
        if typed.get("name") == posted.get("name_read"):
            typed.pop("name", None)  # It is the file's, which the encoding that was tried before may have garbled.
        form = ImportForm(reading, initial=proposed | typed | {"encoding": reading.encoding})

    choices = Choices(match_file(table, request.user, replaced), posted)
    # The answer to a question stands for the button that led to it.
    store = posted.get("store") or (posted.get("asked_on", "") if "confirmed" in posted else "")
    question, agreed = None, [*posted.getlist("agreed"), *posted.getlist("confirmed")]
    if store and form.is_valid():
        try:
            if (rounds := form.cleaned_data.get("rounds", table.rounds)) != table.rounds:
                reading = read_tournament(upload.data, reading.encoding, event, rounds)
            replace = store == "replace"
            settings = proposed_settings(reading, upload.name, replaced if replace else None) | form.settings()
            rated = for_list(reading, settings["rated_on"])
            tournament = import_tournament(rated, request.user, choices.checked(), replace, agreed, **settings)
        except NeedsConfirmation as asking:
            question = asking
        except Refused as refused:
            refusal = refused
        else:
            messages.success(request, _("The tournament is imported."))
            return redirect("desk", tournament.slug)

    warnings, repeats = split_repeats(warnings_on_import(reading), 2)
    context = {
        "upload": upload,
        "event": event,
        "reading": reading,
        "name_read": proposed["name"],
        "system": table.format.label,
        "scoring": "–".join(map(points_text, table.scoring[:3])),
        "games": sum(len(player.games()) for player in table.players.values()) // 2,
        "strength": table_strength(table),
        "warnings": warnings,
        "repeats": list(map(str, repeats)),
        "stored": stored,
        "stored_shown": stored and may_mention(request.user, stored.tournament),
        "replaceable": replaced is not None,
        "refusal": refusal,
        "question": question,
        "asked_on": store,
        "agreed": agreed,
        "form": form,
        "choices": choices,
        "table": PreviewTable(list(_rows(table, choices)), exclude=() if table.teams else ("team",)),
    }
    return render(request, "tournaments/files/preview.html", context)


def _read(upload: Upload, chosen: str, before: str, event: str) -> tuple[Reading, Refused | None]:
    """If the encoding just chosen does not work, the preview stays as it was and says so."""
    try:
        return read_tournament(upload.data, chosen if chosen in CHOOSABLE_ENCODINGS else None, event), None
    except Refused as refusal:
        if before not in CHOOSABLE_ENCODINGS or isinstance(refusal, SeveralEvents):
            raise
        return read_tournament(upload.data, before, event), refusal


def _choose_event(request: UserRequest, upload: Upload, refusal: Refused) -> HttpResponse:
    """Lists the file's events, also after a fault in the one that was chosen. Any other refusal is raised again."""
    encoding = request.POST.get("encoding", "")
    context: dict[str, Any] = {"upload": upload, "encoding": encoding, "all": ALL_EVENTS}
    if isinstance(refusal, SeveralEvents):
        context["events"] = refusal.events
    elif request.POST.get("event"):
        try:
            _read(upload, encoding, "", "")
        except SeveralEvents as several:
            context |= {"events": several.events, "refusal": refusal}
    if "events" not in context:
        raise refusal
    return render(request, "tournaments/files/events.html", context)


def _rows(table: Crosstable, choices: Choices) -> Iterator[dict[str, Any]]:
    scores, team_of = table.scores(), table.teams.team_of if table.teams else {}
    for player, who in zip(table.players.values(), who_cells(choices), strict=True):
        yield {
            "number": player.number,
            "name": Named(player.name, title=player.title),
            "team": team_of[player.number].name if player.number in team_of else "",
            "rating": player.rating or None,
            "federation": player.federation,
            "born": player.birth_year or None,
            "fide_id": player.fide_id or None,
            "points": scores[player.number],
            "who": who,
        }
