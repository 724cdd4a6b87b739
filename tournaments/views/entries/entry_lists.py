"""Adding players from a spreadsheet, by way of a preview."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from html import escape
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from players.formats.columns import entry_columns
from players.formats.facts import whole_number
from players.formats.sheets import MAX_BYTES
from players.rules.people import PersonDetails
from players.shared.list_preview import ListPreview, PeopleTable
from players.shared.previews import Upload, posted_file, who_cells
from players.shared.refusals import Refused
from players.shared.tables import Number, Text
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.entries import already_entered, id_is_taken
from tournaments.actions.entry_lists import Comparison, Difference, Entered, enter_list
from tournaments.actions.teams.roster_lists import enter_rosters
from tournaments.formats.rosters import BOARD, RosterLine, read_rosters, team_key, with_team_columns
from tournaments.models import Entry, Role, Tournament
from tournaments.models.log import in_words
from tournaments.views.entries.adding import mention_check_in, mention_dealt, mention_draft, missed_rounds
from tournaments.views.staff import StaffRequest, staff_page


class PreviewTable(PeopleTable):
    rating = Number(gettext_lazy("Rating"))


class RosterTable(PeopleTable):
    team = Text(gettext_lazy("Team"))
    board = Text(gettext_lazy("Board"), css="wide c")
    rating = Number(gettext_lazy("Rating"), css="wide")


@staff_page(Role.ARBITER)
def import_entries(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    context: dict[str, Any] = {"tournament": tournament, "on_entries": True, "text": request.POST.get("text", "")}
    if request.method == "POST":
        try:
            upload = posted_file(request, MAX_BYTES) or Upload("", context["text"].encode(errors="replace"))
            if not upload.name and not upload.data.strip():
                raise Refused(_("Choose a file, or paste some cells."))
            return _preview(request, tournament, upload, context)
        except NeedsConfirmation:
            raise
        except Refused as refusal:
            context["refusal"] = refusal
    return render(request, "tournaments/entry_lists/choose.html", context)


def _preview(request: StaffRequest, tournament: Tournament, upload: Upload, context: dict[str, Any]) -> HttpResponse:
    columns = entry_columns(tournament.speed, tournament.rated_on == "fide")
    team = None  # for whose roster the whole list is meant
    if tournament.for_teams:
        team = tournament.competitors.filter(pk=whole_number(request.GET.get("team", "")) or 0).first()
        columns = (*columns, BOARD) if team else with_team_columns(columns)
    typed = "typed" in request.GET and not upload.name
    preview = ListPreview(upload, request.POST, columns, typed=typed)
    updates = set(preview.answers.getlist("update"))
    lines = {}
    if tournament.for_teams:
        lines = read_rosters(preview.sheet, preview.places, preview.found, preview.people, team.name if team else "")
    # Names typed for a roster are mostly those of known members, as are those typed on the Players page.
    compare = partial(
        Comparison, tournament, request.user, preview.people, preview.answers, asking=bool(typed and team)
    )
    if "add" in request.POST and preview.ready and not (team and compare().choices.unanswered):
        said = preview.answers, updates, missed_rounds(request), request.confirmed
        try:
            if tournament.for_teams:
                done = enter_rosters(tournament, request.user, preview.people, lines, *said)
            else:
                done = enter_list(tournament, request.user, preview.people, *said)
        except NeedsConfirmation:
            raise
        except Refused as refusal:
            preview.refusal = refusal
        else:
            _report(request, tournament, done)
            if team:
                return redirect("manage-team", tournament.slug, team.pk)
            return redirect("manage-teams" if tournament.for_teams else "entries", tournament.slug)
    compared = compare()
    offered = {difference.key for difference in compared.differences.values()}
    updates = offered if "update_all" in request.POST else updates & offered
    context |= {
        "preview": preview,
        "choices": compared.choices,
        "adding": len(compared.choices.arriving) + len(compared.choices.unanswered),
        "differing": len(offered),
        "updating": len(updates),
        "rosters": _rosters(tournament, lines),
        "table": (RosterTable if tournament.for_teams else PreviewTable)(list(preview.rows(_who(compared, updates)))),
    }
    return render(request, "tournaments/entry_lists/preview.html", context)


def _rosters(tournament: Tournament, lines: Mapping[int, RosterLine]) -> list[tuple[str, int, bool]]:
    """Each team of the list, with the number of its lines and whether it is new among teams that are entered."""
    if not lines:
        return []
    entered = {team_key(name): name for name in tournament.competitors.values_list("name", flat=True)}
    names = {team_key(line.team): line.team for line in reversed(list(lines.values()))} | entered
    sizes = Counter(team_key(line.team) for line in lines.values())
    return [(names[key], size, bool(entered) and key not in entered) for key, size in sizes.items()]


def _report(request: StaffRequest, tournament: Tournament, done: Entered) -> None:
    if added := len(done.added):
        messages.success(request, ngettext("Added %d player.", "Added %d players.", added) % added)
        mention_check_in(request, tournament)
        mention_draft(request, tournament)
    mention_dealt(request, done.dealt)
    if done.updated:
        messages.success(request, ngettext("Updated %d entry.", "Updated %d entries.", done.updated) % done.updated)
    if left := done.left_differing:
        kept = ngettext(
            "%d entry differs from the list, and stays as it was.",
            "%d entries differ from the list, and stay as they were.",
            left,
        )
        messages.warning(request, kept % left)
    elif not (added or done.updated or done.dealt) and not tournament.for_teams:
        messages.warning(request, _("Everyone on the list is already entered."))


def _who(compared: Comparison, updates: set[str]) -> dict[int, str]:
    """By line: who it is, and what follows from that."""
    choices, html = compared.choices, {}
    holders: dict[int, PersonDetails] = {entrant.fide_id: entrant for entrant in compared.entrants.values()}
    arriving = {choice.field for choice in choices.arriving}
    for choice, cell in zip(choices, who_cells(choices), strict=True):
        person, player, notes = choice.match.person, choice.player, list[object]()
        if player and choices.is_entered(choice) and compared.entries[player.pk].no_show:
            notes.append(already_entered(compared.entries[player.pk]))
        if choice.field in arriving:
            if person.fide_id and (holder := holders.setdefault(person.fide_id, person)) is not person:
                notes.append(id_is_taken(person, holder))
            if player and player.name != person.name:
                notes.append(_("Entered under the known name, %s.") % player.name)
            if player and (rating := compared.site_ratings.get(player.pk, person.rating)) != person.rating:
                notes.append(_("Starts from this site’s rating, %d.") % rating)
        html[person.line] = cell.html + "".join(f'<div class="quiet">{escape(str(note))}</div>' for note in notes)
        if difference := compared.differences.get(person.line):
            html[person.line] += _offer(difference, difference.key in updates)
    return html


def _offer(difference: Difference, ticked: bool) -> str:
    entry = difference.entry
    changes = "; ".join(
        f"{getattr(Entry, field).field.verbose_name} {in_words(field, getattr(entry, field))} → {in_words(field, new)}"
        for field, new in difference.changes.items()
    )
    box = f'<input type="checkbox" name="update" id="update-{entry.pk}" value="{difference.key}"{" checked" * ticked}>'
    return f'<label class="tick">{box} <span>{escape(_("Update: %s") % changes)}</span></label>'
