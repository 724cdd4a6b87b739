"""A round's life: paired into a draft, then published or discarded, and perhaps taken back.

The caller names the round, so a request that is sent twice does nothing the second time. `seen` is the stamp of the
round or draft that the caller was looking at; an action refuses to work on any other.
"""

from collections import Counter
from collections.abc import Callable
from random import Random, SystemRandom

from django.contrib.auth.models import User
from django.db import transaction

from players.shared.messages import Counted, Message, some_names
from players.shared.refusals import Refused
from tournaments.actions.attendance import confirm_check_in, leave_out
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.chess960 import draw_start_positions
from tournaments.actions.drafts import Draft, basis_of, seating_digest
from tournaments.actions.entry_details import cancel_adjustment
from tournaments.actions.fide_mode import depart, note
from tournaments.actions.fide_results import PUBLISHED
from tournaments.actions.keeping_apart import rewind_rules
from tournaments.actions.knockout.bracket import check_bracket_holds
from tournaments.actions.leavers import forfeit_leavers_games, strike_out_leavers
from tournaments.actions.numbering import prepare_first_round, renumber
from tournaments.actions.postponing import postpone_overtaken, rounds_of_overdue_games
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.rechecks import recheck, rechecking
from tournaments.actions.season import keep_open
from tournaments.models import Adjustment, Round, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.result_report import open_reports
from tournaments.rules.crosstable import Crosstable, Outcome, Result
from tournaments.rules.fide_mode import BY_HAND, FULL_BYE, NOTED, TAKEN_BACK
from tournaments.rules.pairing import Pairing, pair_round
from tournaments.rules.seating import Seating
from tournaments.rules.teams.projection import competitors_of
from tournaments.signals import before_pairing

ATTEMPTS = 3


def pair(
    tournament: Tournament,
    user: User | None,
    number: int,
    *,
    by_hand: bool = False,
    confirmed: Confirmed = False,
    backup: bool = True,
) -> Round:
    """Pairs the round into a draft, or with `by_hand` opens an empty one. A round that exists is left as it is."""

    def make_way() -> None:
        _check_turn(tournament, number)
        confirm_check_in(tournament, confirmed)
        _ask_about_disputes(tournament, number, confirmed)
        _ask_about_open_games(tournament, number, confirmed)

    return _make_draft(tournament, user, number, confirmed, make_way, by_hand=by_hand, backup=backup)


def pair_again(
    tournament: Tournament, user: User | None, number: int, *, seen: str | None = None, confirmed: Confirmed = False
) -> Round:
    """Replaces the draft. If there is no legal pairing now, the old draft stays."""

    def make_way() -> None:
        _delete_draft(find_round(tournament, number, seen), confirmed)
        _check_turn(tournament, number)

    return _make_draft(tournament, user, number, confirmed, make_way, replacing=True)


def discard(
    tournament: Tournament, user: User | None, number: int, *, seen: str | None = None, confirmed: Confirmed = False
) -> None:
    with changing(tournament):
        if tournament.rounds.filter(number=number).exists():
            _delete_draft(find_round(tournament, number, seen), confirmed)
            renumber(tournament)
            log(tournament, user, Message("Discarded a draft"), round_number=number)


@rechecking
def publish(
    tournament: Tournament, user: User | None, number: int, *, seen: str | None = None, confirmed: Confirmed = False
) -> Round:
    """Makes the draft public. Whoever has no place in it gets their requested bye, or else zero points."""
    with changing(tournament):
        round_ = find_round(tournament, number)
        if round_.published:
            return round_
        draft = Draft(tournament, round_)
        if seen not in (None, draft.stamp):
            raise Refused(
                Message("Nothing was published: something changed while you were looking. Check the draft again.")
            )
        _check_publishable(draft, confirmed)

        seating = draft.in_order(draft.seating)
        playing = seating.board_of
        unplaced = {pk: draft.absent.get(pk, Outcome.ZERO_BYE) for pk in draft.players if pk not in playing}
        round_.published = True
        if by_hand := round_.basis.get("pairing") != seating_digest(seating):
            draft.record_basis()  # The arbiter had the results as they are now.
        draft.store(Seating(seating.boards, {**unplaced, **seating.byes}))
        log(tournament, user, PUBLISHED, round_number=number)
        if tournament.in_fide_mode:
            _note_departures(draft, user, confirmed, by_hand)
        draw_start_positions(tournament, number)
        forfeit_leavers_games(tournament)
        postpone_overtaken(tournament, user, number)
        keep_open(tournament, number)
        return round_


def _note_departures(draft: Draft, user: User | None, confirmed: Confirmed, by_hand: bool) -> None:
    """Publishing ends the changes by hand, so this is when they are compared with the system's pairing."""
    tournament, number = draft.tournament, draft.round.number
    if by_hand and (faults := recheck(load_crosstable(tournament).competitors, [number], by_name=True)):
        depart(tournament, user, confirmed, BY_HAND, *faults[number], round_number=number)
    for pk, bye in draft.seating.byes.items():
        if bye is Outcome.FULL_BYE:
            note(tournament, user, FULL_BYE, round_number=number, entry_id=pk)


def publish_schedule(tournament: Tournament, user: User | None, confirmed: Confirmed = False) -> None:
    """Pairs and publishes all remaining rounds, so that a league's matches can be given their days."""
    with changing(tournament):
        if not tournament.structure.fixed_schedule or not tournament.progress.round:
            raise Refused(Message("Only a round robin whose first round is published has a schedule to publish."))
        for number in range(tournament.progress.round + 1, tournament.rounds_planned + 1):
            pair(tournament, user, number, confirmed=confirmed, backup=False)
            publish(tournament, user, number, confirmed=confirmed)


def take_back(
    tournament: Tournament, user: User | None, number: int, *, seen: str | None = None, confirmed: Confirmed = False
) -> None:
    """Deletes the last published round with its results, as if it had never been paired."""
    with changing(tournament):
        if not tournament.rounds.filter(number=number).exists():
            return
        round_ = find_round(tournament, number, seen)
        if not round_.published or tournament.progress.round != number:
            raise Refused(Message("Only the last published round can be taken back."))
        results = round_.games.exclude(result=Result.PENDING).count()
        lost = Counted("%(count)d result", "%(count)d results", count=results)
        # Whoever has left since is gone now, and so also misses the round when it is paired again.
        gone = tournament.competitors.filter(withdrawn_from__gt=number, gave_notice=False)
        adjustments = list(Adjustment.objects.filter(entry__tournament=tournament, round_number=number))
        reasons = [Message("Its pairings disappear from the public pages. Requested byes come back into force.")]
        if results:
            reasons.insert(0, Message("This deletes %(results)s, with the points and rating changes.", results=lost))
        if tournament.progress.has_draft:
            reasons.append(Message("The draft of round %(number)d is discarded.", number=number + 1))
        if names := some_names(gone.values_list("name", flat=True)):
            reasons.append(Message("Those who have withdrawn since will miss this round too: %(names)s.", names=names))
        if names := some_names(adjustment.entry.name for adjustment in adjustments):
            reasons.append(Message("Its bonus and penalty points are cancelled: %(names)s.", names=names))
        if tournament.in_fide_mode:
            reasons += [TAKEN_BACK.says, NOTED]
        button = Message("Take back the round")
        ask_first(confirmed, Message("Take back round %(number)d?", number=number), *reasons, button=button)
        note(tournament, user, TAKEN_BACK, round_number=number)
        tournament.rounds.filter(number__gte=number).delete()
        if number == 1:
            leave_out(tournament, list(gone.values_list("id", flat=True)))
        gone.update(withdrawn_from=number)
        tournament.entries.filter(absent_in__gt=number).update(absent_in=0)
        strike_out_leavers(tournament)
        rewind_rules(tournament, number)
        for adjustment in adjustments:
            cancel_adjustment(tournament, user, adjustment.pk)
        renumber(tournament)
        log(tournament, user, Message("Took back a round"), round_number=number, before=lost, public=True)
        recalculate_ratings(tournament)


def find_round(tournament: Tournament, number: int, seen: str | None = None) -> Round:
    round_ = tournament.rounds.filter(number=number).first()
    if round_ is None:
        raise Refused(Message("Round %(number)d is not paired.", number=number))
    if seen not in (None, round_.stamp):
        raise Refused(
            Message("Nothing was done: round %(number)d changed while you were looking. Check it again.", number=number)
        )
    return round_


def _check_turn(tournament: Tournament, number: int) -> None:
    last = tournament.rounds.last()
    if last and not last.published:
        raise Refused(Message("Publish or discard the draft of round %(number)d first.", number=last.number))
    last_number = last.number if last else 0
    due = last_number + 1
    if number != due:
        raise Refused(Message("The next round to pair is round %(number)d.", number=due))
    if number > max(tournament.rounds_planned, 1):
        raise Refused(
            Message(
                "All %(number)d rounds are paired. To play another, raise the number of rounds in the settings.",
                number=last_number,
            )
        )
    if tournament.competitors.filter(no_show=False).count() < 2:
        if tournament.for_teams:
            raise Refused(Message("Pairing needs at least two teams. Add teams first."))
        raise Refused(Message("Pairing needs at least two players. Add players first."))


def _ask_about_disputes(tournament: Tournament, number: int, confirmed: Confirmed) -> None:
    """A disputed report that counted at once leaves no game open, so nothing else would stop the arbiter."""
    reasons = [
        Message(
            "Round %(number)d, board %(board)d counts as %(result)s, but the players disagree.",
            number=game.round.number,
            board=game.match.table,
            result=game.recorded.text,
        )
        for game, _results in open_reports(tournament)
        if not game.recorded.pending
    ]
    if reasons and not tournament.structure.fixed_schedule:
        button = Message("Pair the round")
        ask_first(
            confirmed,
            Message("Pair round %(number)d while a result is disputed?", number=number),
            *reasons,
            button=button,
        )


def _ask_about_open_games(tournament: Tournament, number: int, confirmed: Confirmed) -> None:
    """A fixed schedule may be published ahead without a question, unless play has passed an open game by."""
    progress, uses_results = tournament.progress, tournament.engine.uses_results
    if tournament.structure.eliminates and (undecided := [*progress.missing, *progress.postponed]):
        raise Refused(Message("Every match of round %(number)d needs a winner first.", number=min(undecided)))
    fixed = tournament.structure.fixed_schedule
    still_open = Counter(progress.missing)
    # FIDE asks about every postponed game. Otherwise only one that may have been forgotten is worth a question: not one
    # that is due on a coming day, nor any in a season.
    if uses_results and tournament.in_fide_mode:
        still_open.update(progress.postponed)
    elif uses_results and progress.postponed and not tournament.open_ended:
        still_open.update(rounds_of_overdue_games(tournament))
    if not still_open or (progress.missing_now and fixed):
        return
    reasons: list[Message] = [
        Counted(
            "%(count)d game of round %(number)d has no result.",
            "%(count)d games of round %(number)d have no result.",
            count=games,
            number=open_round,
        )
        for open_round, games in sorted(still_open.items())
    ]
    if uses_results:
        reasons.append(Message("An open game counts as a draw, for pairing only."))
    if progress.missing and not fixed:
        reasons.append(Message("Games that are still open when the new round is published become postponed."))
    button = Message("Pair the round early")
    ask_first(
        confirmed, Message("Pair round %(number)d before all results are in?", number=number), *reasons, button=button
    )


def _make_draft(
    tournament: Tournament,
    user: User | None,
    number: int,
    confirmed: Confirmed,
    make_way: Callable[[], None],
    *,
    by_hand: bool = False,
    replacing: bool = False,
    backup: bool = False,
) -> Round:
    """The engine works while the database is not locked, so that nobody's result has to wait for it.

    So the action is first rehearsed and rolled back, which gives the tournament to pair. Then it is done for real, with
    the pairing in hand, unless something that the pairing rests on has changed in between.
    """
    seed = SystemRandom().getrandbits(128)  # Both runs must draw the same lots.

    def prepare() -> Round | None:
        if not replacing and (existing := tournament.rounds.filter(number=number).first()):
            return existing
        make_way()
        if number == 1:
            prepare_first_round(tournament, user, Random(seed))
        return None

    for _attempt in range(ATTEMPTS):
        revision = Tournament.objects.values_list("revision", flat=True).get(pk=tournament.pk)
        with changing(tournament):
            if not (existing := prepare()):
                table = competitors_of(load_crosstable(tournament))
                _check_enough_left(table, confirmed)
            transaction.set_rollback(True)
        if existing:
            return existing
        pairing = None if by_hand or not table.engine.automatic else pair_round(table)
        if backup:
            before_pairing.send(None)
        with transaction.atomic():
            untouched = Tournament.objects.select_for_update().filter(pk=tournament.pk, revision=revision).exists()
            with changing(tournament):
                if existing := prepare():
                    return existing
                # Round 1 also rests on the rating list, which other tournaments move.
                now = table if untouched and number > 1 else competitors_of(load_crosstable(tournament))
                if now is table or _pairs_alike(tournament, now, table):
                    return _store_draft(tournament, user, now, pairing)
            transaction.set_rollback(True)
    raise Refused(Message("The tournament kept changing while round %(number)d was paired. Try again.", number=number))


def _pairs_alike(tournament: Tournament, one: Crosstable, other: Crosstable) -> bool:
    def entries(table: Crosstable) -> list[int]:
        return [player.id for player in table.players.values()]

    return entries(one) == entries(other) and basis_of(tournament, one) == basis_of(tournament, other)


def _store_draft(tournament: Tournament, user: User | None, table: Crosstable, pairing: Pairing | None) -> Round:
    round_ = Round.objects.create(tournament=tournament, number=table.rounds_paired + 1)
    draft = Draft(tournament, round_, table)
    seating, round_.basis = draft.seating, dict(draft.basis)
    if pairing:
        seating = draft.in_order(draft.with_pairing(seating, pairing))
        round_.basis["pairing"] = seating_digest(seating)
    draft.record_basis()
    draft.store(seating)
    action = Message("Paired a round") if pairing else Message("Began pairing a round by hand")
    log(tournament, user, action, round_number=round_.number)
    return round_


def _check_enough_left(table: Crosstable, confirmed: Confirmed) -> None:
    number = table.rounds_paired + 1
    if sum(number not in dict(player.byes_ahead) for player in table.players.values()) >= 2:
        return
    cause = Message("No game can be played in round %(number)d: fewer than two players are left.", number=number)
    if not table.structure.fixed_field:
        raise Refused(
            Message(
                "%(cause)s Bring someone back or cancel a bye, or end here by lowering the number of rounds in the "
                "settings.",
                cause=cause,
            )
        )
    # A round robin's number of rounds is fixed, so this is its only way to an end.
    ask_first(confirmed, Message("Enter the whole round as forfeits?"), cause, button=Message("Enter the forfeits"))


def _delete_draft(round_: Round, confirmed: Confirmed) -> None:
    if round_.published:
        raise Refused(
            Message("Round %(number)d is already published. It can only be taken back.", number=round_.number)
        )
    by_hand = round_.changed_by_hand or "pairing" not in round_.basis
    if by_hand and round_.seats.exists():
        question = Message("Throw away this draft of round %(number)d?", number=round_.number)
        button = Message("Throw away the draft")
        ask_first(confirmed, question, Message("What was paired or changed by hand in it is lost."), button=button)
    round_.delete()


def _check_publishable(draft: Draft, confirmed: Confirmed) -> None:
    number = draft.round.number
    check_bracket_holds(draft, draft.seating)
    if not draft.seating.boards and (draft.leftovers or not draft.table.structure.eliminates):
        raise Refused(Message("Round %(number)d has no game yet. Pair at least two players.", number=number))
    if number > draft.table.rounds:
        raise Refused(Message("The tournament now ends before round %(number)d. Discard this draft.", number=number))
    reasons = draft.staleness()
    if reasons and number == 1 and draft.table.structure.fixed_field:
        raise Refused(Message("The field has changed since the draw, and the whole table depends on it. Pair again."))
    reasons += draft.repeated_games()
    if leftovers := draft.leftovers:
        reasons.append(
            Message("Left out, with zero points: %(names)s.", names=some_names(player.name for player in leftovers))
        )
    if reasons:
        button = Message("Publish the round")
        ask_first(confirmed, Message("Publish round %(number)d as it stands?", number=number), *reasons, button=button)
