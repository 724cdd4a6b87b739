"""Result entry: one page for a round, and the requests that its script makes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from players.shared.refusals import Refused
from players.shared.tables import Named
from tournaments.actions.attendance import withdraw
from tournaments.actions.results import Conflict, EarlierRound, enter_result, keep_in
from tournaments.actions.seating import bye_names
from tournaments.forms.rounds import RESULT_NAMES, ForfeitForm, ResultForm, checked
from tournaments.models import Game, Role, Round, Tournament
from tournaments.models.game import ListedGame
from tournaments.models.games import is_earlier, undecided_forfeits
from tournaments.models.line_ups import RoundLineUps
from tournaments.models.result_report import open_reports
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.fide_mode import LATE_RESULT
from tournaments.views.outbox import for_outbox, problem, saved, state
from tournaments.views.rounds.frame import round_context
from tournaments.views.rounds.knockout import game_headings
from tournaments.views.staff import StaffRequest, staff_page
from tournaments.views.team_staff.results import match_headings, match_news, with_teams

# The results that have a key also have a button on every board. The others are in its menu.
KEYS = {
    Result.WHITE_WINS: "1",
    Result.DRAW: "5=",
    Result.BLACK_WINS: "0",
    Result.WHITE_WINS_BY_FORFEIT: "+",
    Result.BLACK_WINS_BY_FORFEIT: "-",
    Result.DOUBLE_FORFEIT: "*",
}


def results_page(request: StaffRequest, tournament: Tournament, round_: Round) -> HttpResponse:
    games = round_.games.listed()
    byes = round_.seats.exclude(bye__in=["", Outcome.ZERO_BYE]).order_by("-bye", "entry__number")
    names = bye_names(tournament)
    context = round_context(request, tournament, round_.number)
    players: Mapping[Any, str] = _player_cells(tournament)
    headings = {}
    if line_ups := _line_ups(tournament, round_):
        players, headings = with_teams(players, line_ups), match_headings(line_ups, context["arbiter"])
        released = {match.table for match in line_ups.matches.values() if match.released}
        games = [game for game in games if game.table in released]
        context["unreleased"] = sum(map(line_ups.is_open, line_ups.matches.values()))
    context |= {
        "round": round_,
        "rows": _rows(games, players, headings, game_headings(round_) if tournament.match_rules.until_decided else {}),
        "byes": [(name, names.get(Outcome(bye), _("No game"))) for name, bye in byes.values_list("entry__name", "bye")],
        "menu": [(result, name) for result, name in RESULT_NAMES.items() if result not in KEYS],
        "results": {result.value: {"label": result.label, "keys": KEYS.get(result, "")} for result in Result},
        "news": _news(request, tournament, round_, games, line_ups),
    }
    return render(request, "tournaments/rounds/results.html", context)


@staff_page(Role.HELPER)
@require_safe
def news(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    """The round as it is now, unless the page already has this revision."""
    if request.GET.get("revision") == str(tournament.revision):
        return HttpResponse(status=204)
    round_ = next((each for each in tournament.rounds.all() if each.number == number and each.published), None)
    if round_ is None:
        return JsonResponse({"revision": tournament.revision, "stamp": ""})
    context = {"tournament": tournament, "number": number, "entering": True}
    next_step = render_to_string("tournaments/next_step.html", context, request)
    games = round_.games.listed()
    fresh = _news(request, tournament, round_, games, _line_ups(tournament, round_))
    if tournament.match_rules.until_decided:  # Games come and go, and the page must not reload under someone's fingers.
        fresh["rows"] = _rows(games, _player_cells(tournament), {}, game_headings(round_))
    return JsonResponse(fresh | {"next_step": next_step})


@staff_page(Role.HELPER)
@require_POST
@for_outbox
def save_result(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Answers 200 only once the result is committed, and 409 if the game is not as its sender saw it."""
    sent = ResultForm.read(request.POST)
    if sent["result"].rated_as:
        raise Refused(_("A correction for rating only is made on the board's own page."))
    try:
        game, replaced = enter_result(
            tournament, request.user, sent["game"], sent["result"], seen=sent["seen"], stamp=sent["stamp"]
        )
    except Conflict as conflict:
        return problem("conflict", str(conflict), stored=_state(conflict.game))
    except EarlierRound as earlier:
        if earlier.undone:
            return problem("earlier", _("This would undo what was played since, so an arbiter has to confirm it."))
        if earlier.rule is LATE_RESULT:
            return problem("earlier", _("Later rounds took this game as a draw, so an arbiter has to confirm this."))
        return problem("earlier", _("A later round is published, so an arbiter has to confirm this correction."))
    return saved(tournament, _state(game), replaced.code)


@staff_page(Role.ARBITER)
@require_POST
def answer_forfeit(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Whether a player who lost by forfeit stays in. A script is answered 204 where a form is sent back."""
    sent = checked(ForfeitForm(request.POST))
    entry = get_object_or_404(tournament.competitors, pk=sent["player"])
    by_script = request.headers.get("Accept") == "application/json"
    try:
        if sent["answer"] == "stays":
            keep_in(tournament, request.user, number, entry.pk)
        else:
            withdraw(tournament, request.user, entry, confirmed=request.confirmed)
    except Refused:
        if by_script:
            return HttpResponse(status=409)  # the script then submits the form, which shows the question
        raise
    return HttpResponse(status=204) if by_script else redirect("manage-rounds", tournament.slug)


def _state(game: Game | ListedGame) -> dict[str, str]:
    return state(game.recorded.code, game.stamp)


def _line_ups(tournament: Tournament, round_: Round) -> RoundLineUps | None:
    return RoundLineUps(tournament, round_) if tournament.for_teams else None


def _news(
    request: StaffRequest, tournament: Tournament, round_: Round, games: list[ListedGame], line_ups: RoundLineUps | None
) -> dict[str, Any]:
    forfeits = undecided_forfeits(tournament, round_.number) if request.role >= Role.ARBITER else ()
    reports = open_reports(tournament)
    listed = {"tournament": tournament, "reports": reports}
    return {
        "reports": {each.game.pk: each.results for each in reports},
        "reports_list": render_to_string("tournaments/reporting/open.html", listed, request) if reports else "",
        "revision": tournament.revision,
        "stamp": round_.stamp,
        "earlier": is_earlier(tournament, round_.number),
        "games": {game.id: _state(game) for game in games},
        "forfeits": [{"game": game, "player": entry.pk, "name": entry.name} for game, entry in forfeits],
        "texts": match_news(line_ups) if line_ups else {},
    }


def _player_cells(tournament: Tournament) -> dict[int, str]:
    return {
        pk: f'{Named(name, title=title).html()} <span class="quiet wide">{rating or ""}</span>'
        for pk, name, title, rating in tournament.entries.values_list("id", "name", "title", "rating")
    }


def _rows(
    games: list[ListedGame], names: Mapping[Any, str], headings: Mapping[int, str], above: Mapping[int, str]
) -> SafeString:
    """Written out here, because a template would take ten times as long over 500 boards.

    `headings` are rows that go before a match, by table, and `above` rows that go before a game, by its id.
    """
    labels = {each: each.label.replace(" ", "") for each in KEYS}
    button = '<button type=button tabindex=-1 value="{}" aria-pressed={}>{}</button>'
    buttons = {
        chosen: "".join(button.format(each, str(each is chosen).lower(), labels[each]) for each in KEYS)
        for chosen in Result
    }
    more = escape(_("More for board %(board)s"))
    rows = defaultdict(str, headings)
    for game, (label, css) in zip(games, _labels(games), strict=True):
        rows[game.table] += above.get(game.id, "") + (
            f"<tr id=board-{label} tabindex=-1 data-game={game.id} data-board={label}{css}>"
            f'<th scope=row class=n>{label}<td class="name white">{names[game.white]}'
            f"<td class=choice>{buttons[game.recorded.result]}"
            f'<a href="board/{game.table}/?game={game.id}" tabindex=-1 aria-label="{more % {"board": label}}">⋯</a>'
            f'<td class="name black">{names[game.black]}'
            f"<td class=state>{'' if game.recorded.pending else escape(game.recorded.text)}"
        )
    return mark_safe("\n".join(rows.values()))


def _labels(games: list[ListedGame]) -> Iterator[tuple[str, str]]:
    """The table's number, which the games of a longer match follow with their own: 4, or 4.1 and 4.2.

    With each comes the row's class, which ties it to the next game of its match.
    """
    for table, match in groupby(games, lambda game: game.table):
        count = len(list(match))
        for each in range(1, count + 1):
            yield f"{table}.{each}" if count > 1 else str(table), " class=match-goes-on" if each < count else ""
