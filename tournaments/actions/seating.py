"""Changes by hand to who plays whom: in a draft, or on the open boards of the last published round.

Players are given by their entries' ids. A change that breaks a rule, or touches a published round, asks first.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from players.shared.refusals import Refused
from tournaments.actions.change import NeedsConfirmation, changing, log
from tournaments.actions.drafts import Draft, some_names
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.rounds import find_round
from tournaments.models import LogLine, Tournament
from tournaments.rules.crosstable import Outcome
from tournaments.rules.recorded_result import FORFEIT_RESULTS
from tournaments.rules.seating import Seating

BYES = {
    Outcome.PAIRING_BYE: gettext_lazy("Pairing-allocated bye"),
    Outcome.FULL_BYE: gettext_lazy("Full-point bye"),
    Outcome.HALF_BYE: gettext_lazy("Half-point bye"),
    Outcome.ZERO_BYE: gettext_lazy("Zero-point bye"),
}


def swap_players(
    tournament: Tournament,
    user: User | None,
    number: int,
    one: int,
    other: int,
    *,
    seen: str | None = None,
    confirmed: bool = False,
) -> None:
    """Each takes the other's place, be it a chair, a bye or none."""
    with _editing(tournament, number, seen, one, other) as draft:
        action = gettext_noop("Swapped two players")
        _apply(draft, draft.seating.swapped(one, other), user, confirmed, action, entry_id=one, opponent_id=other)


def pair_by_hand(
    tournament: Tournament,
    user: User | None,
    number: int,
    white: int,
    black: int,
    *,
    seen: str | None = None,
    confirmed: bool = False,
) -> None:
    """Seats the two at the first free board. Their former opponents are left over."""
    with _editing(tournament, number, seen, white, black) as draft:
        if (white, black) not in draft.seating.boards.values():
            seating, action = draft.seating.with_pairs([(white, black)]), gettext_noop("Paired two players by hand")
            _apply(draft, seating, user, confirmed, action, entry_id=white, opponent_id=black)


def unpair(
    tournament: Tournament,
    user: User | None,
    number: int,
    players: Iterable[int],
    *,
    seen: str | None = None,
    confirmed: bool = False,
) -> None:
    """Dissolves these players' games, and takes away their byes."""
    with _editing(tournament, number, seen) as draft:
        board_of = draft.seating.board_of
        for player in players:
            if player in draft.players:
                board = board_of.get(player)
                white, black = draft.seating.boards.get(board or 0, (player, None))
                action = gettext_noop("Unpaired a board") if board else gettext_noop("Took away a bye")
                details = {"board": board, "entry_id": white, "opponent_id": black}
                _apply(draft, draft.seating.without([player]), user, confirmed, action, **details)


def give_bye(
    tournament: Tournament,
    user: User | None,
    number: int,
    player: int,
    bye: Outcome,
    *,
    seen: str | None = None,
    confirmed: bool = False,
) -> None:
    if bye not in BYES:
        raise Refused(_("That is not a kind of bye."))
    with _editing(tournament, number, seen, player) as draft:
        details = {"entry_id": player, "before": BYES.get(draft.seating.byes.get(player, Outcome.PENDING), "")}
        seating = draft.seating.with_bye(player, bye)
        _apply(draft, seating, user, confirmed, gettext_noop("Gave a bye"), after=BYES[bye], **details)


def pair_leftovers(tournament: Tournament, user: User | None, number: int, *, seen: str | None = None) -> None:
    """Pairs those without a place among themselves, by the engine. If they are odd, the bye's holder joins."""
    with _editing(tournament, number, seen) as draft:
        if draft.round.published:
            raise Refused(_("Round %d is already published. Pair its players by hand.") % number)
        waiting = {player.id for player in draft.leftovers}
        if not waiting:
            raise Refused(_("Nobody is left over."))
        if len(waiting) % 2:
            waiting.update(draft.seating.pairing_byes[:1])
        seating = draft.seating.without(waiting)
        structure = draft.table.structure
        if structure.fixed_schedule:
            waiting |= draft.absent.keys() - seating.board_of.keys()
        if len(waiting) == 1 and not structure.fixed_schedule:
            seating = seating.with_bye(min(waiting), structure.odd_one_out)
            if broken := draft.broken_rules([], waiting):
                raise Refused(" ".join(broken))
        else:
            numbers = {draft.players[pk].number for pk in waiting}
            seating = draft.with_pairing(seating, draft.table.engine.pair_among(draft.table, numbers))
        _apply(draft, seating, user, True, gettext_noop("Paired the leftovers"))


def swap_colours(
    tournament: Tournament,
    user: User | None,
    number: int,
    player: int,
    *,
    seen: str | None = None,
    confirmed: bool = False,
) -> None:
    """For this player's game, in any round: if it was played the wrong way round, both keep what they scored."""
    with changing(tournament):
        draft = Draft(tournament, find_round(tournament, number, seen))
        board = draft.seating.board_of.get(player)
        if board is None:
            raise Refused(_("That player has no game in round %d.") % number)
        white, black = draft.seating.boards[board]
        seating = draft.seating.swapped(white, black)
        if not confirmed:
            _ask_first(draft, seating)
        _store_keeping_results(draft, seating, board)
        details = {"round_number": number, "board": board, "entry_id": black, "opponent_id": white}
        log(tournament, user, gettext_noop("Swapped colours"), public=draft.round.published, **details)
        if draft.round.published:
            recalculate_ratings(tournament)  # the players' histories keep each game's colour


def _store_keeping_results(draft: Draft, swapped: Seating, board: int) -> None:
    """The games become new ones, so that a result typed for the old colours cannot land on them."""
    games, seats = draft.round.games.filter(match__table=board), draft.round.seats.filter(match__table=board)
    played = [(game, list(game.log.values_list("id", flat=True))) for game in games.in_order()]
    staying = list(seats.filter(stays_in=True).values_list("entry", flat=True))
    draft.store(swapped)
    seats.filter(entry__in=staying).update(stays_in=True)
    for (old, lines), new in zip(played, games.in_order(), strict=True):
        games.filter(pk=new.pk).update(day=old.day)
        new.result_day = old.result_day
        new.record(old.recorded.with_colours_swapped())
        LogLine.objects.filter(pk__in=lines).update(game=new)


@contextmanager
def _editing(tournament: Tournament, number: int, seen: str | None, *players: int) -> Iterator[Draft]:
    with changing(tournament):
        draft = Draft(tournament, find_round(tournament, number, seen))
        if number < tournament.progress.round:
            raise Refused(_("A later round is published, so the pairings of round %d stand.") % number)
        if not all(player in draft.players for player in players):
            raise Refused(_("That player is not in this tournament."))
        if len(set(players)) < len(players):
            raise Refused(_("Choose two different players."))
        yield draft


def _apply(draft: Draft, seating: Seating, user: User | None, confirmed: bool, action: str, **details: Any) -> None:
    round_ = draft.round
    if round_.published:
        playing = seating.board_of
        unplaced = dict.fromkeys(draft.seating.board_of | dict(draft.seating.byes), Outcome.ZERO_BYE)
        seating = Seating(
            seating.boards, {pk: b for pk, b in (unplaced | dict(seating.byes)).items() if pk not in playing}
        )
    if seating == draft.seating:
        return
    forfeited = _forfeits_lost(draft, seating) if round_.published else []
    if not confirmed:
        _ask_first(draft, seating, *forfeited)
    board_of = seating.board_of
    if not round_.published and any(board_of.get(pk, board) != board for pk, board in draft.fixed_boards.items()):
        seating = draft.in_order(seating)
    draft.store(seating)
    log(draft.tournament, user, action, round_number=round_.number, public=round_.published, **details)
    if round_.published:
        recalculate_ratings(draft.tournament)


def _forfeits_lost(draft: Draft, seating: Seating) -> list[str]:
    """A played game cannot be dissolved. A forfeit can, so that its winner gets a game after all."""
    if not seating.boards:
        raise Refused(_("That would leave the round without a game. Take the round back instead."))
    lost = []
    for game in draft.round.games.listed():
        board = game.table
        if seating.boards.get(board) != draft.seating.boards[board] and not game.recorded.pending:
            if game.recorded.result not in FORFEIT_RESULTS:
                raise Refused(_("Board %d has a result. Clear it first.") % board)
            lost.append(_("The forfeit on board %d is cancelled.") % board)
    return lost


def _ask_first(draft: Draft, seating: Seating, *more: str) -> None:
    old = draft.seating
    known = set(old.boards.values())
    pairs = [pair for pair in seating.boards.values() if pair not in known]
    byes = [pk for pk in seating.pairing_byes if pk not in old.pairing_byes]
    reasons = draft.broken_rules(pairs, byes)
    if byes and len(seating.pairing_byes) > 1:
        reasons.append(_("Only one player gets the pairing-allocated bye (C.04.1 art. 3)."))
    if not draft.table.structure.fixed_schedule:
        seated = old.board_of
        called = [pk for pk in (*sum(pairs, ()), *byes) if pk in draft.absent and pk not in seated]
        if called:
            reasons.append(_("Withdrawn or given a bye: %s.") % some_names(draft.players[pk].name for pk in called))
    if draft.round.published:
        reasons.append(
            _("The round is published, and the change will be listed among the corrections (C.04.2 art. 4.3, 4.4).")
        )
    if reasons:
        raise NeedsConfirmation(_("Make this change to round %d?") % draft.round.number, *more, *reasons)
