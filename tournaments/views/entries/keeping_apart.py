"""The page for keeping players apart."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from players.formats.facts import whole_number
from players.shared.refusals import Refused
from tournaments.actions import keeping_apart
from tournaments.actions.fide_mode import forbidden
from tournaments.forms.entries import KeepApartForm
from tournaments.models import Role, Tournament
from tournaments.rules.fide_mode import KEPT_APART_LATE
from tournaments.views.entries.adding import mention_draft
from tournaments.views.entries.tables import entry_rows, tick_table
from tournaments.views.staff import StaffRequest, staff_page


@staff_page(Role.ARBITER)
def keep_apart(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if "lift" in request.POST:
        keeping_apart.lift_rule(tournament, request.user, whole_number(request.POST["lift"]) or 0)
        return _done(request, tournament, _("They may meet again."))
    form = KeepApartForm(tournament, request.POST if request.method == "POST" else None)
    if form.is_valid():
        rule = {name: value for name, value in form.cleaned_data.items() if value is not None}
        try:
            keeping_apart.keep_apart(tournament, request.user, **rule)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return _done(request, tournament, _("They will be kept apart."))
    context = {
        "tournament": tournament,
        "on_entries": True,
        "form": form,
        "too_late": forbidden(KEPT_APART_LATE) if tournament.in_fide_mode and tournament.progress.round else None,
        "rules": tournament.kept_apart.order_by("id"),
        "table": tick_table(entry_rows(tournament, tournament.competitors), request.POST.getlist("entries")),
    }
    return render(request, "tournaments/entries/keep_apart.html", context)


def _done(request: StaffRequest, tournament: Tournament, message: str) -> HttpResponse:
    messages.success(request, message)
    mention_draft(request, tournament)
    return redirect("keep-apart", tournament.slug)
