"""An organiser's tournaments: the list, a new one, its desk, its settings and its deletion."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players.shared.access import UserRequest, may_organise, organiser_page, signed_in_page
from players.shared.refusals import Refused
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.creating import create_tournament
from tournaments.actions.deleting import delete_tournament, restore_tournament
from tournaments.actions.fide_mode import leave_fide_mode
from tournaments.actions.settings import change_settings
from tournaments.forms.settings import NewTournamentForm, SettingsForm
from tournaments.models import Role, Staff, Tournament
from tournaments.models.fide_terms import is_rated_monthly
from tournaments.models.rating_checks import rating_differences
from tournaments.models.result_report import open_reports
from tournaments.models.staff import role_of
from tournaments.models.tournament import with_progress
from tournaments.views.staff import StaffRequest, staff_page


@signed_in_page
def my_tournaments(request: UserRequest) -> HttpResponse:
    """An administrator may work on every tournament, and so sees them all."""
    user = request.user
    owned = Q(pk__isnull=False) if user.is_superuser else Q(owner=user)
    roles = Staff.objects.filter(user=user)
    invited = Q(pk__in=roles.values("tournament")) | Q(event__in=roles.values("tournament__event"))
    mine = Tournament.objects.visible().filter(owned | invited).order_by("-end_date", "-id")
    page = Paginator(mine, 40).get_page(request.GET.get("page"))
    tournaments = with_progress(page)
    deleted = Tournament.objects.filter(owned).exclude(deleted_at=None).order_by("-deleted_at")
    context = {"page": page, "tournaments": tournaments, "deleted": deleted, "may_organise": may_organise(user)}
    return render(request, "tournaments/organising/mine.html", context)


@organiser_page
def new_tournament(request: UserRequest) -> HttpResponse:
    form = NewTournamentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            tournament = create_tournament(request.user, reuse=True, **form.settings())
            return redirect("manage-teams" if tournament.for_teams else "entries", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    return render(request, "tournaments/organising/new.html", {"form": form})


@staff_page(Role.HELPER)
def desk(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    context = {
        "tournament": tournament,
        "withdrawn": tournament.competitors.filter(withdrawn_from__lte=tournament.progress.round + 1).count(),
        "missing": sum(tournament.progress.missing.values()) + tournament.progress.outstanding,
        "reports": open_reports(tournament),
        "rated_monthly": is_rated_monthly(tournament),
    }
    if request.role >= Role.ARBITER and not tournament.progress.finished:
        context["ratings_to_check"] = sum(not each.declined for each in rating_differences(tournament))
    return render(request, "tournaments/organising/desk.html", context)


@staff_page(Role.ARBITER)
def settings(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    form = SettingsForm(tournament, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            change_settings(tournament, request.user, request.confirmed, **form.settings())
        except NeedsConfirmation:
            raise
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, _("The settings are saved."))
            return redirect("settings", tournament.slug)
    return render(request, "tournaments/organising/settings.html", {"tournament": tournament, "form": form})


@staff_page(Role.ARBITER)
@require_POST
def leave_mode(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    leave_fide_mode(tournament, request.user, request.confirmed)
    return redirect("settings", tournament.slug)


@staff_page(Role.OWNER)
@require_POST
def delete(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    delete_tournament(tournament, request.user, request.confirmed)
    messages.success(request, _("%(name)s is deleted. You can restore it below.") % {"name": tournament})
    return redirect("my-tournaments")


@signed_in_page
def restore(request: UserRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    if role_of(request.user, tournament) is not Role.OWNER:
        raise PermissionDenied
    if request.method != "POST":
        return redirect("my-tournaments")
    restore_tournament(tournament, request.user)
    messages.success(request, _("%(name)s is restored.") % {"name": tournament})
    return redirect("desk", slug)
