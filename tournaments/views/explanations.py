"""Why this pairing? The round is paired again from the results as they stand, and the engine gives its reasons."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe

from tournaments.actions.drafts import Draft
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.revisions import per_revision
from tournaments.rules.crosstable import Crosstable, System, points_text
from tournaments.rules.pairing import NoLegalPairing, Pairing, pair_round
from tournaments.rules.pairing.colours import allocate
from tournaments.rules.pairing.dutch.reasons import ExplainedRound
from tournaments.rules.pairing.history import entrants
from tournaments.rules.pairing.replay import as_played, before
from tournaments.tables import card_links
from tournaments.views.checklist import FLOATS, colour_strip, due_colour
from tournaments.views.pairing_words import Words
from tournaments.views.public import public_page


@per_revision
def explained_round(tournament: Tournament, number: int) -> ExplainedRound:
    return ExplainedRound(before(published_crosstable(tournament), number))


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
    context = {
        "tournament": tournament,
        "on_pairings": True,
        "number": number,
        "board": board,
        "players": [{"number": n, "link": link(table.players[n])} for n in seated],
    }
    if table.system is System.SWISS:
        context |= _facts(tournament, table, number, seated) | _swiss(tournament, table, number, played, seated)
    elif table.system.is_round_robin:
        context["by_berger"] = _by_berger(before(table, number), seated)
    return render(request, "tournaments/pairing/why.html", context)


def _by_berger(table: Crosstable, seated: tuple[int, ...]) -> bool:
    try:
        due = pair_round(table)
    except NoLegalPairing:
        return False
    return seated in (*due.boards, (due.bye,))


def _facts(tournament: Tournament, table: Crosstable, number: int, seated: tuple[int, ...]) -> dict[str, Any]:
    """What holds however the round was paired."""
    earlier = before(table, number)
    field, scores = {entrant.number: entrant for entrant in entrants(earlier)}, earlier.scores()
    return {
        "facts": [
            {
                "points": points_text(scores[entrant.number]),
                "virtual": (added := entrant.score - scores[entrant.number]) and points_text(added),
                "colours": mark_safe(colour_strip(entrant.colours).html),
                "due": due_colour(entrant),
                "floats": [FLOATS[direction] for direction in entrant.floats],
            }
            for entrant in map(field.__getitem__, seated)
        ]
    }


def _swiss(
    tournament: Tournament, table: Crosstable, number: int, played: Pairing, seated: tuple[int, ...]
) -> dict[str, Any]:
    round_ = tournament.rounds.get(number=number)
    results_then = round_.basis.get("results")
    context: dict[str, Any] = {
        "changed_by_hand": round_.changed_by_hand,
        "paired_elsewhere": not round_.basis,
        "results_changed": results_then not in (None, Draft(tournament, round_, table).basis["results"]),
    }
    try:
        explained = explained_round(tournament, number)
    except NoLegalPairing:
        return context | {"impossible": True}
    due, words = explained.pairing, Words(table, explained)
    context["differs"] = (set(due.boards), due.bye) != (set(played.boards), played.bye)
    if seated == (due.bye,):
        context["sections"] = [words.bye()]
    elif seated in due.boards or seated[::-1] in due.boards:
        colours = allocate(*map(explained.field.entrant, (seated[0], seated[1])), explained.round.initial_colour)
        context["sections"] = [*words.board(explained.board(seated[0])), words.colours(colours)]
        context["colours_reversed"] = colours.white.number != seated[0]
    else:
        context["instead"] = [words.instead(player) for player in seated]
    return context
