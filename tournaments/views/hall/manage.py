"""The organiser's side of the hall: announcement, round times and poster."""

import segno
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.actions.hall import announce, set_round_times
from tournaments.actions.season import repeat_weekly
from tournaments.forms.hall import AnnouncementForm, RoundTimesForm
from tournaments.forms.season import WeeklyForm
from tournaments.models import Role, Tournament
from tournaments.views.addresses import address_for_phones
from tournaments.views.language import in_site_language
from tournaments.views.staff import StaffRequest, staff_page


@staff_page(Role.ARBITER)
def manage_hall(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    announcement = AnnouncementForm(tournament, request.POST if "text" in request.POST else None)
    times = RoundTimesForm(tournament, request.POST if "times" in request.POST else None)
    weekly = WeeklyForm(tournament, request.POST if "weekly-weekday" in request.POST else None)
    if announcement.is_valid():
        text, only_here = announcement.cleaned_data["text"], announcement.cleaned_data.get("sections") == "this"
        announce(tournament, request.user, text, this_section_only=only_here, confirmed=request.confirmed)
        messages.success(request, _("The announcement is up.") if text else _("The announcement is taken down."))
    elif times.is_valid():
        set_round_times(tournament, request.user, times.times, this_section_only="this_section" in request.POST)
        messages.success(request, _("The round times are published."))
    elif weekly.is_valid():
        sent = weekly.cleaned_data
        first, weeks = (sent["first_round"], weekly.first_day(), sent["time"]), 2 if sent["fortnightly"] else 1
        repeat_weekly(tournament, request.user, *first, weeks, request.confirmed)
        messages.success(request, _("The round times are published."))
    else:
        context = {"tournament": tournament, "announcement": announcement, "times": times, "weekly": weekly}
        return render(request, "tournaments/hall/manage.html", context)
    return redirect("manage-hall", tournament.slug)


@staff_page(Role.HELPER)
@in_site_language
def poster(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    context: dict[str, object] = {"tournament": tournament}
    if site := address_for_phones(request):
        page = reverse("event", args=[tournament.event.slug]) if tournament.event else tournament.get_absolute_url()
        context |= {
            "address": site + page,
            "code": segno.make(site + page, error="m").svg_data_uri(light="white", omitsize=True),
        }
    return render(request, "tournaments/hall/poster.html", context)
