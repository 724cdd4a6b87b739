"""Why this pairing? The round is paired again from the results as they stand, and the engine gives its reasons."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe

from tournaments.actions.drafts import Draft
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.revisions import per_revision
from tournaments.rules.crosstable import Crosstable, Player, points_text
from tournaments.rules.pairing import NoLegalPairing, pair_round
from tournaments.rules.pairing.colours import allocate
from tournaments.rules.pairing.dutch.reasons import ExplainedRound
from tournaments.rules.pairing.history import Entrant, entrants
from tournaments.rules.pairing.replay import as_played, before, same_games
from tournaments.tables import card_links
from tournaments.views.pairing.checklist import FLOATS, colour_strip, due_colour
from tournaments.views.pairing.words import Words
from tournaments.views.public import public_page


class Replay(NamedTuple):
    """What all the pages of one Swiss round share."""

    entrants: dict[int, Entrant]
    explained: ExplainedRound | None  # None if the round has no legal pairing
    caveats: dict[str, bool]


@per_revision
def replay(tournament: Tournament, number: int) -> Replay:
    table, round_ = published_crosstable(tournament), tournament.rounds.get(number=number)
    earlier, played = before(table, number), as_played(table, number)
    try:
        explained = ExplainedRound(earlier)
    except NoLegalPairing:
        explained = None
    caveats = {
        "changed_by_hand": round_.changed_by_hand,
        "imported": not round_.basis,
        "results_changed": round_.basis.get("results") not in (None, Draft(tournament, round_, table).basis["results"]),
        "impossible": not explained,
        "differs": not explained or not same_games(explained.pairing, played),
    }
    return Replay({entrant.number: entrant for entrant in entrants(earlier)}, explained, caveats)


@public_page
def why_pairing(request: HttpRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    """Board 0 is the pairing-allocated bye."""
    table = published_crosstable(tournament)
    if not 1 <= number <= table.rounds_paired:
        raise Http404
    played = as_played(table, number)
    boards = {table.players[pair[0]].turns[number - 1].board: pair for pair in played.boards}
    seated = boards.get(board) if board else (played.bye,) if played.bye else None
    if seated is None:
        raise Http404
    link = card_links(tournament)
    context: dict[str, Any] = {
        "tournament": tournament,
        "on_pairings": True,
        "number": number,
        "board": board,
        "players": [{"number": n, "link": link(table.players[n])} for n in seated],
    }
    if table.engine.by_scoregroups:
        field, explained, caveats = replay(tournament, number)
        context |= {"facts": [_facts(table.players[n], field[n], number) for n in seated], **caveats}
        context |= _reasons(table, explained, seated) if explained else {}
    elif table.engine.automatic:
        context["by_berger"] = _by_berger(before(table, number), seated)
    return render(request, "tournaments/pairing/why.html", context)


def _by_berger(table: Crosstable, seated: tuple[int, ...]) -> bool:
    try:
        due = pair_round(table)
    except NoLegalPairing:
        return False
    return seated in (*due.boards, (due.bye,))


def _facts(player: Player, entrant: Entrant, number: int) -> dict[str, Any]:
    """What holds however the round was paired."""
    virtual = sum(player.virtual_points[number - 1 : number])
    return {
        "points": points_text(entrant.score - virtual),
        "virtual": virtual and points_text(virtual),
        "colours": mark_safe(colour_strip(entrant.colours).html),
        "due": due_colour(entrant),
        "floats": [FLOATS[direction] for direction in entrant.floats],
    }


def _reasons(table: Crosstable, explained: ExplainedRound, seated: tuple[int, ...]) -> dict[str, Any]:
    """The engine speaks only for a game or a bye that it gives too."""
    due, words = explained.pairing, Words(table, explained)
    if seated == (due.bye,):
        return {"sections": [words.bye()]}
    if seated not in due.boards and seated[::-1] not in due.boards:
        return {"instead": [words.instead(player) for player in seated]}
    white, black = map(explained.field.entrant, seated)
    colours = allocate(white, black, explained.round.initial_colour)
    sections = [*words.board(explained.board(white.number)), words.colours(colours)]
    return {"sections": sections, "colours_reversed": colours.white is not white}
