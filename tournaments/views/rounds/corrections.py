"""Correcting a result with its consequences in view, the log, and the corrections that the public sees."""

from typing import Any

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
from tournaments.actions.leavers import as_it_would_stand
from tournaments.actions.results import EarlierRound, enter_result, undo_result
from tournaments.forms.rounds import CorrectionForm, ResultForm, checked
from tournaments.models import Game, LogLine, Role, Tournament
from tournaments.models.games import is_earlier
from tournaments.models.loading import published_crosstable
from tournaments.models.rating import rate_stored
from tournaments.models.standings import rank_stored
from tournaments.rules.crosstable import Crosstable, points_text
from tournaments.rules.recorded_result import RecordedResult, with_result
from tournaments.views.public import public_page
from tournaments.views.rounds.frame import round_context
from tournaments.views.staff import StaffRequest, staff_page

LINES_PER_PAGE = 100


@staff_page(Role.HELPER)
def board_page(request: StaffRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    """One game: its history, and a change to its result, which is previewed before it is stored.

    `?game=` names the game. Without it, the page shows the first one on that board.
    """
    if request.method == "POST":
        return _correct(request, tournament)
    round_ = get_object_or_404(tournament.rounds, number=number, published=True)
    there = round_.games.filter(match__table=board).in_order()
    game = next((each for each in there if request.GET.get("game") in (None, str(each.pk))), None)
    if game is None and "game" in request.GET:
        messages.warning(request, _("That game is no longer in the pairings."))
        return redirect("manage-round", tournament.slug, number)
    if game is None:
        raise Http404
    table = published_crosstable(tournament)
    players = {player.id: player for player in table.players.values()}
    white, black = players[game.white_id], players[game.black_id]
    stored = game.recorded
    wanted = _wanted(request, stored)
    context = round_context(request, tournament, number) | {
        "round": round_,
        "board": board,
        "game": game,
        "white": white,
        "black": black,
        "stored": stored,
        "form": CorrectionForm.showing(stored),
        "history": game.log.select_related("user"),
    }
    context["allowed"] = context["arbiter"] or stored.pending or not is_earlier(tournament, number)
    context["unchanged"] = wanted == stored
    if wanted and wanted != stored:
        corrected = as_it_would_stand(tournament, with_result(table, number, white.number, wanted))
        effects = _effects(tournament, table, corrected, max(number, table.rounds_complete))
        effects.sort(key=lambda effect: effect["player"].id not in (white.id, black.id))
        context |= {"wanted": wanted, "effects": effects}
        for_rating = RecordedResult(stored.result, rated_as=wanted.result).tidied()
        if for_rating.rated_as and tournament.rated_on and number < tournament.progress.round:
            context |= {"for_rating": for_rating, "late": number < table.rounds_complete}
    return render(request, "tournaments/rounds/board.html", context)


def _wanted(request: StaffRequest, stored: RecordedResult) -> RecordedResult | None:
    if "result" in request.GET:
        form = CorrectionForm(request.GET)
        return form.recorded(stored) if form.is_valid() else None
    try:
        return RecordedResult.from_code(request.GET.get("to", "")).tidied()
    except ValueError:
        return None


def _correct(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    sent = checked(ResultForm(request.POST))
    confirmed = request.confirmed if request.role >= Role.ARBITER else False
    try:
        game, _replaced = enter_result(
            tournament, request.user, sent["game"], sent["result"], seen=sent["seen"], confirmed=confirmed
        )
    except EarlierRound as earlier:
        if request.role < Role.ARBITER:
            raise PermissionDenied from None
        return _to_preview(tournament, earlier.game, sent["result"].code)
    saved = _("Round %(number)d, board %(board)d now has %(result)s.")
    number = game.round.number
    messages.success(request, saved % {"number": number, "board": game.match.table, "result": game.recorded.text})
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


def _to_preview(tournament: Tournament, game: Game, code: str) -> HttpResponse:
    place = [tournament.slug, game.round.number, game.match.table]
    return redirect(reverse("manage-board", args=place, query={"game": game.pk, "to": code}))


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
    context |= {"page": page, "words": words, "chosen_round": number, "undoable": _undoable(list(page))}
    return render(request, "tournaments/rounds/log.html", context)


def _undoable(lines: list[LogLine]) -> set[int]:
    """Of each game's lines the newest, if the game is still as it left it."""
    games = Game.objects.filter(pk__in={line.game_id for line in lines if line.game_id}).listed()
    newest = {(line.game_id, line.entry_id, line.result_after): line.pk for line in reversed(lines)}
    return {newest[now] for game in games if (now := (game.id, game.white, game.recorded.code)) in newest}


@staff_page(Role.ARBITER)
@require_POST
def undo(request: StaffRequest, tournament: Tournament, line: int) -> HttpResponse:
    logged = get_object_or_404(tournament.log, pk=line)
    try:
        undo_result(tournament, request.user, logged)
    except EarlierRound as earlier:
        return _to_preview(tournament, earlier.game, logged.result_before)
    undone = _("Round %(number)d, board %(board)d is back to %(result)s.")
    messages.success(
        request, undone % {"number": logged.round_number, "board": logged.board, "result": logged.before_text}
    )
    return redirect("log", tournament.slug)


@public_page
def public_corrections(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    lines = tournament.log.filter(public=True).select_related("entry", "opponent")
    page = Paginator(lines, LINES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/rounds/corrections.html", {"tournament": tournament, "page": page})
