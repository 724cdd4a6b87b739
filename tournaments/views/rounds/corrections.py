"""Correcting a result with its consequences in view, the log, and the corrections that the public sees."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ratings.rules.elo import change_text
from tournaments.actions.results import EarlierRound, enter_result, history_of, undo_result
from tournaments.forms.rounds import CorrectionForm, ResultForm
from tournaments.models import LogLine, Role, Tournament
from tournaments.models.games import StoredGame, games_of, is_earlier, verdict_text
from tournaments.models.loading import published_crosstable
from tournaments.models.rating import rate_stored
from tournaments.models.standings import rank_stored
from tournaments.rules.crosstable import Crosstable, points_text
from tournaments.rules.verdict import Verdict, with_verdict
from tournaments.views.public import public_page
from tournaments.views.rounds.frame import round_context
from tournaments.views.staff import StaffRequest, staff_page

LINES_PER_PAGE = 100


@staff_page(Role.HELPER)
def board_page(request: StaffRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    """One game: its history, and a change to its result, which is previewed before it is stored."""
    if request.method == "POST":
        return _correct(request, tournament, number)
    round_ = get_object_or_404(tournament.rounds, number=number, published=True)
    game = games_of(round_.seats.filter(board=board)).get(board)
    if game is None:
        raise Http404
    table = published_crosstable(tournament)
    players = {player.id: player for player in table.players.values()}
    white, black = (players[pk] for pk in game.pair)
    wanted = _wanted(request, game)
    context = round_context(request, tournament, number) | {
        "round": round_,
        "board": board,
        "white": white,
        "black": black,
        "stored": game.verdict,
        "stored_text": verdict_text(game.verdict),
        "form": CorrectionForm.showing(game.verdict),
        "history": history_of(number, game).select_related("user"),
    }
    context["allowed"] = context["arbiter"] or game.verdict.pending or not is_earlier(tournament, number)
    context["unchanged"] = wanted == game.verdict
    if wanted and wanted != game.verdict:
        corrected = with_verdict(table, number, white.number, wanted)
        effects = _effects(tournament, table, corrected, max(number, table.rounds_complete))
        effects.sort(key=lambda effect: effect["player"].id not in game.pair)
        context |= {"wanted": wanted, "wanted_text": verdict_text(wanted), "effects": effects}
        for_rating = Verdict(game.verdict.result, rated_as=wanted.result).tidied()
        if for_rating.rated_as and tournament.rated_on and number < tournament.progress.round:
            context |= {"for_rating": for_rating, "late": number < table.rounds_complete}
    return render(request, "tournaments/rounds/board.html", context)


def _wanted(request: StaffRequest, game: StoredGame) -> Verdict | None:
    if "result" in request.GET:
        form = CorrectionForm(request.GET)
        return form.verdict(game.verdict) if form.is_valid() else None
    try:
        return Verdict.from_code(request.GET.get("verdict", "")).tidied()
    except ValueError:
        return None


def _correct(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    board, verdict, seen = ResultForm(request.POST).entered()
    confirmed = request.role >= Role.ARBITER and "confirmed" in request.POST
    try:
        enter_result(tournament, request.user, number, board, verdict, seen=seen, confirmed=confirmed)
    except EarlierRound:
        if request.role < Role.ARBITER:
            raise PermissionDenied from None
        return _to_preview(tournament, number, board, verdict.code)
    saved = _("Round %(number)d, board %(board)d now has %(result)s.")
    messages.success(request, saved % {"number": number, "board": board, "result": verdict_text(verdict.tidied())})
    return redirect("manage-round", tournament.slug, number)


def _effects(tournament: Tournament, before: Crosstable, after: Crosstable, rounds: int) -> list[dict[str, Any]]:
    """Everyone whose rank, points or rating change would differ, with each figure before and after."""

    def figures(table: Crosstable) -> dict[int, tuple[str, str, str]]:
        ratings = rate_stored(tournament, table.after(rounds))
        changes = {n: "" if each.change is None else change_text(each.change) for n, each in ratings.items()}
        return {
            line.player.number: (str(line.rank or "–"), points_text(line.points), changes[line.player.number])
            for line in rank_stored(table, rounds)
        }

    old, new = figures(before), figures(after)
    return [
        {"player": before.players[number], "figures": list(zip(old[number], now, strict=True))}
        for number, now in new.items()
        if old[number] != now
    ]


def _to_preview(tournament: Tournament, number: int | None, board: int | None, code: str) -> HttpResponse:
    return redirect(f"{reverse('manage-board', args=[tournament.slug, number, board])}?{urlencode({'verdict': code})}")


@staff_page(Role.ARBITER)
@require_safe
def log_page(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    lines = tournament.log.select_related("user", "entry", "opponent")
    words, number = request.GET.get("q", "").replace("\0", "")[:100], request.GET.get("round", "")
    for word in words.split():
        names = Q(entry__name__icontains=word) | Q(opponent__name__icontains=word) | Q(user__username__icontains=word)
        lines = lines.filter(names | Q(action__icontains=word))
    if number in map(str, range(1, tournament.rounds_planned + 1)):
        lines = lines.filter(round_number=number)
    page = Paginator(lines, LINES_PER_PAGE).get_page(request.GET.get("page"))
    context = round_context(request, tournament, 0)
    context |= {"page": page, "words": words, "chosen_round": number, "undoable": _undoable(tournament, list(page))}
    return render(request, "tournaments/rounds/log.html", context)


def _undoable(tournament: Tournament, lines: list[LogLine]) -> set[int]:
    """Of each game's lines the newest, if the game is still as it left it."""
    numbers = {line.round_number for line in lines if line.round_number and line.verdict_after}
    rounds = tournament.rounds.filter(number__in=numbers, published=True)
    games = {
        (each.number, game.pair, game.verdict.code) for each in rounds for game in games_of(each.seats.all()).values()
    }
    newest = {
        (line.round_number, (line.entry_id, line.opponent_id), line.verdict_after): line.pk for line in lines[::-1]
    }
    return {pk for game, pk in newest.items() if game in games}


@staff_page(Role.ARBITER)
@require_POST
def undo(request: StaffRequest, tournament: Tournament, line: int) -> HttpResponse:
    logged = get_object_or_404(tournament.log, pk=line)
    try:
        undo_result(tournament, request.user, logged)
    except EarlierRound:
        return _to_preview(tournament, logged.round_number, logged.board, logged.verdict_before)
    undone = _("Round %(number)d, board %(board)d is back to %(result)s.")
    messages.success(request, undone % {"number": logged.round_number, "board": logged.board, "result": logged.before})
    return redirect("log", tournament.slug)


@public_page
def public_corrections(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    lines = tournament.log.filter(public=True).select_related("entry", "opponent")
    page = Paginator(lines, LINES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/rounds/corrections.html", {"tournament": tournament, "page": page})
