"""A round's page for staff, and the steps from pairing it to taking it back."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.actions import rounds
from tournaments.models import Role, Tournament
from tournaments.rules.pairing import NoLegalPairing
from tournaments.views.rounds.frame import answers, round_context
from tournaments.views.rounds.results import results_page
from tournaments.views.rounds.seating import seating_page
from tournaments.views.staff import StaffRequest, staff_page


@staff_page(Role.HELPER)
@require_safe
def current_round(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    progress = tournament.progress
    number = progress.round + 1 if progress.has_draft and request.role >= Role.ARBITER else tournament.round_to_enter
    return redirect("manage-round", tournament.slug, number or 1)


@staff_page(Role.HELPER)
@require_safe
def round_page(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    if not 1 <= number <= max(tournament.rounds_planned, tournament.progress.round + 1):
        raise Http404
    round_ = tournament.rounds.filter(number=number).first()
    if round_ is None:
        return _unpaired(request, tournament, number)
    return (results_page if round_.published else seating_page)(request, tournament, round_)


@staff_page(Role.ARBITER)
@require_POST
def pair(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    return pair_or_explain(request, tournament, number)


def pair_or_explain(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Leads to the draft, or says why no pairing is legal and offers to pair by hand."""
    try:
        rounds.pair(tournament, request.user, number, by_hand="by_hand" in request.POST, confirmed=request.confirmed)
    except NoLegalPairing as reason:
        return _unpaired(request, tournament, number, no_pairing=str(reason))
    return redirect("manage-round", tournament.slug, number)


@staff_page(Role.ARBITER)
@require_POST
def pair_again(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    rounds.pair_again(tournament, request.user, number, **answers(request))
    messages.success(request, _("Round %d was paired again.") % number)
    return redirect("manage-round", tournament.slug, number)


@staff_page(Role.ARBITER)
@require_POST
def publish(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    rounds.publish(tournament, request.user, number, **answers(request))
    return redirect("manage-round", tournament.slug, number)


@staff_page(Role.ARBITER)
@require_POST
def discard(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    rounds.discard(tournament, request.user, number, **answers(request))
    messages.success(request, _("The draft of round %d was discarded.") % number)
    return redirect("manage-rounds", tournament.slug)


@staff_page(Role.ARBITER)
@require_POST
def take_back(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    rounds.take_back(tournament, request.user, number, **answers(request))
    messages.success(request, _("Round %d was taken back.") % number)
    return redirect("manage-rounds", tournament.slug)


def _unpaired(request: StaffRequest, tournament: Tournament, number: int, **more: Any) -> HttpResponse:
    return render(request, "tournaments/rounds/unpaired.html", round_context(request, tournament, number) | more)
