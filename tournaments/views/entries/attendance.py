"""Check-in, and withdrawing."""

import json

from django.contrib import messages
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
from tournaments.actions.rounds import pair
from tournaments.models import Entry, Role, Tournament
from tournaments.views.entries.adding import mention_draft
from tournaments.views.entries.tables import entry_rows, tags, tick_table
from tournaments.views.outbox import for_outbox, is_unseen, problem, saved, state
from tournaments.views.staff import StaffRequest, back_address, staff_page


@staff_page(Role.ARBITER)
def check_in(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if "all" in request.POST:
        attendance.check_in_all(tournament, request.user)
        if out := tournament.entries.filter(no_show=True).values_list("name", flat=True):
            messages.warning(request, _("Withdrawn or left out, and so not ticked: %s.") % some_names(out))
        return redirect("check-in", tournament.slug)
    if "pair" in request.POST:
        if absent := attendance.leave_out_absent(tournament, request.user, request.confirmed):
            done = ngettext(
                "%d player is left out, and can still be admitted.",
                "%d players are left out, and can still be admitted.",
                absent,
            )
            messages.success(request, done % absent)
        pair(tournament, request.user, 1, confirmed=request.confirmed)
        return redirect("manage-rounds", tournament.slug)

    rows = entry_rows(tournament)
    excused = set(tournament.entries.filter(bye_requests__round_number=1).values_list("id", flat=True))
    for row in rows:
        if row["id"] in excused and not row["no_show"]:
            row["notes"] = tags([_("bye in round 1")])
    present = [row["id"] for row in rows if row["checked_in"]]
    context = {
        "tournament": tournament,
        "on_entries": True,
        "table": tick_table(rows, present),
        "present": len(present),
        "count": len(rows),
    }
    return render(request, "tournaments/entries/check_in.html", context)


@staff_page(Role.ARBITER)
@for_outbox
def ticks(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    """Takes one tick, or tells who is present, whoever ticked them."""
    if request.method == "POST":
        return _tick(request, tournament)
    entries = list(tournament.entries.order_by().values_list("id", "checked_in"))
    present = [pk for pk, checked_in in entries if checked_in]
    return JsonResponse({"present": present, "count": len(entries), "revision": tournament.revision})


def _tick(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    present = request.POST.get("present") == "true"
    with changing(tournament):
        entry = posted_entry(tournament, request.POST.get("entry", ""))
        stored, wanted = json.dumps(entry.checked_in), json.dumps(present)
        if is_unseen(request, stored, wanted):
            text = _("%(name)s is now ticked.") if entry.checked_in else _("%(name)s is no longer ticked.")
            return problem("conflict", text % {"name": entry}, stored=state(stored))
        attendance.check_in(tournament, request.user, entry, present, request.confirmed)
    return saved(tournament, state(wanted), stored)


def posted_entry(tournament: Tournament, pk: str) -> Entry:
    entry = tournament.entries.filter(pk=whole_number(pk) or 0).first()
    if entry is None:
        raise Refused(_("That player is no longer in this tournament."))
    return entry


@staff_page(Role.ARBITER)
@require_POST
def withdraw(request: StaffRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    from_round = whole_number(request.POST.get("from_round", "")) or 0
    attendance.withdraw(tournament, request.user, entry, request.confirmed, from_round)
    if from_round > tournament.progress.round + 1:
        messages.success(request, _("%(name)s leaves after round %(last)d.") % {"name": entry, "last": from_round - 1})
    else:
        messages.success(request, _("%(name)s is withdrawn.") % {"name": entry})
        mention_draft(request, tournament)
    return redirect(back_address(request, tournament.slug))
