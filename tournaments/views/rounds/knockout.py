"""What the staff's pages add for the matches of a knockout."""

from copy import copy
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.actions.knockout import rulings
from tournaments.actions.results import EarlierRound, enter_result
from tournaments.forms.knockout import DecisionForm
from tournaments.forms.rounds import checked
from tournaments.models import Game, Match, Role, Round, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.reading import rolled_back
from tournaments.models.round import RULING_LENGTH
from tournaments.rules.crosstable import ARMAGEDDON, Crosstable
from tournaments.rules.recorded_result import RecordedResult
from tournaments.views.staff import StaffRequest, staff_page


@staff_page(Role.ARBITER)
@require_POST
def decide_match(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    sent, user = checked(DecisionForm(request.POST)), request.user
    if sent["do"] == "name":
        rulings.name_winner(tournament, user, sent["match"], sent["player"], sent["reason"], request.confirmed)
    elif sent["do"] == "take-back":
        rulings.take_back_ruling(tournament, user, sent["match"], request.confirmed)
    else:
        rulings.choose_tiebreak(tournament, user, sent["match"], sent["tiebreak"], sent["player"])
    return redirect("manage-round", tournament.slug, number)


def decision_context(match: Match) -> dict[str, Any]:
    seats = list(match.seats.select_related("entry").order_by("side"))
    return {
        "match": match,
        "contenders": [seat.entry for seat in seats],
        "named": next((seat.entry for seat in seats if seat.side == match.named_winner), None),
        "tiebreak_kinds": rulings.TIEBREAKS.items() if rulings.waiting_stage(match) else (),
        "longest_reason": RULING_LENGTH,
    }


class Rehearsal(NamedTuple):
    table: Crosstable
    question: EarlierRound | None


def rehearse(tournament: Tournament, game: Game, wanted: RecordedResult) -> Rehearsal:
    """Enters the result and rolls it back, so that the preview shows just what saving it will do."""
    tournament, question = copy(tournament), None
    with rolled_back():
        try:
            enter_result(tournament, None, game.pk, wanted)
        except EarlierRound as asking:
            question = asking
            enter_result(tournament, None, game.pk, wanted, confirmed=True)
        table = load_crosstable(tournament)
    return Rehearsal(table, question)


def game_headings(round_: Round) -> dict[int, str]:
    """By a game's id, the row that stands above it: where a tie-break begins, or the winner was named."""
    row = "<tr class=stage-heading><td colspan=5>{}"
    headings = {}
    for pk, stage in _first_games(round_):
        text = _("Armageddon: a draw sends Black through") if stage == ARMAGEDDON else _("Tie-break %d") % stage
        headings[pk] = row.format(escape(text))
    for game in round_.games.filter(order=1, match__named_winner__isnull=False).select_related(
        "match", "white", "black"
    ):
        winner = game.white if game.white_side == game.match.named_winner else game.black
        words = {"name": winner and winner.name, "reason": game.match.ruling}
        headings[game.pk] = row.format(escape(_("%(name)s is named as the winner: %(reason)s") % words))
    return headings


def _first_games(round_: Round) -> list[tuple[int, int]]:
    """The id and stage of each tie-break's first game."""
    tiebreaks = round_.games.filter(stage__gt=0).order_by("-order").values_list("match", "stage", "id")
    first = {(match, stage): pk for match, stage, pk in tiebreaks}
    return [(pk, stage) for (_match, stage), pk in first.items()]
