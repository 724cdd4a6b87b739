"""Result entry: one page for a round, and the requests that its script makes."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from players.shared.refusals import Refused
from players.shared.tables import Named
from tournaments.actions.attendance import withdraw
from tournaments.actions.results import Conflict, EarlierRound, OtherPlayers, enter_result, keep_in
from tournaments.actions.seating import BYES
from tournaments.forms.rounds import RESULT_NAMES, ForfeitForm, ResultForm, checked
from tournaments.models import Role, Round, Tournament
from tournaments.models.games import StoredGame, games_of, is_earlier, undecided_forfeits, verdict_text
from tournaments.rules.crosstable import Outcome, Result
from tournaments.views.rounds.frame import round_context
from tournaments.views.staff import StaffRequest, staff_page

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
    games = games_of(round_.seats.all())
    byes = round_.seats.filter(board=None).exclude(outcome=Outcome.ZERO_BYE).order_by("-outcome", "entry__number")
    context = round_context(request, tournament, round_.number) | {
        "round": round_,
        "rows": _rows(tournament, games),
        "byes": [
            (name, BYES.get(Outcome(bye), _("No game"))) for name, bye in byes.values_list("entry__name", "outcome")
        ],
        "menu": [(result, name) for result, name in RESULT_NAMES.items() if result not in KEYS],
        "results": {result.value: {"label": result.label, "keys": KEYS.get(result, "")} for result in Result},
        "news": _news(request, tournament, round_, games),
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
    return JsonResponse(_news(request, tournament, round_, games_of(round_.seats.all())) | {"next_step": next_step})


@staff_page(Role.HELPER)
@require_POST
def save_result(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Answers 200 only once the result is committed, and 409 if the board is not as its sender saw it."""
    try:
        board, verdict, seen = ResultForm(request.POST).entered()
        if verdict.rated_as:
            raise Refused(_("A correction for rating only is made on the board's own page."))
        replaced = enter_result(tournament, request.user, number, board, verdict, seen=seen)
    except Conflict as conflict:
        return JsonResponse({"problem": "conflict", "text": str(conflict), "stored": conflict.stored.code}, status=409)
    except EarlierRound:
        text = _("A later round is published, so an arbiter has to confirm this correction.")
        return JsonResponse({"problem": "earlier", "text": text}, status=409)
    except Refused as refusal:
        status = 409 if isinstance(refusal, OtherPlayers) else 400
        return JsonResponse({"problem": "refused", "text": str(refusal)}, status=status)
    return JsonResponse({"stored": verdict.tidied().code, "replaced": replaced.code, "revision": tournament.revision})


@staff_page(Role.ARBITER)
@require_POST
def answer_forfeit(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Whether a player who lost by forfeit stays in. A script is answered 204 where a form is sent back."""
    sent = checked(ForfeitForm(request.POST))
    entry = get_object_or_404(tournament.entries, pk=sent["player"])
    by_script = request.headers.get("Accept") == "application/json"
    try:
        if sent["answer"] == "stays":
            keep_in(tournament, request.user, number, entry.pk)
        else:
            withdraw(tournament, request.user, entry, confirmed="confirmed" in request.POST)
    except Refused:
        if by_script:
            return HttpResponse(status=409)  # the script then submits the form, which shows the question
        raise
    return HttpResponse(status=204) if by_script else redirect("manage-rounds", tournament.slug)


def _news(request: StaffRequest, tournament: Tournament, round_: Round, games: dict[int, StoredGame]) -> dict[str, Any]:
    forfeits = undecided_forfeits(tournament, round_.number) if request.role >= Role.ARBITER else ()
    return {
        "revision": tournament.revision,
        "stamp": round_.stamp,
        "earlier": is_earlier(tournament, round_.number),
        "verdicts": {board: game.verdict.code for board, game in games.items()},
        "forfeits": [{"board": seat.board, "player": seat.entry_id, "name": seat.entry.name} for seat in forfeits],
    }


def _rows(tournament: Tournament, games: dict[int, StoredGame]) -> SafeString:
    """Written out here, because a template would take ten times as long over 500 boards."""
    names = {
        pk: f'{Named(name, title=title).html()} <span class="quiet wide">{rating or ""}</span>'
        for pk, name, title, rating in tournament.entries.values_list("id", "name", "title", "rating")
    }
    labels = {each: each.label.replace(" ", "") for each in KEYS}
    button = '<button type=button tabindex=-1 value="{}" aria-pressed={}>{}</button>'
    buttons = {
        chosen: "".join(button.format(each, str(each is chosen).lower(), labels[each]) for each in KEYS)
        for chosen in Result
    }
    more = _("More for board %d")
    return mark_safe(
        "\n".join(
            f"<tr id=board-{board} tabindex=-1 data-board={board} data-white={white} data-black={black}>"
            f'<th scope=row class=n>{board}<td class="name white">{names[white]}'
            f"<td class=choice>{buttons[verdict.result]}"
            f'<a href="board/{board}/" tabindex=-1 aria-label="{more % board}">⋯</a>'
            f'<td class="name black">{names[black]}'
            f"<td class=state>{'' if verdict.pending else verdict_text(verdict)}"
            for board, ((white, black), verdict) in games.items()
        )
    )
