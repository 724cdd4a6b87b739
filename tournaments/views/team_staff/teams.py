"""The list of teams, and one team's page."""

from collections import Counter
from typing import Any

import segno
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from players.formats.facts import whole_number
from players.rules.names import sort_key
from tournaments.actions.change import changing
from tournaments.actions.teams import rosters
from tournaments.forms.teams import TeamForm
from tournaments.models import Entry, Role, RosterPlace, Tournament
from tournaments.views.addresses import address_for_phones, link_to_share
from tournaments.views.entries.adding import mention_draft, missed_rounds
from tournaments.views.entries.entry import competitor_page
from tournaments.views.staff import StaffRequest, refusals_on, staff_page


@staff_page(Role.ARBITER)
def teams(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.for_teams:
        return redirect("entries", tournament.slug)
    form = TeamForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            [team] = rosters.add_teams(
                tournament, request.user, [form.details()], missed_rounds(request), request.confirmed
            )
            messages.success(request, _("Added %(name)s. Now give it its players.") % {"name": team})
            mention_draft(request, tournament)
            return redirect("manage-team", tournament.slug, team.pk)
    sizes = Counter(RosterPlace.objects.filter(entry__tournament=tournament).values_list("team", flat=True))
    entered = tournament.competitors.select_related("team").order_by("no_show", "number", "id")
    progress = tournament.progress
    context = {
        "tournament": tournament,
        "on_entries": True,
        "form": form,
        "teams": [(team, sizes[team.pk], team.no_show or team.misses(progress.round + 1)) for team in entered],
        "boards": tournament.match_rules.boards,
        "teamless": progress.players - sizes.total(),
        "closed": progress.finished or (tournament.structure.fixed_field and (progress.round or progress.has_draft)),
    }
    return render(request, "tournaments/team_staff/teams.html", context)


@staff_page(Role.ARBITER)
def team_page(request: StaffRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    if not tournament.for_teams:
        return redirect("entry", tournament.slug, entry_id)
    team = get_object_or_404(tournament.competitors.select_related("team"), pk=entry_id)
    wish, user = request.POST.get("do"), request.user
    initial = {"name": team.name, "club": team.club, "captain": team.team.captain}
    details = TeamForm(request.POST if wish == "details" else None, initial=initial)
    if details.is_valid():
        with refusals_on(details):
            rosters.edit_team(tournament, user, team, details.details())
            messages.success(request, _("Saved."))
            return redirect(request.path)
    elif wish == "remove":
        rosters.remove_team(tournament, user, team, request.confirmed)
        messages.success(request, _("Removed %(name)s.") % {"name": team})
        mention_draft(request, tournament)
        return redirect("manage-teams", tournament.slug)
    elif wish == "link":
        rosters.renew_captains_link(tournament, user, team, request.confirmed)
        messages.success(request, _("The captain has a new link. The old one no longer works."))
        return redirect(request.path)
    elif request.POST.keys() & {"up", "down", "drop", "join"}:
        _change_roster(request, tournament, team)
        return redirect(f"{request.path}#roster")
    context = {"details": details, **_roster(request, tournament, team)}
    return competitor_page(request, tournament, team, "tournaments/team_staff/team.html", context)


def _change_roster(request: StaffRequest, tournament: Tournament, team: Entry) -> None:
    up, down, drop, join = (whole_number(request.POST.get(name, "")) for name in ("up", "down", "drop", "join"))
    with changing(tournament):
        roster = [pk for pk in team.team.roster.values_list("entry", flat=True) if pk != drop]
        if join and join not in roster:
            roster.append(join)
        if (moved := up or down) in roster:
            at = roster.index(moved)
            roster.insert(max(at - 1, 0) if up else at + 1, roster.pop(at))
        rosters.set_rosters(tournament, request.user, {team.pk: roster}, request.confirmed)


def _roster(request: StaffRequest, tournament: Tournament, team: Entry) -> dict[str, Any]:
    link = link_to_share(request, reverse("captain", args=[team.team.captain_key]))
    others = tournament.entries.exclude(roster_place__team=team.pk)
    named = others.values_list("id", "name", "roster_place__team__entry__name")
    return {
        "roster": [place.entry for place in team.team.roster.select_related("entry")],
        "boards": tournament.match_rules.boards,
        "others": sorted(named, key=lambda other: (bool(other[2]), sort_key(other[1]))),
        "link": link,
        "qr_code": segno.make_qr(link).svg_data_uri(scale=4, light="white"),
        "reachable": address_for_phones(request),
    }
