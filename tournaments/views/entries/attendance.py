"""Check-in, and withdrawing."""

import json

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from players.formats.facts import whole_number
from players.shared.messages import some_names
from players.shared.refusals import Refused
from tournaments.actions import attendance
from tournaments.actions.change import changing
from tournaments.models import Entry, Role, Tournament
from tournaments.rules.crosstable import MAX_ROUNDS, Outcome
from tournaments.views.club.cash_book import CashBook
from tournaments.views.entries.adding import mention_draft
from tournaments.views.entries.tables import entry_rows, tags, tick_table
from tournaments.views.outbox import for_outbox, is_unseen, problem, saved, state
from tournaments.views.rounds.steps import pair_or_explain
from tournaments.views.staff import StaffRequest, back_address, staff_page


@staff_page(Role.ARBITER)
def check_in(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if "all" in request.POST:
        number = _posted_round(request)
        attendance.check_in_all(tournament, request.user, number)
        gone = tournament.entries.filter(Q(no_show=True) | Q(withdrawn_from__lte=number))
        if out := gone.values_list("name", flat=True):
            messages.warning(request, _("Withdrawn or left out, and so not ticked: %s.") % some_names(out))
        return redirect("check-in", tournament.slug)
    if "pair" in request.POST:
        return _pair_those_present(request, tournament, _posted_round(request))

    rows, number = entry_rows(tournament), tournament.round_to_check_in
    byes = dict(tournament.entries.filter(bye_requests__round_number=number).values_list("id", "bye_requests__outcome"))
    for row in rows:
        if row["id"] in byes and not row["no_show"]:
            named = tournament.structure.bye_names.get(Outcome(byes[row["id"]]))
            row["notes"] = tags([str(named or _("bye in round %d") % number)])
        elif row["no_show"] and number > 1:
            row["notes"] = tags([_("has not played yet")])
    present = list(attendance.arrived(tournament, number).values_list("id", flat=True))
    book = CashBook(tournament)
    book.add_boxes(rows)
    context = {
        "tournament": tournament,
        "book": book,
        "on_entries": True,
        "number": number,
        "table": tick_table(rows, present),
        "present": len(present),
        "count": len(rows),
    }
    return render(request, "tournaments/entries/check_in.html", context)


def _posted_round(request: StaffRequest) -> int:
    """A page that was left open, or a tick that arrives late, must not count for the round after."""
    return whole_number(request.POST.get("round", "")) or 1


def _pair_those_present(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    if number > 1:
        attendance.mark_absent(tournament, request.user, number, request.confirmed)
    elif absent := attendance.leave_out_absent(tournament, request.user, request.confirmed):
        done = ngettext(
            "%d player is left out, and can still be admitted.",
            "%d players are left out, and can still be admitted.",
            absent,
        )
        messages.success(request, done % absent)
    return pair_or_explain(request, tournament, number)


@staff_page(Role.ARBITER)
@for_outbox
def ticks(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    """Takes one tick, or tells who is present, whoever ticked them."""
    if request.method == "POST":
        return _tick(request, tournament)
    number = tournament.round_to_check_in
    present = list(attendance.arrived(tournament, number).order_by().values_list("id", flat=True))
    news = {"round": number, "present": present, "count": tournament.entries.count()}
    return JsonResponse(news | {"revision": tournament.revision})


def _tick(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    present, number = request.POST.get("present") == "true", _posted_round(request)
    with changing(tournament):
        entry = posted_entry(tournament, request.POST.get("entry", ""))
        ticked = attendance.arrived(tournament, min(number, MAX_ROUNDS)).filter(pk=entry.pk).exists()
        stored, wanted = json.dumps(ticked), json.dumps(present)
        if is_unseen(request, stored, wanted):
            text = _("%(name)s is now ticked.") if ticked else _("%(name)s is no longer ticked.")
            return problem("conflict", text % {"name": entry}, stored=state(stored))
        attendance.check_in(tournament, request.user, entry, present, request.confirmed, number)
    return saved(tournament, state(wanted), stored)


def posted_entry(tournament: Tournament, pk: str) -> Entry:
    entry = tournament.competitors.filter(pk=whole_number(pk) or 0).first()
    if entry is None:
        raise Refused(_("That player is no longer in this tournament."))
    return entry


@staff_page(Role.ARBITER)
@require_POST
def withdraw(request: StaffRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(tournament.competitors, pk=entry_id)
    from_round = whole_number(request.POST.get("from_round", "")) or 0
    attendance.withdraw(tournament, request.user, entry, request.confirmed, from_round)
    if from_round > tournament.progress.round + 1:
        messages.success(request, _("%(name)s leaves after round %(last)d.") % {"name": entry, "last": from_round - 1})
    else:
        messages.success(request, _("%(name)s is withdrawn.") % {"name": entry})
        mention_draft(request, tournament)
    return redirect(back_address(request, tournament.slug))
