"""Adding players from a spreadsheet, by way of a preview."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from html import escape
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from players.actions.matching import Match, Verdict, match_players
from players.formats.entry_list import EntryList, find_columns, read_entry_list
from players.formats.sheets import MAX_BYTES, read_sheet
from players.rules.people import Described
from players.shared.files.text import CHOOSABLE_ENCODINGS
from players.shared.previews import Choices, Upload, posted_file
from players.shared.refusals import Refused
from players.shared.tables import Cell, LeanTable, Markup, Name, Named, Number, Text
from tournaments.actions.entries import add_entries, already_entered, kept_ratings
from tournaments.forms.entry_lists import posted_columns, reading_form
from tournaments.models import Role, Tournament
from tournaments.rules.crosstable import Outcome
from tournaments.views.staff import StaffRequest, staff_page

NOTES_SHOWN = 12


class PreviewTable(LeanTable):
    line = Number(_("Line"), css="tight")
    name = Name(_("Name"))
    rating = Number(_("Rating"))
    federation = Text(_("Fed"), css="wide", title=_("Federation"))
    club = Text(_("Club"), css="wide")
    born = Text(_("Born"), css="wide c")
    sex = Text(_("Sex"), css="wide")
    fide_id = Number(_("FIDE ID"), css="wide")
    who = Markup(_("On this site"), css="who")
    skip = Markup(_("Leave out"), css="skip-line")


@staff_page(Role.ARBITER)
def import_entries(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    context: dict[str, Any] = {"tournament": tournament, "on_entries": True, "text": request.POST.get("text", "")}
    if request.method == "POST":
        try:
            upload = posted_file(request, MAX_BYTES) or Upload("", context["text"].encode(errors="replace"))
            if not upload.name and not upload.data.strip():
                raise Refused(_("Choose a file, or paste some cells."))
            return _preview(request, tournament, upload, context)
        except Refused as refusal:
            context["refusal"] = refusal
    return render(request, "tournaments/entry_lists/choose.html", context)


def _preview(request: StaffRequest, tournament: Tournament, upload: Upload, context: dict[str, Any]) -> HttpResponse:
    posted = request.POST
    encoding = posted.get("encoding") if upload.name else "utf_8"
    try:
        sheet = read_sheet(upload.data, encoding if encoding in CHOOSABLE_ENCODINGS else None, posted.get("sheet", ""))
    except Refused as refusal:
        if "carried" not in posted:
            raise
        # The choice of encoding or sheet is at fault, so the preview goes back to how it began.
        sheet, context["refusal"] = read_sheet(upload.data), refusal
    columns = posted_columns(posted, sheet)
    if columns is None:
        columns = find_columns(sheet, tournament.speed, tournament.rated_on == "fide")
    skipped = set(posted.getlist("skip"))
    left_out = {row.line for row in sheet.rows if str(row.line) in skipped}
    found = read_entry_list(sheet, columns, left_out)

    wanted = [person for person in found.people if person.line not in left_out]
    choices = Choices(_matches(tournament, wanted, request.user), posted)
    entered = {wanted[position].line for position in already_entered(tournament, wanted, choices.players)}
    adding = [(one, player) for one, player in zip(wanted, choices.players, strict=True) if one.line not in entered]
    # What is stored must be what was shown: after another choice of columns, the preview comes first.
    shown = repr((sheet.encoding, sheet.name, sorted((column.value, place) for column, place in columns.items())))
    if "add" in posted and posted.get("shown") != shown:
        context["reread"] = True
    elif "add" in posted and not found.mistakes:
        try:
            choices.checked()
            missed = Outcome.HALF_BYE if posted.get("half_points") else Outcome.ZERO_BYE
            add_entries(tournament, request.user, [one for one, _p in adding], [p for _one, p in adding], missed)
        except Refused as refusal:
            context["refusal"] = refusal
        else:
            messages.success(request, ngettext("Added %d player.", "Added %d players.", len(adding)) % len(adding))
            return redirect("entries", tournament.slug)
    context |= {
        "upload": upload,
        "form": reading_form(sheet, columns, pasted=not upload.name),
        "shown": shown,
        "found": found,
        "notes_shown": f":{NOTES_SHOWN}",
        "choices": choices,
        "entered": len(entered),
        "adding": len(adding),
        "table": PreviewTable(list(_rows(tournament, found, choices, entered, left_out))),
    }
    return render(request, "tournaments/entry_lists/preview.html", context)


def _matches(tournament: Tournament, people: list[Described], user: User) -> list[Match]:
    """There is nothing to ask about those who are entered already, as when a list that has grown is read again."""
    matches = match_players(people, user)
    entered = already_entered(tournament, people, [match.sure_player for match in matches])
    for position, entry in entered.items():
        if record := next((one for one in matches[position].candidates if one.pk == entry.player_id), None):
            matches[position] = Match(people[position], Verdict.SURE, record)
    return matches


def _rows(
    tournament: Tournament, found: EntryList, choices: Choices, entered: Collection[int], left_out: Collection[int]
) -> Iterator[dict[str, Any]]:
    who = {match.person.line: cell.html for match, cell in zip(choices.matches, choices.cells(), strict=True)}
    named = {person.line: f"{person.name}: " for person in found.people}
    notes: dict[int, str] = defaultdict(str)
    for kind, listed in (("down", found.mistakes), ("quiet", found.doubts)):
        for note in listed:
            text = note.text.removeprefix(named.get(note.line, ""))
            notes[note.line] += f'<div class="{kind}">{escape(text)}</div>'
    on_list = kept_ratings(tournament, choices.players)
    for match, player in zip(choices.matches, choices.players, strict=True):
        if player and (rating := on_list.get(player.pk)) and rating != match.person.rating:
            notes[match.person.line] += (
                f'<div class="quiet">{escape(_("Starts from this site’s rating, %d.") % rating)}</div>'
            )
    leave_out, is_entered = str(_("Leave out line %d")), f"<div>{escape(str(_('Already entered')))}</div>"
    for person in found.people:
        line = person.line
        tick = f'id="skip-{line}" name="skip" value="{line}" aria-label="{escape(leave_out % line)}"'
        yield {
            "attributes": f'id="line-{line}"',
            "line": line,
            "name": Named(person.name, title=person.title),
            "rating": person.rating or None,
            "federation": person.federation,
            "club": person.club,
            "born": person.birth_date or person.birth_year or None,
            "sex": person.sex,
            "fide_id": person.fide_id or None,
            "who": Cell("", who.get(line, "") + is_entered * (line in entered) + notes.get(line, "")),
            "skip": Cell("", f'<input type="checkbox" {tick}{" checked" * (line in left_out)}>'),
        }
