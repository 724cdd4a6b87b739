"""The grid of byes: players by rounds."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from players.formats.facts import whole_number
from players.rules.names import searcher, sort_key
from players.shared.refusals import Refused
from players.shared.tables import Cell, LeanTable, Markup, Name
from tournaments.actions.byes import ARRANGED_BYES, set_bye
from tournaments.actions.change import changing
from tournaments.actions.seating import bye_names
from tournaments.models import ByeRequest, Entry, Role, Seat, Tournament
from tournaments.rules.crosstable import Outcome, points_text
from tournaments.views.entries.attendance import posted_entry
from tournaments.views.entries.tables import entry_links
from tournaments.views.outbox import for_outbox, is_unseen, problem, saved, state
from tournaments.views.staff import StaffRequest, staff_page

ROWS_ON_A_PAGE = 100
NO_BYE = "none"

Byes = Mapping[tuple[int, int], str]


@staff_page(Role.ARBITER)
def byes(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        return _mark(request, tournament)
    given = _byes(tournament)
    names, marks = bye_names(tournament), _marks(tournament)
    context = {
        "tournament": tournament,
        "on_entries": True,
        "table": _grid(request, tournament, given),
        "kinds": [(outcome.value, names[outcome], marks[outcome]) for outcome in ARRANGED_BYES],
    }
    return render(request, "tournaments/entries/byes.html", context)


@for_outbox
def _mark(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    """The request says which bye the cell showed, so that sending it twice does not cancel the new bye."""
    entry_id, round_number, shown = [*request.POST.get("cell", "").split(".", 2), "", ""][:3]
    number, kind = whole_number(round_number) or 0, request.POST.get("kind")
    outcome = Outcome(kind) if kind in ARRANGED_BYES and kind != shown else None
    with changing(tournament):
        entry = posted_entry(tournament, entry_id)
        if number <= tournament.progress.round:
            raise Refused(_("Round %(number)d has been published, so who plays in it stands.") % {"number": number})
        stored = dict(entry.bye_requests.values_list("round_number", "outcome")).get(number, NO_BYE)
        if is_unseen(request, stored, outcome or NO_BYE):
            text = _("%(name)s now has this in round %(number)d: %(bye)s.") % _facts(entry, number, stored)
            return problem("conflict", text, stored=state(stored))
        set_bye(tournament, request.user, entry, number, outcome, request.confirmed)
    message = _("%(name)s, round %(number)d: %(bye)s.") % _facts(entry, number, outcome or NO_BYE)
    if tournament.rounds.filter(number=number).exists():
        message += " " + _("This changes the draft.")
    return saved(tournament, state(outcome or NO_BYE), stored, message=message)


def _facts(entry: Entry, number: int, bye: str) -> dict[str, Any]:
    named = _("No bye") if bye == NO_BYE else bye_names(entry.tournament)[Outcome(bye)]
    return {"name": entry, "number": number, "bye": named}


def _marks(tournament: Tournament) -> dict[str, str]:
    worth, own = (
        tournament.match_rules.competitor_scoring(tournament.scoring).by_outcome(),
        tournament.structure.bye_marks,
    )
    return {bye: own.get(bye) or points_text(worth[bye]) for bye in ARRANGED_BYES}


def _byes(tournament: Tournament) -> Byes:
    """By entry and round: those had in published rounds, and those arranged for later ones."""
    had = Seat.objects.filter(round__tournament=tournament, round__published=True, bye__in=ARRANGED_BYES)
    ahead = ByeRequest.objects.filter(entry__tournament=tournament, round_number__gt=tournament.progress.round)
    rows = [
        *had.values_list("entry", "round__number", "bye"),
        *ahead.values_list("entry", "round_number", "outcome"),
    ]
    return {(entry, number): outcome for entry, number, outcome in rows}


def _matching(request: StaffRequest, tournament: Tournament, given: Byes) -> list[Any]:
    playing = tournament.competitors.filter(no_show=False)
    entries: list[Any] = [*playing.values_list("id", "name", "withdrawn_from", named=True)]
    if "with_byes" in request.GET:
        having = {entry for entry, _number in given}
        entries = [entry for entry in entries if entry.id in having]
    finds = searcher(request.GET.get("q", ""))
    return sorted((entry for entry in entries if finds(entry.name)), key=lambda entry: sort_key(entry.name))


def _cells(tournament: Tournament) -> Callable[[Any, int, str], Cell]:
    published, marks = tournament.progress.round, {"": "", **_marks(tournament)}
    label, gone = _("%(name)s, round %(number)d"), Cell(None, f'<abbr title="{escape(_("withdrawn"))}">–</abbr>')

    def cell(entry: Any, number: int, bye: str) -> Cell:
        if number <= published:
            return Cell(None, marks[bye] or "·")
        if entry.withdrawn_from and entry.withdrawn_from <= number:
            return gone
        name = escape(f"{label % {'name': entry.name, 'number': number}} {marks[bye]}".strip())
        attributes = f'name="cell" value="{entry.id}.{number}.{bye}" aria-label="{name}" data-round="{number}"'
        return Cell(None, f'<button {attributes} aria-pressed="{"true" if bye else "false"}">{marks[bye]}</button>')

    return cell


def _grid(request: StaffRequest, tournament: Tournament, given: Byes) -> LeanTable:
    numbers, cell, link = range(1, tournament.rounds_planned + 1), _cells(tournament), entry_links(tournament)
    rounds = [(f"round{n}", Markup(str(n), title=_("Round %d") % n, css="c")) for n in numbers]
    table = LeanTable(
        [{"entry": entry} for entry in _matching(request, tournament, given)],
        extra_columns=[("player", Name(_("Name"))), *rounds],
        attrs={"class": "byes"},
        empty_text=_("No player matches."),
    )
    table.paginate(per_page=ROWS_ON_A_PAGE)
    table.page = table.paginator.get_page(request.GET.get("page"))
    for row in table.paginated_rows.data:  # only the rows on this page need their cells
        entry = row["entry"]
        row["player"] = link(entry.id, entry.name, "")
        row |= {f"round{number}": cell(entry, number, given.get((entry.id, number), "")) for number in numbers}
    return table
