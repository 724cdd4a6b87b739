"""The pages on which the players of one match report its games, without signing in."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from players.formats.facts import whole_number
from players.shared.refusals import Refused
from tournaments.actions.reporting import may_enter, report_results
from tournaments.actions.results import Reporter
from tournaments.models import Game, LogLine, Match
from tournaments.models.reading import read_only
from tournaments.models.report_codes import match_with_code
from tournaments.rules.crosstable import Result


class ShownGame(NamedTuple):
    game: Game
    reported: list[Result]
    takes_reports: bool


@never_cache
def enter_code(request: HttpRequest, code: str = "") -> HttpResponse:
    """The code is in the address after a scan, and in the query when it is typed."""
    code = code or request.GET.get("code", "")
    match = match_with_code(code)
    if match is None:
        context = {"typed": code[:40], "wrong": bool(code)}
        return unlisted_page(request, "code", context, status=404 if code else 200)
    return match_page(request, match, Reporter(by=LogLine.Source.CODE))


def match_page(request: HttpRequest, match: Match, reporter: Reporter, **context: Any) -> HttpResponse:
    if request.method == "POST":
        try:
            report_results(match, _sent(request), reporter)
        except Refused as refusal:
            context["refusal"] = refusal
        else:
            query = request.GET.copy()
            query["sent"] = "yes"
            return redirect(f"{request.path}?{query.urlencode()}")
    tournament = match.round.tournament
    with read_only():
        games = []
        for game in match.games.in_order().select_related("white", "black", "round").prefetch_related("reports"):
            reported = [Result(report.result) for report in game.reports.all()]
            games.append(ShownGame(game, reported, bool(reported) or may_enter(tournament, game, reporter)))
    context |= {
        "tournament": tournament,
        "match": match,
        "games": games,
        "sent": "sent" in request.GET and "refusal" not in context,
        "unreported": any(each.takes_reports and not each.reported for each in games),
    }
    return unlisted_page(request, "match", context)


def _sent(request: HttpRequest) -> dict[int, Result]:
    chosen = {name.removeprefix("game-"): value for name, value in request.POST.items() if name.startswith("game-")}
    return {whole_number(game) or 0: Result(value) for game, value in chosen.items() if value in list(Result)}


def unlisted_page(request: HttpRequest, name: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    response = render(request, f"tournaments/reporting/{name}.html", context, status=status)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
