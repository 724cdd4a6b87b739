"""The log of every change, and the corrections that the public sees."""

from functools import reduce
from operator import or_

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from players.rules.names import searcher
from players.shared.messages import Message
from tournaments.actions.results import EarlierRound, undo_result
from tournaments.models import Game, LogLine, Role, Tournament
from tournaments.views.public import public_page
from tournaments.views.rounds.corrections import to_preview
from tournaments.views.rounds.frame import round_context
from tournaments.views.staff import StaffRequest, staff_page

LINES_PER_PAGE = 100
_SEARCHED = ("action", "entry__name", "opponent__name", "player__name", "removed_name", "user__username")


@staff_page(Role.ARBITER)
@require_safe
def log_page(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    query, number = request.GET.get("q", "").replace("\0", "")[:100], request.GET.get("round", "")
    lines = _matching(tournament.log.all(), query).select_related("user", "entry", "opponent", "player", "captain_of")
    if number in map(str, range(1, tournament.rounds_planned + 1)):
        lines = lines.filter(round_number=number)
    page = Paginator(lines, LINES_PER_PAGE).get_page(request.GET.get("page"))
    context = round_context(request, tournament, 0)
    context |= {"page": page, "words": query, "chosen_round": number, "undoable": _undoable(list(page))}
    return render(request, "tournaments/rounds/log.html", context)


def _matching(lines: QuerySet[LogLine], query: str) -> QuerySet[LogLine]:
    """Each word must be in a name, or in the change as this reader sees it worded."""
    if not query.strip():
        return lines
    texts = {}
    for column in _SEARCHED:
        for value in filter(None, lines.order_by().values_list(column, flat=True).distinct()):
            texts[column, value] = str(Message(value)) if column == "action" else value
    for finds in map(searcher, query.split()):
        found = [key for key, text in texts.items() if finds(text)]
        conditions = [Q(**{f"{column}__in": [value for at, value in found if at == column]}) for column in _SEARCHED]
        lines = lines.filter(reduce(or_, conditions))
    return lines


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
        return to_preview(tournament, earlier.game, logged.result_before)
    undone = _("Round %(number)d, board %(board)d is back to %(result)s.")
    if tournament.for_teams:
        undone = _("The game at table %(board)d of round %(number)d is back to %(result)s.")
    messages.success(
        request, undone % {"number": logged.round_number, "board": logged.board, "result": logged.before_text}
    )
    return redirect("log", tournament.slug)


@public_page
def public_corrections(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    lines = tournament.log.filter(public=True).select_related("entry", "opponent")
    page = Paginator(lines, LINES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/rounds/corrections.html", {"tournament": tournament, "page": page})
