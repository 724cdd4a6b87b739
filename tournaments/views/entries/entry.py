"""One entry's page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from players.actions.records import may_change
from players.formats.facts import whole_number
from tournaments.actions import entry_details
from tournaments.actions.attendance import bring_back, rounds_to_leave_from
from tournaments.actions.byes import ARRANGED_BYES, bar_from_half_point_byes, set_bye
from tournaments.actions.entries import has_been_paired, remove_entry
from tournaments.actions.expelling import cancel_expulsion, expel
from tournaments.actions.seating import bye_names
from tournaments.forms.entries import AdjustmentForm, CorrectionForm, SeatForm
from tournaments.forms.teams import TeamAdjustmentForm
from tournaments.models import Entry, Role, Tournament
from tournaments.rules.crosstable import POINT, Outcome
from tournaments.views.entries.adding import mention_draft, missed_rounds
from tournaments.views.staff import StaffRequest, refusals_on, staff_page


@staff_page(Role.ARBITER)
def entry(request: StaffRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(Entry.with_teams.select_related("player"), tournament=tournament, pk=entry_id)
    if entry.is_team:
        return redirect("manage-team", tournament.slug, entry_id)
    wish = request.POST.get("do")
    if wish == "remove":
        remove_entry(tournament, request.user, entry, request.confirmed)
        messages.success(request, _("Removed %(name)s.") % {"name": entry})
        mention_draft(request, tournament)
        return redirect("entries", tournament.slug)
    context = {
        "details": CorrectionForm(entry, request.POST if wish == "details" else None),
        "may_change_record": may_change(request.user, entry.player),
    }
    return competitor_page(request, tournament, entry, "tournaments/entries/entry.html", context)


def competitor_page(
    request: StaffRequest, tournament: Tournament, entry: Entry, template: str, context: dict[str, Any]
) -> HttpResponse:
    """What a player's page and a team's share: withdrawal, place, byes and penalties. `context` has the `details`."""
    wish = request.POST.get("do", "")
    data = {wish: request.POST}
    adjustment = TeamAdjustmentForm if entry.is_team else AdjustmentForm
    shown: dict[str, forms.Form] = {
        "details": context["details"],
        "seat": SeatForm(tournament, entry, data.get("seat")),
        "adjust": adjustment(data.get("adjust"), initial={"round_number": tournament.progress.round}),
    }
    if wish in shown and shown[wish].is_valid():
        with refusals_on(shown[wish]):
            _save(request, tournament, entry, shown[wish])
    elif wish and wish not in shown:
        _press(request, tournament, entry, wish)
    if wish and not any(form.errors for form in shown.values()):
        return redirect(request.path)
    return render(request, template, context | shown | _facts(tournament, entry))


@transaction.atomic
def _save(request: StaffRequest, tournament: Tournament, entry: Entry, form: forms.Form) -> None:
    user = request.user
    if isinstance(form, CorrectionForm):
        entry_details.correct_entry(tournament, user, entry, request.confirmed, **form.changes())
        if "registry" in request.POST:
            entry_details.correct_registry(user, entry, form.changed_data)
    elif isinstance(form, SeatForm):
        changes = form.changes()
        if "number" in changes:
            entry_details.set_number(tournament, user, entry, changes["number"], request.confirmed)
        if "fixed_board" in changes:
            entry_details.set_fixed_board(tournament, user, entry, changes["fixed_board"])
            if tournament.round_being_played < tournament.progress.round:
                kept = _("The rounds up to %d are published, and keep their boards.")
                messages.warning(request, kept % tournament.progress.round)
    else:
        given = form.cleaned_data
        points, game_points = (int((given.get(name) or 0) * POINT) for name in ("points", "game_points"))
        entry_details.adjust_points(
            tournament, user, entry, given["round_number"], points, given["reason"], game_points
        )
    messages.success(request, _("Saved."))


def _press(request: StaffRequest, tournament: Tournament, entry: Entry, wish: str) -> None:
    user, number = request.user, whole_number(request.POST.get("which", "")) or 0
    if wish == "return":
        bring_back(tournament, user, entry, missed_rounds(request), request.confirmed)
        messages.success(request, _("%(name)s is playing.") % {"name": entry})
        mention_draft(request, tournament)
    elif wish == "expel":
        expel(tournament, user, entry, request.confirmed)
        mention_draft(request, tournament)
    elif wish == "reinstate":
        cancel_expulsion(tournament, user, entry)
    elif wish in ("bar", "unbar"):
        bar_from_half_point_byes(tournament, user, entry, wish == "bar", request.confirmed)
    elif wish == "cancel":
        entry_details.cancel_adjustment(tournament, user, number)
    elif wish == "bye" and (outcome := request.POST.get("outcome")) in ARRANGED_BYES:
        set_bye(tournament, user, entry, number, Outcome(outcome), request.confirmed)


def _facts(tournament: Tournament, entry: Entry) -> dict[str, Any]:
    published = tournament.progress.round
    had = entry.seats.filter(round__published=True, bye__in=ARRANGED_BYES).order_by("round__number")
    ahead = entry.bye_requests.filter(round_number__gt=published).order_by("round_number")
    return {
        "tournament": tournament,
        "entry": entry,
        "on_entries": True,
        "competes": entry.is_team or not tournament.for_teams,
        "may_leave_from": [n for n in rounds_to_leave_from(tournament, entry) if not entry.misses(n)],
        "gone": entry.misses(published + 1),
        "removable": not has_been_paired(entry),
        "past_byes": ()
        if entry.no_show or not tournament.structure.takes_requests
        else had.values_list("round__number", "bye"),
        "byes_ahead": [(bye.round_number, bye_names(tournament)[Outcome(bye.outcome)]) for bye in ahead],
        "bye_kinds": [(outcome.value, bye_names(tournament)[outcome]) for outcome in ARRANGED_BYES],
        "adjustments": entry.adjustments.order_by("round_number", "id"),
    }
