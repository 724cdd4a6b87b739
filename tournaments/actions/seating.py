"""Changes by hand to who plays whom: in a draft, or on the open boards of the last published round.

Players are given by their entries' ids. A change that breaks a rule, or touches a published round, asks first.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User

from players.shared.messages import Message, some_names
from players.shared.refusals import Refused
from tournaments.actions.byes import ARRANGED_BYES, check_bye_limit, check_not_barred, hold_bye_to_fide_mode
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.drafts import Draft
from tournaments.actions.fide_mode import check_changeable, depart, warn
from tournaments.actions.knockout.bracket import check_bracket_holds, following_through
from tournaments.actions.pairing_checks import wrong_colours
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.rechecks import recheck, rechecking
from tournaments.actions.rounds import find_round
from tournaments.models import ByeRequest, LogLine, Seat, Tournament
from tournaments.models.history import with_history
from tournaments.models.loading import load_crosstable
from tournaments.models.result_report import open_reports
from tournaments.rules.crosstable import REQUESTED_BYES, Outcome
from tournaments.rules.fide_mode import COLOURS, PAIRINGS_CHANGED
from tournaments.rules.recorded_result import FORFEIT_RESULTS
from tournaments.rules.seating import Seating

BYES = {
    Outcome.PAIRING_BYE: Message("Pairing-allocated bye"),
    Outcome.FULL_BYE: Message("Full-point bye"),
    Outcome.HALF_BYE: Message("Half-point bye"),
    Outcome.ZERO_BYE: Message("Zero-point bye"),
}


def bye_names(tournament: Tournament) -> dict[Outcome, Message]:
    return {**BYES, **tournament.structure.bye_names}


@rechecking
def swap_players(
    tournament: Tournament,
    user: User | None,
    number: int,
    one: int,
    other: int,
    *,
    seen: str | None = None,
    confirmed: Confirmed = False,
) -> None:
    """Each takes the other's place, be it a chair, a bye or none."""
    with _editing(tournament, number, seen, one, other) as draft:
        action = Message("Swapped two teams") if tournament.for_teams else Message("Swapped two players")
        _apply(draft, draft.seating.swapped(one, other), user, confirmed, action, entry_id=one, opponent_id=other)


@rechecking
def pair_by_hand(
    tournament: Tournament,
    user: User | None,
    number: int,
    white: int,
    black: int,
    *,
    seen: str | None = None,
    confirmed: Confirmed = False,
) -> None:
    """Seats the two at the first free board. Their former opponents are left over."""
    with _editing(tournament, number, seen, white, black) as draft:
        if (white, black) not in draft.seating.boards.values():
            seating = draft.seating.with_pairs([(white, black)], tournament.first_table)
            action = (
                Message("Paired two teams by hand") if tournament.for_teams else Message("Paired two players by hand")
            )
            _apply(draft, seating, user, confirmed, action, entry_id=white, opponent_id=black)


@rechecking
def unpair(
    tournament: Tournament,
    user: User | None,
    number: int,
    players: Sequence[int],
    *,
    seen: str | None = None,
    confirmed: Confirmed = False,
) -> None:
    """Dissolves these players' games, and takes away their byes."""
    with _editing(tournament, number, seen) as draft:
        board_of = draft.seating.board_of
        for player in players:
            if player in draft.players:
                board = board_of.get(player)
                white, black = draft.seating.boards.get(board or 0, (player, None))
                action = Message("Unpaired a board") if board else Message("Took away a bye")
                details = {"board": board, "entry_id": white, "opponent_id": black}
                _apply(draft, draft.seating.without([player]), user, confirmed, action, **details)


@rechecking
def give_bye(
    tournament: Tournament,
    user: User | None,
    number: int,
    player: int,
    bye: Outcome,
    *,
    seen: str | None = None,
    confirmed: Confirmed = False,
) -> None:
    if bye not in BYES:
        raise Refused(Message("That is not a kind of bye."))
    with _editing(tournament, number, seen, player) as draft:
        if not tournament.structure.takes_requests and bye is not tournament.structure.odd_one_out:
            raise Refused(Message("This format has no byes on request: whoever is absent loses by forfeit."))
        names = bye_names(tournament)
        details = {"entry_id": player, "before": names.get(draft.seating.byes.get(player, Outcome.PENDING), "")}
        seating = draft.seating.with_bye(player, bye)
        _apply(draft, seating, user, confirmed, Message("Gave a bye"), after=names[bye], **details)


def pair_leftovers(tournament: Tournament, user: User | None, number: int, *, seen: str | None = None) -> None:
    """Pairs those without a place among themselves, by the engine. If they are odd, the bye's holder joins."""
    with _editing(tournament, number, seen) as draft:
        if draft.round.published:
            raise Refused(Message("Round %(number)d is already published. Pair its players by hand.", number=number))
        waiting = {player.id for player in draft.leftovers}
        if not waiting:
            raise Refused(Message("Nobody is left over."))
        if len(waiting) % 2:
            waiting.update(draft.seating.pairing_byes[:1])
        seating = draft.seating.without(waiting)
        structure = draft.table.structure
        if structure.absent_forfeit:
            waiting |= draft.absent.keys() - seating.board_of.keys() - draft.knocked_out
        if len(waiting) == 1 and not structure.absent_forfeit:
            seating = seating.with_bye(min(waiting), structure.odd_one_out)
            if broken := draft.broken_rules([], waiting):
                raise Refused(broken[0])
        else:
            numbers = {draft.players[pk].number for pk in waiting}
            seating = draft.with_pairing(seating, draft.table.engine.pair_among(draft.table, numbers))
        _apply(draft, seating, user, True, Message("Paired the leftovers"))


@rechecking
def swap_colours(
    tournament: Tournament,
    user: User | None,
    number: int,
    player: int,
    *,
    seen: str | None = None,
    confirmed: Confirmed = False,
) -> None:
    """For this player's game, in any round: if it was played the wrong way round, both keep what they scored."""
    with changing(tournament):
        draft = Draft(tournament, find_round(tournament, number, seen))
        board = draft.seating.board_of.get(player)
        if board is None:
            raise Refused(Message("That player has no game in round %(number)d.", number=number))
        check_changeable(tournament, number)
        white, black = draft.seating.boards[board]
        seating = draft.seating.swapped(white, black)
        reasons = _consequences(draft, seating)
        with following_through(tournament, user, draft.round, board) as undone:
            _store_keeping_results(draft, seating, board)
        _ask_about(draft, user, confirmed, [*reasons, *undone])
        details = {"round_number": number, "board": board, "entry_id": black, "opponent_id": white}
        log(tournament, user, Message("Swapped colours"), public=draft.round.published, **details)
        if draft.round.published:
            recalculate_ratings(tournament)  # the players' histories keep each game's colour


def _store_keeping_results(draft: Draft, swapped: Seating, board: int) -> None:
    """The games become new ones, so that a result typed for the old colours cannot land on them."""
    games, seats = draft.round.games.filter(match__table=board), draft.round.seats.filter(match__table=board)
    played = [(game, list(game.log.values_list("id", flat=True))) for game in games.in_order().select_related("match")]
    staying = list(seats.filter(stays_in=True).values_list("entry", flat=True))
    draft.store(swapped)
    match = played[0][0].match
    draft.round.matches.filter(table=board).update(
        day=match.day,
        released=match.released,
        named_winner=match.named_winner and sum(Seat.Side.values) - match.named_winner,
        ruling=match.ruling,
    )
    seats.filter(entry__in=staying).update(stays_in=True)
    new_match = draft.round.matches.get(table=board)
    new_match.games.all().delete()  # The match may have had more or fewer games than a new one gets.
    for game, lines in played:
        game.pk, game.match, game.white_id, game.black_id = None, new_match, game.black_id, game.white_id
        game.save()
        game.record(game.recorded.with_colours_swapped())
        LogLine.objects.filter(pk__in=lines).update(game=game)


@contextmanager
def _editing(tournament: Tournament, number: int, seen: str | None, *players: int) -> Iterator[Draft]:
    with changing(tournament):
        draft = Draft(tournament, find_round(tournament, number, seen))
        if number < tournament.progress.round:
            raise Refused(
                Message("A later round is published, so the pairings of round %(number)d stand.", number=number)
            )
        if not all(player in draft.players for player in players):
            raise Refused(Message("That player is not in this tournament."))
        if len(set(players)) < len(players):
            raise Refused(Message("Choose two different players."))
        yield draft


def _apply(
    draft: Draft, seating: Seating, user: User | None, confirmed: Confirmed, action: Message, **details: Any
) -> None:
    round_, old, reasons = draft.round, draft.seating, []
    as_asked = seating
    if round_.published:
        # Everybody has a place in a published round, so whoever is left without one scores zero.
        placed = {*seating.board_of, *seating.byes}
        unplaced = [pk for pk in (*old.board_of, *old.byes) if pk not in placed]
        seating = Seating(seating.boards, {**dict.fromkeys(unplaced, Outcome.ZERO_BYE), **seating.byes})
        check_bracket_holds(draft, seating)
        reasons = [*_forfeits_lost(draft, seating), *_days_lost(draft, seating)]
        if names := [draft.players[pk].name for pk in unplaced if old.byes.get(pk) is not Outcome.ZERO_BYE]:
            reasons.append(Message("Left without a game, with zero points: %(names)s.", names=some_names(names)))
    if seating == old:
        return
    _keep_requests(draft, as_asked)
    reasons += _consequences(draft, seating)
    board_of = seating.board_of
    if not round_.published and any(board_of.get(pk, board) != board for pk, board in draft.fixed_boards.items()):
        seating = draft.in_order(seating)
    draft.store(seating)
    _ask_about(draft, user, confirmed, reasons)
    for pk, bye in as_asked.byes.items() - old.byes.items():
        hold_bye_to_fide_mode(draft.tournament, user, confirmed, pk, round_.number, bye)
    log(draft.tournament, user, action, round_number=round_.number, public=round_.published, **details)
    if round_.published:
        recalculate_ratings(draft.tournament)


def _forfeits_lost(draft: Draft, seating: Seating) -> list[Message]:
    """A played game cannot be dissolved. A forfeit can, so that its winner gets a game after all."""
    if not seating.boards:
        raise Refused(Message("That would leave the round without a game. Take the round back instead."))
    lost = []
    for game in draft.round.games.listed():
        board = game.table
        if seating.boards.get(board) != draft.seating.boards[board] and not game.recorded.pending:
            if game.recorded.result not in FORFEIT_RESULTS:
                raise Refused(Message("Board %(number)d has a result. Clear it first.", number=board))
            if (reason := Message("The forfeit on board %(number)d is cancelled.", number=board)) not in lost:
                lost.append(reason)
    return lost


def _days_lost(draft: Draft, seating: Seating) -> list[Message]:
    """A day was agreed between two opponents, so it does not pass to another pair."""
    old, lost = draft.seating.boards, []
    changed = [table for table, pair in old.items() if seating.boards.get(table) != pair]
    days = {
        *draft.round.matches.filter(table__in=changed).exclude(day=None).values_list("table", "day"),
        *draft.round.games.filter(match__table__in=changed).exclude(day=None).values_list("match__table", "day"),
    }
    for table, day in sorted(days):
        one, other = (draft.players[pk].name for pk in old[table])
        lost.append(Message("The day set for %(one)s – %(other)s, %(day)s, is dropped.", one=one, other=other, day=day))
    return lost


def _consequences(draft: Draft, seating: Seating) -> list[Message]:
    """The rules that the new seating breaks, and what else follows from it."""
    old = draft.seating
    known = set(old.boards.values())
    pairs = [pair for pair in seating.boards.values() if pair not in known]
    byes = [pk for pk in seating.pairing_byes if pk not in old.pairing_byes]
    reasons = draft.broken_rules(pairs, byes)
    if draft.tournament.in_fide_mode and (colours := list(wrong_colours(draft.table, draft.numbered(pairs)))):
        warn(draft.tournament, False, COLOURS, *colours)
    if byes and len(seating.pairing_byes) > 1 and not draft.table.structure.eliminates:
        reasons.append(Message("Only one player gets the pairing-allocated bye (C.04.1 art. 3)."))
    if not draft.table.structure.absent_forfeit:
        seated = old.board_of
        called = [draft.players[pk].name for pk in (*sum(pairs, ()), *byes) if pk in draft.absent and pk not in seated]
        if called:
            reasons.append(Message("Withdrawn or given a bye: %(names)s.", names=some_names(called)))
    for game, _results in open_reports(draft.tournament):
        board = game.match.table
        dropped = Message("What the players have reported for board %(number)d is dropped.", number=board)
        if game.round == draft.round and seating.boards.get(board) != old.boards[board] and dropped not in reasons:
            reasons.append(dropped)
    if draft.round.published and not draft.tournament.in_fide_mode:
        reasons.append(
            Message(
                "The round is published, and the change will be listed among the corrections (C.04.2 art. 4.3, 4.4)."
            )
        )
    return reasons


def _ask_about(draft: Draft, user: User | None, confirmed: Confirmed, reasons: list[Message]) -> None:
    """After the change is stored. In a published round each change stands alone, and is checked at once."""
    tournament, number = draft.tournament, draft.round.number
    if tournament.in_fide_mode and draft.round.published:
        table = with_history(tournament, load_crosstable(tournament)).competitors
        faults = recheck(table, [number], by_name=True).get(number, [])
        verdict = Message("not as the pairing rules give") if faults else Message("as the pairing rules give")
        depart(tournament, user, confirmed, PAIRINGS_CHANGED, *reasons, *faults, round_number=number, after=verdict)
    elif reasons:
        button = Message("Change the pairings")
        ask_first(
            confirmed,
            Message("Make this change to round %(number)d?", number=draft.round.number),
            *reasons,
            button=button,
        )


def _keep_requests(draft: Draft, seating: Seating) -> None:
    """A bye given here is a requested bye like any other: it counts against the limit, and outlasts the round."""
    tournament, round_, old = draft.tournament, draft.round, draft.seating
    if not tournament.structure.takes_requests:
        return
    given = {pk: bye for pk, bye in seating.byes.items() - old.byes.items() if bye in ARRANGED_BYES}
    newly_placed = (seating.board_of.keys() - old.board_of.keys()) | (set(seating.pairing_byes) - old.byes.keys())
    moved = {*newly_placed, *given, *dict(old.byes.items() - seating.byes.items())}
    if not ByeRequest.objects.filter(entry__in=moved, round_number=round_.number).delete()[0] and not given:
        return
    for entry in tournament.competitors.filter(pk__in=given):
        check_not_barred(tournament, entry, given[entry.pk])
        if given[entry.pk] in REQUESTED_BYES:
            check_bye_limit(tournament, entry, round_.number)
        entry.bye_requests.create(round_number=round_.number, outcome=given[entry.pk])
    # The arbiter made this change in the draft itself, so it does not put the draft out of date.
    if "players" in round_.basis and round_.basis["players"] == draft.basis["players"] and not round_.published:
        round_.basis["players"] = Draft(tournament, round_).basis["players"]
