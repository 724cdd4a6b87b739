"""Correcting a result with its consequences in view."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from players.shared.refusals import Refused
from ratings.rules.elo import change_text
from tournaments.actions.fide_mode import is_closed
from tournaments.actions.fide_results import result_stands, rule_for_result
from tournaments.actions.game_days import set_day_played
from tournaments.actions.leavers import as_it_would_stand
from tournaments.actions.results import EarlierRound, enter_result
from tournaments.forms.rounds import CorrectionForm, NewDayForm, ResultForm, checked
from tournaments.models import Game, Role, Tournament
from tournaments.models.games import is_earlier
from tournaments.models.loading import published_crosstable
from tournaments.models.rated_games import day_played
from tournaments.models.rating import rate_stored
from tournaments.models.standings import published_ranking, rank_stored
from tournaments.rules.crosstable import Crosstable, points_text
from tournaments.rules.recorded_result import RecordedResult, with_result
from tournaments.rules.teams.projection import competitors_of
from tournaments.views.rounds.frame import round_context
from tournaments.views.rounds.knockout import decision_context, rehearse
from tournaments.views.staff import StaffRequest, staff_page


@staff_page(Role.HELPER)
def board_page(request: StaffRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    """One game: its history, and a change to its result, which is previewed before it is stored.

    `?game=` names the game. Without it, the page shows the first one on that board.
    """
    if request.method == "POST":
        return _set_day(request, tournament) if "day" in request.POST else _correct(request, tournament)
    round_ = get_object_or_404(tournament.rounds, number=number, published=True)
    there = round_.games.filter(match__table=board).in_order()
    game = next((each for each in there if request.GET.get("game") in (None, str(each.pk))), None)
    if game is None and "game" in request.GET:
        messages.warning(request, _("That game is no longer in the pairings."))
        return redirect("manage-round", tournament.slug, number)
    if game is None:
        raise Http404
    if not (game.white_id and game.black_id):
        messages.warning(request, _("A player is missing on that board. To change that, change the line-up."))
        return redirect("manage-round", tournament.slug, number)
    table = published_crosstable(tournament)
    players = {player.id: player for player in table.players.values()}
    white, black = players[game.white_id], players[game.black_id]
    stored = game.recorded
    wanted = _wanted(request, stored)
    context = round_context(request, tournament, number) | {
        "round": round_,
        "board": board,
        "game": game,
        "games_of_match": list(there),
        "white": white,
        "black": black,
        "stored": stored,
        "closed": is_closed(tournament, number),
        "form": CorrectionForm.showing(stored, for_rating=result_stands(tournament, game)),
        "day_played": day_played(tournament, game),
        "history": game.log.select_related("user"),
    }
    context["allowed"] = context["arbiter"] or stored.pending or not is_earlier(tournament, number)
    if context["arbiter"] and tournament.match_rules.until_decided:
        context |= decision_context(game.match)
    context["unchanged"] = wanted == stored
    if wanted and wanted != stored:
        corrected = with_result(table, number, white.number, wanted, game.order)
        rule = None
        try:
            context["rule"] = rule = rule_for_result(tournament, game, wanted)
        except Refused as refusal:
            context |= {"refusal": refusal, "allowed": False}
        if rule:
            context["allowed"] = context["arbiter"]
        if tournament.structure.eliminates and "refusal" not in context:
            corrected, question = rehearse(tournament, game, wanted)
            if question and question.undone:
                context |= {"question": question, "allowed": context["arbiter"]}
        # Saving agrees only to what is shown, since another device may publish a round meanwhile.
        context["shown"] = context.get("question") or EarlierRound(game, rule=rule)
        effects = _effects(tournament, table, corrected, max(number, table.rounds_complete))
        effects.sort(key=lambda effect: effect["player"].id not in (white.id, black.id))
        tally = published_ranking(tournament).tally
        context |= {"wanted": wanted, "effects": effects, "score_heading": tally.replaces_points and tally.heading}
        for_rating = RecordedResult(stored.result, rated_as=wanted.result).tidied()
        if for_rating.rated_as and not game.stage and tournament.rated_on and number < tournament.progress.round:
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
        return to_preview(tournament, earlier.game, sent["result"].code)
    saved = _("Round %(number)d, board %(board)s now has %(result)s.")
    number, board = game.round.number, f"{game.match.table}.{game.board}" if tournament.for_teams else game.match.table
    messages.success(request, saved % {"number": number, "board": board, "result": game.recorded.text})
    return redirect("manage-round", tournament.slug, number)


def _set_day(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    sent = checked(NewDayForm(request.POST))
    set_day_played(tournament, request.user, sent["game"], sent["day"])
    messages.success(request, _("The day is saved."))
    return redirect(request.get_full_path())


def _effects(tournament: Tournament, before: Crosstable, after: Crosstable, rounds: int) -> list[dict[str, Any]]:
    """Everyone whose rank, points or rating change would differ, with each figure before and after."""

    def figures(table: Crosstable) -> dict[int, tuple[str, str, str]]:
        ratings = rate_stored(tournament, table.after(rounds))
        changes = {
            table.players[n].id: change_text(each.change) for n, each in ratings.items() if each.change is not None
        }
        ranking = rank_stored(as_it_would_stand(tournament, table), rounds)
        written = ranking.tally.text if ranking.tally.replaces_points else None
        ranked = {
            line.player.id: (
                str(line.rank or "–"),
                written(line.score) if written else points_text(line.points),
                changes.get(line.player.id, ""),
            )
            for line in ranking
        }
        # In a team event the teams have the ranks, and their players the ratings.
        fielded = table.players.values() if table.teams else ()
        return ranked | {player.id: ("", "", changes.get(player.id, "")) for player in fielded}

    old, new = figures(before), figures(after)
    named = {each.id: each for table in (before, competitors_of(before)) for each in table.players.values()}
    return [
        {"player": named[pk], "figures": list(zip(old[pk], now, strict=True))}
        for pk, now in new.items()
        if old[pk] != now
    ]


def to_preview(tournament: Tournament, game: Game, code: str) -> HttpResponse:
    place = [tournament.slug, game.round.number, game.match.table]
    return redirect(reverse("manage-board", args=place, query={"game": game.pk, "to": code}))
