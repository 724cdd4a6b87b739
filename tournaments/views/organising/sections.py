"""An event's sections: the public page over them, and the staff's page for adding one and moving players."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, redirect, render
from django.utils.translation import gettext as _

from players.shared.public import site_page
from tournaments.actions.dealing import deal_everyone
from tournaments.actions.limits import outside_limits, set_limits
from tournaments.actions.sections import add_section, move_entries
from tournaments.forms.entries import MoveForm, SectionForm
from tournaments.forms.groups import LimitsForm
from tournaments.models import Role, Tournament
from tournaments.models.reading import read_only
from tournaments.models.tournament import with_progress
from tournaments.views.audience import check_audience, marked
from tournaments.views.entries.tables import entry_rows, tick_table
from tournaments.views.public import answer_poll
from tournaments.views.staff import StaffRequest, refusals_on, staff_page


@site_page
def event(request: HttpRequest, slug: str) -> HttpResponse:
    with read_only():
        found = get_list_or_404(Tournament.objects.visible().order_by("pk"), event__slug=slug)
        check_audience(request, found[0])  # the sections share their visibility and their staff
        revision = "-".join(str(section.revision) for section in found)
        if unchanged := answer_poll(request, revision):
            return unchanged
        context = {"name": found[0].name, "sections": with_progress(found), "revision": revision}
        response = render(request, "tournaments/organising/event.html", context)
    response["Arpad-Revision"] = revision
    return marked(response, found[0].visibility)


@staff_page(Role.ARBITER)
def sections(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    new = SectionForm(tournament, request.POST if "section" in request.POST else None)
    move = MoveForm(tournament, request.POST if "target" in request.POST else None)
    limits = LimitsForm(request.POST if "limits" in request.POST else None, initial=tournament.limit_conditions)
    if limits.is_valid():
        set_limits(tournament, request.user, limits.group())
        messages.success(request, _("The limits are saved."))
        return redirect("sections", tournament.slug)
    if "deal" in request.POST:
        deal_everyone(tournament, request.user, request.confirmed)
        messages.success(request, _("The players are dealt into the sections."))
        return redirect("sections", tournament.slug)
    if new.is_bound and request.role < Role.OWNER:
        raise PermissionDenied
    with refusals_on(new if new.is_bound else move):
        if new.is_valid():
            added = add_section(tournament, request.user, **new.cleaned_data)
            messages.success(request, _("Added the section %(name)s.") % {"name": added.section})
            return redirect("sections", tournament.slug)
        if move.is_valid():
            move_entries(tournament, request.user, **move.cleaned_data, confirmed=request.confirmed)
            messages.success(request, _("Moved to %(name)s.") % {"name": move.cleaned_data["target"].section})
            return redirect("sections", tournament.slug)
    tournament.refresh_from_db()  # a refused section leaves its event behind in memory
    others = list(tournament.siblings())
    context = {
        "tournament": tournament,
        "on_entries": True,
        "new": new,
        "move": move,
        "form": limits,
        "misfits": outside_limits(tournament.entries.filter(no_show=False), tournament),
        "may_deal": any(section.limit_conditions for section in (tournament, *others)),
        "others": others,
        "sections": with_progress(sorted([tournament, *others], key=lambda section: section.pk)),
    }
    if others and not tournament.progress.round:
        context["table"] = tick_table(entry_rows(tournament), request.POST.getlist("entries"))
    return render(request, "tournaments/entries/sections.html", context)
