"""A team match's page for arbiters, and the steps that concern all of a round's matches."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players.shared.refusals import Refused
from tournaments.actions import rounds
from tournaments.actions.knockout.rulings import name_winner, take_back_ruling
from tournaments.actions.teams import matches
from tournaments.actions.teams.line_ups import release_line_ups, set_line_up, swap_board_colours
from tournaments.forms.rounds import checked
from tournaments.forms.teams import MatchForm
from tournaments.models import Role, Tournament
from tournaments.models.line_ups import RoundLineUps
from tournaments.rules.recorded_result import PLAYED_RESULTS
from tournaments.views.rounds.frame import round_context
from tournaments.views.staff import StaffRequest, staff_page
from tournaments.views.team_staff.line_ups import decisions, line_up_form, match_facts


@staff_page(Role.ARBITER)
def match_page(request: StaffRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    if not tournament.for_teams:
        return redirect("manage-round", tournament.slug, number)
    if request.method == "POST":
        return _change(request, tournament, number, checked(MatchForm(request.POST)))
    round_ = get_object_or_404(tournament.rounds, number=number, published=True)
    match, line_ups = get_object_or_404(round_.matches, table=board), RoundLineUps(tournament, round_)
    free = set(tournament.entries.filter(no_show=False).values_list("id", flat=True)) - line_ups.team_fielding.keys()
    games = line_ups.games[match.pk]
    context = round_context(request, tournament, number) | match_facts(line_ups, match)
    context |= {
        "round": round_,
        "decided": decisions(tournament, number).get(match.pk),
        "line_ups": [line_up_form(line_ups, team, free) for team in line_ups.home_and_away(match)],
        "played": any(game.result in PLAYED_RESULTS for game in games),
        "open": any(game.recorded.pending for game in games),
    }
    return render(request, "tournaments/team_staff/match.html", context)


def _change(request: StaffRequest, tournament: Tournament, number: int, sent: dict[str, Any]) -> HttpResponse:
    user, match, confirmed = request.user, sent["match"], request.confirmed
    match request.POST.get("do"), sent["team"]:
        case "line-up", [team]:
            set_line_up(tournament, user, match, team, sent["player"], seen=sent["seen"], confirmed=confirmed)
            messages.success(request, _("The line-up is saved."))
        case "release", _teams:
            release_line_ups(tournament, user, matches.find_match(tournament, match).round.number, [match], confirmed)
            return redirect("manage-round", tournament.slug, number)
        case "colours", _teams:
            swap_board_colours(tournament, user, sent["game"] or 0, confirmed)
            return redirect("manage-round", tournament.slug, number)
        case "winner", [team]:
            name_winner(tournament, user, match, team, request.POST.get("reason", ""), confirmed)
        case "no-winner", _teams:
            take_back_ruling(tournament, user, match, confirmed)
        case "day", _teams:
            with transaction.atomic():
                matches.set_match_day(tournament, user, match, sent["day"], confirmed)
                if ("postponed" in request.POST) != ("was_postponed" in request.POST):
                    matches.postpone_match(tournament, user, match, "postponed" in request.POST)
            messages.success(request, _("Saved."))
        case ("forfeit", [_, *_] as absent) | ("reopen", [] as absent):
            matches.forfeit_match(tournament, user, match, absent, confirmed)
        case _:
            raise Refused(_("Tick a team first."))
    return redirect(request.path)


@staff_page(Role.ARBITER)
@require_POST
def release(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    release_line_ups(tournament, request.user, number, confirmed=request.confirmed)
    return redirect("manage-round", tournament.slug, number)


@staff_page(Role.ARBITER)
@require_POST
def publish_schedule(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    rounds.publish_schedule(tournament, request.user, request.confirmed)
    messages.success(request, _("All rounds are published."))
    return redirect("manage-rounds", tournament.slug)
