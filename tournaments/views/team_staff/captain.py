"""The page behind a captain's link: one team's line-up and match report, without signing in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from players.formats.facts import whole_number
from players.shared.refusals import Refused
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.reporting import may_enter
from tournaments.actions.results import Reporter
from tournaments.actions.teams import captains
from tournaments.forms.rounds import RESULT_NAMES, checked
from tournaments.forms.teams import MatchForm
from tournaments.models import Game, Round, Team, Tournament
from tournaments.models.line_ups import RoundLineUps
from tournaments.models.reading import read_only
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import FORFEIT_RESULTS
from tournaments.views.team_staff.line_ups import line_up_form, match_facts

REPORTABLE = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS, *FORFEIT_RESULTS)


@never_cache
def captain(request: HttpRequest, key: str) -> HttpResponse:
    teams = Team.objects.filter(entry__tournament__deleted_at=None).select_related("entry__tournament")
    team = get_object_or_404(teams, captain_key=key)
    context: dict[str, Any] = {}
    if request.method == "POST":
        try:
            sent = checked(MatchForm(request.POST))
            context["typed"] = sent["player"]
            done = _store(request, team, sent)
            return redirect(f"{request.path}?round={whole_number(request.GET.get('round', '')) or ''}&done={done}")
        except NeedsConfirmation as question:
            context["question"] = question
        except Refused as refusal:
            context["refusal"] = refusal
    with read_only():
        context |= _shown(request, Tournament.objects.get(pk=team.entry.tournament_id), team, context.get("typed"))
        response = render(request, "tournaments/team_staff/captain.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


def _store(request: HttpRequest, team: Team, sent: dict[str, Any]) -> str:
    if "report" not in request.POST:
        captains.hand_in(team, sent["match"], sent["player"], request.POST.getlist("confirmed"))
        return "line-up"
    results = {
        whole_number(name.removeprefix("game-")) or 0: Result(value)
        for name, value in request.POST.items()
        # What the captain left as it was shown is not sent on, so a page left open undoes nothing.
        if name.startswith("game-") and value in REPORTABLE and value != request.POST.get(f"shown-{name}")
    }
    if not results:
        raise Refused(_("Choose a result first."))
    captains.report(team, sent["match"], results)
    return "report"


def _shown(request: HttpRequest, tournament: Tournament, team: Team, typed: list[int] | None) -> dict[str, Any]:
    """The round that is asked for, or else the team's first match that is still to be played, or else its last."""
    playing = Round.objects.filter(published=True, seats__entry=team.pk, seats__match__isnull=False)
    rounds = {round_.number: round_ for round_ in playing}
    context: dict[str, Any] = {"tournament": tournament, "team": team, "rounds": list(rounds)}
    if not rounds:
        return context
    still_open = (
        Game.objects.of(team.entry).filter(round__published=True).pending().order_by("postponed", "round__number")
    )
    usual = still_open.values_list("round__number", flat=True).first() or max(rounds)
    round_ = rounds.get(whole_number(request.GET.get("round", "")) or 0) or rounds[usual]
    line_ups = RoundLineUps(tournament, round_)
    match, names = line_ups.match_of[team.pk], line_ups.names
    context |= match_facts(line_ups, match) | {"number": round_.number}
    if captains.may_hand_in(line_ups, team.pk):
        context["line_up"] = line_up_form(line_ups, team.pk, typed=typed)
    elif context["waiting"]:
        context["fixed"] = [names.get(player) for player in line_ups.of(team.pk)]
    elif match.released:
        context["results"] = [(result, RESULT_NAMES[result]) for result in REPORTABLE]
        context["boards"] = [
            (
                game,
                names.get(game.white_id or 0),
                names.get(game.black_id or 0),
                may_enter(tournament, game, Reporter(captain_of=team.entry)),
            )
            for game in line_ups.games[match.pk]
        ]
        context["own"] = line_ups.of(team.pk)
        context["may_report"] = any(board[-1] for board in context["boards"])
    return context
