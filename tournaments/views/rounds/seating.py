"""The page on which an arbiter checks a round's pairings and changes them by hand."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from players.shared.refusals import Refused
from players.shared.tables import Named
from tournaments.actions import seating
from tournaments.actions.drafts import Draft
from tournaments.actions.entry_details import set_fixed_board
from tournaments.forms.rounds import SeatingForm, checked
from tournaments.models import Role, Round, Tournament
from tournaments.models.games import undecided_forfeits
from tournaments.models.loading import published_crosstable
from tournaments.rules.crosstable import Outcome
from tournaments.rules.structures.tally import Tally
from tournaments.views.rounds.frame import answers, round_context
from tournaments.views.staff import StaffRequest, staff_page

COLOURS_SHOWN = 6


def seating_page(request: StaffRequest, tournament: Tournament, round_: Round) -> HttpResponse:
    draft = Draft(tournament, round_, published_crosstable(tournament))
    context = round_context(request, tournament, round_.number)
    editable = context["arbiter"] and round_.number >= tournament.progress.round
    cell = _player_cell(draft, editable)
    playing = draft.seating.board_of
    byes = {pk: bye for pk, bye in (draft.absent | dict(draft.seating.byes)).items() if pk not in playing}
    withdrawn = set(tournament.competitors.filter(withdrawn_from__lte=round_.number).values_list("id", flat=True))
    free = _("Free round") if tournament.structure.fixed_schedule else None
    names = seating.bye_names(tournament)

    def why(pk: int) -> str:
        if pk in draft.knocked_out and byes[pk] is Outcome.ZERO_BYE:
            return _("Knocked out")
        return _("Withdrawn") if pk in withdrawn else free or str(names.get(byes[pk], _("No game")))

    boards = "\n".join(
        f'<tr><th scope="row" class="n">{board}<td>{cell(white)}<td>{cell(black)}'
        for board, (white, black) in draft.seating.boards.items()
    )
    order = {
        pk: (pk in withdrawn, bye is not Outcome.PAIRING_BYE, draft.players[pk].number) for pk, bye in byes.items()
    }
    context |= {
        "round": round_,
        "draft": None if round_.published else draft,
        "editable": editable,
        "stale": [] if round_.published else draft.staleness(),
        "repeats": [] if round_.published else draft.repeated_games(),
        "boards": mark_safe(boards),
        "leftovers": [] if round_.published else [mark_safe(cell(player.id)) for player in draft.leftovers],
        "byes": [(mark_safe(cell(pk)), why(pk)) for pk in sorted(byes, key=order.__getitem__)],
        "bye_kinds": names.items() if tournament.structure.takes_requests else (),
        "forfeits": undecided_forfeits(tournament, round_.number - 1) if editable else (),
    }
    return render(request, "tournaments/rounds/seating.html", context)


@staff_page(Role.ARBITER)
def change_pairings(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    if request.method != "POST":
        return seating_page(request, tournament, get_object_or_404(tournament.rounds, number=number))
    _change(request, tournament, number)
    page = "change-pairings" if number == tournament.progress.round else "manage-round"
    return redirect(page, tournament.slug, number)


def _change(request: StaffRequest, tournament: Tournament, number: int) -> None:
    sent, user, said = checked(SeatingForm(request.POST)), request.user, answers(request)
    ticked = sorted(sent["player"], key=lambda pk: pk != sent["first"])
    match request.POST.get("do"), ticked:
        case "leftovers", _players:
            seating.pair_leftovers(tournament, user, number, seen=said["seen"])
        case "swap", [one, other]:
            seating.swap_players(tournament, user, number, one, other, **said)
        case "pair", [white, black]:
            seating.pair_by_hand(tournament, user, number, white, black, **said)
        case "colours", [player] | [player, _]:
            seating.swap_colours(tournament, user, number, player, **said)
        case "unpair", [_, *_]:
            seating.unpair(tournament, user, number, ticked, **said)
        case "bye", [player] if sent["bye"]:
            seating.give_bye(tournament, user, number, player, Outcome(sent["bye"]), **said)
        case "pin", [player]:
            set_fixed_board(tournament, user, get_object_or_404(tournament.competitors, pk=player), sent["fixed_board"])
        case (("swap" | "pair"), _players):
            raise Refused(_("Tick two players first."))
        case _:
            raise Refused(_("Tick one player first."))


def _player_cell(draft: Draft, editable: bool) -> Callable[[int], str]:
    """A player with what the arbiter checks a pairing by. A template would take ten times as long over 500 boards."""
    scores = draft.scores if draft.table.engine.uses_results else draft.table.standing_scores()
    tally = draft.table.structure.tally(draft.table) if draft.table.structure.pairs_by_tally else Tally(scores)
    board_of = draft.seating.board_of
    letters = {"w": pgettext("letter for White", "W"), "b": pgettext("letter for Black", "B")}
    pinned = _("fixed board %d")

    def cell(pk: int) -> str:
        player = draft.players[pk]
        name = Named(player.name, title=player.title).html()
        colours = [
            letters[turn.colour] if turn.colour and (turn.played or turn.outcome is Outcome.PENDING) else "–"
            for turn in player.turns[-COLOURS_SHOWN:]
        ]
        tick = f'<input type="checkbox" name="player" value="{pk}" data-board="{board_of.get(pk, "")}">'
        tag = f' <span class="tag">{pinned % draft.fixed_boards[pk]}</span>' if pk in draft.fixed_boards else ""
        score = f" · <b>{tally.text(tally.scores[player.number])}</b> · {''.join(colours)}" if colours else ""
        return (
            f'<label class="chair">{tick if editable else ""}<span>{name}{tag}</span>'
            f" <small><span class=wide>#{player.number} · </span>{player.rating or '–'}{score}</small></label>"
        )

    return cell
