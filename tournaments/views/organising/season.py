"""Ending a season, and setting up the next one like it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players.shared.access import may_organise
from tournaments.actions.copying import copy_tournament
from tournaments.actions.season import end_season
from tournaments.forms.season import CopyForm
from tournaments.models import Role, Tournament
from tournaments.views.staff import StaffRequest, refusals_on, staff_page


@staff_page(Role.ARBITER)
@require_POST
def end(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    end_season(tournament, request.user, request.confirmed)
    return redirect("desk", tournament.slug)


@staff_page(Role.OWNER)
def copy(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if not may_organise(request.user):
        raise PermissionDenied
    form = CopyForm(tournament, request.POST if request.method == "POST" else None)
    if form.is_valid():
        sent = form.cleaned_data
        with refusals_on(form):
            made = copy_tournament(tournament, request.user, sent["name"], sent["day"], players=sent["players"])
            messages.success(request, _("This is the copy. Check its players and settings."))
            return redirect("entries", made.slug)
    return render(request, "tournaments/organising/copy.html", {"tournament": tournament, "form": form})
