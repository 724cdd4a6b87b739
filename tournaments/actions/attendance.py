"""Who is there: check-in, withdrawal and return."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from players.actions.publicity import review_publicity
from players.rules.names import sort_key
from players.shared.messages import Counted, Message, some_names
from players.shared.refusals import Refused
from tournaments.actions.byes import set_bye, unseat
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.entries import ask_about_missed_rounds, check_field_open, check_room, take_in
from tournaments.actions.entry_details import current, current_competitor
from tournaments.actions.leavers import first_round_missed, forfeit_leavers_games, strike_out_leavers
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.side_effects import also_in_other_sections, byes_cancelled, games_dissolved, still_playing
from tournaments.actions.sign_ups import ask_about_waiting
from tournaments.models import Entry, Game, Tournament
from tournaments.rules.crosstable import MAX_ROUNDS, Outcome, Result
from tournaments.rules.recorded_result import FORFEIT_RESULTS


def check_in(
    tournament: Tournament,
    user: User | None,
    entry: Entry,
    present: bool = True,
    confirmed: Confirmed = False,
    number: int = 1,
) -> None:
    """For round `number`. The caller says whether the player is present, so two desks do not undo each other's tick."""
    with changing(tournament):
        entry = current(tournament, entry)
        _check_round(tournament, number)
        if present and entry.no_show and number == 1:
            # The desk that sends the tick may not have heard of the withdrawal.
            question = Message("%(name)s was withdrawn or left out. Enter them again?", name=entry.name)
            button = Message("Enter the player again")
            ask_first(confirmed, question, *_admit(tournament, user, entry, Outcome.ZERO_BYE), button=button)
        elif arrived(tournament, number).filter(pk=entry.pk).exists() != present:
            if present and number > 1:
                _make_available(tournament, user, entry, number, confirmed)
            _tick(tournament.entries.filter(pk=entry.pk), number, present)
            action = Message("Checked in a player") if present else Message("Undid a check-in")
            log(tournament, user, action, entry=entry, round_number=number)


def _make_available(tournament: Tournament, user: User | None, entry: Entry, number: int, confirmed: Confirmed) -> None:
    """Someone who has turned up is to be paired, whatever was arranged before."""
    if entry.misses(number):
        button = Message("Bring the player back")
        ask_first(confirmed, Message("%(name)s has withdrawn. Bring them back?", name=entry.name), button=button)
    if entry.no_show or entry.misses(number):
        bring_back(tournament, user, entry, confirmed=confirmed)
    if entry.bye_requests.filter(round_number=number).exists():
        question = Message("%(name)s has a bye in round %(number)d. Cancel it?", name=entry.name, number=number)
        ask_first(confirmed, question, button=Message("Cancel the bye"))
        set_bye(tournament, user, entry, number, None, confirmed)


def _tick(entries: QuerySet[Entry], number: int, present: bool = True) -> None:
    if number == 1:
        entries.update(checked_in=present)
    elif present:
        entries.update(present_in=number, absent_in=0)
    else:
        entries.update(present_in=0)


def check_in_all(tournament: Tournament, user: User | None, number: int = 1) -> None:
    """Those who were withdrawn or left out stay out. After round 1, so do those who have a bye."""
    with changing(tournament):
        _check_round(tournament, number)
        _tick(awaited(tournament, number) if number > 1 else tournament.entries.filter(no_show=False), number)
        log(tournament, user, Message("Checked in everyone"), round_number=number)


def arrived(tournament: Tournament, number: int) -> QuerySet[Entry]:
    """Those who have checked in for that round. After round 1, a bye or a withdrawal that came later overrules it."""
    if number == 1:
        return tournament.entries.filter(no_show=False, checked_in=True)
    return _expected(tournament, number).filter(present_in=number)


def awaited(tournament: Tournament, number: int = 1) -> QuerySet[Entry]:
    """Those who have neither checked in for that round nor asked for a bye in it."""
    return _expected(tournament, number).exclude(Q(checked_in=True) if number == 1 else Q(present_in=number))


def _expected(tournament: Tournament, number: int) -> QuerySet[Entry]:
    playing = tournament.entries.filter(no_show=False).exclude(withdrawn_from__lte=number)
    return playing.exclude(bye_requests__round_number=number)


def mark_absent(tournament: Tournament, user: User | None, number: int, confirmed: Confirmed = False) -> None:
    """Whoever has not checked in misses this later round, and no other."""
    with changing(tournament):
        _check_round(tournament, number)
        _check_two_present(tournament, number)
        if tournament.progress.has_draft:
            question = Message("Pair round %(number)d again, with those who are present?", number=number)
            button = Message("Pair the round again")
            ask_first(
                confirmed,
                question,
                Message("The draft of round %(number)d is discarded.", number=number),
                button=button,
            )
            tournament.rounds.filter(published=False).delete()
        if absent := awaited(tournament, number).exclude(absent_in=number).update(absent_in=number):
            log(tournament, user, Message("Noted who is absent"), round_number=number, after=absent)


def leave_out_absent(tournament: Tournament, user: User | None, confirmed: Confirmed = False) -> int:
    """Closes the check-in so that round 1 can be paired (C.04.2 art. 4.1), and returns how many were left out."""
    with changing(tournament):
        _check_round(tournament, 1)
        _check_two_present(tournament, 1)
        # Pairing asks this too, but by then the absent would be out whatever the answer.
        ask_about_waiting(tournament, confirmed)
        absent = dict(awaited(tournament).values_list("id", "name"))
        if not absent:
            return 0
        question = Counted(
            "Leave out %(count)d player who has not checked in?",
            "Leave out %(count)d players who have not checked in?",
            count=len(absent),
        )
        discarded = [Message("The draft of round 1 is discarded.")] if tournament.progress.has_draft else []
        button = Message("Leave out the absent")
        ask_first(confirmed, question, *discarded, *sorted(absent.values(), key=sort_key), button=button)
        tournament.rounds.all().delete()
        leave_out(tournament, list(absent))
        log(tournament, user, Message("Left out those who had not checked in"), after=len(absent))
    return len(absent)


def confirm_check_in(tournament: Tournament, confirmed: Confirmed) -> None:
    """Before a round is paired: asks about those who may be here without an entry, or entered but not here."""
    number = tournament.round_to_check_in
    if number == 1:
        ask_about_waiting(tournament, confirmed)
    if not number or not arrived(tournament, number).exists():
        return
    unaccounted = awaited(tournament, number).exclude(absent_in=number)
    if names := sorted(unaccounted.values_list("name", flat=True), key=sort_key):
        question = Counted(
            "%(count)d player has not checked in. Pair them all the same?",
            "%(count)d players have not checked in. Pair them all the same?",
            count=len(names),
        )
        advice = Message("To leave them out, go back and choose “Pair only those present” on the check-in page.")
        ask_first(confirmed, question, some_names(names), advice, button=Message("Pair them all"))


def rounds_to_leave_from(tournament: Tournament, entry: Entry) -> range:
    """A round robin takes no notice in advance, since whether the games count is judged when the player leaves."""
    first = first_round_missed(tournament, entry)
    last = tournament.rounds_planned
    if tournament.structure.fixed_schedule:
        last = min(last, max(first, tournament.round_being_played + 1))
    return range(first, last + 1)


def withdraw(
    tournament: Tournament, user: User | None, entry: Entry, confirmed: Confirmed = False, from_round: int = 0
) -> None:
    """From the next round on, or from a later one. Whoever misses even round 1 is left out, as at check-in."""
    with changing(tournament):
        entry = current_competitor(tournament, entry)
        possible = rounds_to_leave_from(tournament, entry)
        first = from_round or possible.start
        if entry.no_show or entry.misses(first):
            return
        if not possible:
            raise Refused(Message("The last round has been paired, so there is nothing left to withdraw from."))
        if first not in possible:
            raise Refused(
                Message("The withdrawal cannot begin with round %(first)d. Choose the round again.", first=first)
            )
        byes = entry.bye_requests.filter(round_number__range=(first, (entry.withdrawn_from or MAX_ROUNDS + 1) - 1))
        reasons = byes_cancelled(byes.exclude(outcome=Outcome.ZERO_BYE))
        leaves_draft = first == possible.start and not tournament.structure.absent_forfeit
        if leaves_draft:
            reasons += games_dissolved(tournament, [entry.pk])
        if first == 1:
            leave_out(tournament, [entry.pk])
        else:
            entry.withdrawn_from, entry.gave_notice = first, first > possible.start
            entry.save(update_fields=["withdrawn_from", "gave_notice"])
            reasons += _forfeit_games(tournament, entry)
            if leaves_draft:
                unseat(tournament, [entry.pk])
        if reasons:
            ask_first(confirmed, Message("Withdraw %(name)s?", name=entry.name), *reasons, button=Message("Withdraw"))
        action = Message("Withdrew a team") if entry.is_team else Message("Withdrew a player")
        log(tournament, user, action, entry=entry, round_number=first)


def _forfeit_games(tournament: Tournament, entry: Entry) -> list[Message]:
    still_open = Game.objects.of(entry).filter(round__published=True).pending().values_list("round__number", flat=True)
    before = set(still_open.all())
    forfeit_leavers_games(tournament)
    strike_out_leavers(tournament)
    reasons: list[Message] = []
    lost = tuple(sorted(before - set(still_open.all())))
    if lost and entry.is_team:
        reasons.append(
            Counted(
                "They lose their match of round %(rounds)s by forfeit.",
                "They lose their matches of rounds %(rounds)s by forfeit.",
                count=len(lost),
                rounds=lost,
            )
        )
    elif lost:
        reasons.append(
            Counted(
                "They lose their game of round %(rounds)s by forfeit.",
                "They lose their games of rounds %(rounds)s by forfeit.",
                count=len(lost),
                rounds=lost,
            )
        )
    if current(tournament, entry).struck_out:
        reasons.append(Message("They have played fewer than half their games, so those games leave the standings."))
        reasons.append(Message("The games stay rated."))
    return reasons


def bring_back(
    tournament: Tournament,
    user: User | None,
    entry: Entry,
    missed: Outcome = Outcome.ZERO_BYE,
    confirmed: Confirmed = False,
) -> None:
    """Someone withdrawn keeps their history; someone left out at check-in comes as a late entry, with `missed`."""
    with changing(tournament):
        entry = current_competitor(tournament, entry)
        if entry.expelled:
            raise Refused(Message("%(name)s has been expelled. Cancel the expulsion first.", name=entry.name))
        reasons = []
        if entry.no_show:
            ask_about_missed_rounds(tournament, missed, confirmed)
            reasons = _admit(tournament, user, entry, missed)
        elif entry.withdrawn_from:
            next_round = max(first_round_missed(tournament, entry), entry.withdrawn_from)
            if entry.struck_out:
                reasons.append(Message("Their games count in the standings again."))
            entry.withdrawn_from, entry.struck_out = None, False
            entry.save(update_fields=["withdrawn_from", "struck_out"])
            reasons += _reopen_games(tournament, entry, next_round) + _rejoin(tournament, entry)
            action = Message("Brought a team back") if entry.is_team else Message("Brought a player back")
            log(tournament, user, action, entry=entry, round_number=next_round)
        if reasons:
            button = Message("Bring back")
            ask_first(confirmed, Message("Bring %(name)s back?", name=entry.name), *reasons, button=button)


def _reopen_games(tournament: Tournament, entry: Entry, first_round: int) -> list[Message]:
    """A round robin's rounds may be published in advance, where the withdrawal forfeited games not yet due."""
    due = Game.objects.of(entry).filter(round__number__gte=first_round, result__in=FORFEIT_RESULTS)
    rounds = sorted(set(due.values_list("round__number", flat=True)))
    if due.set_result(Result.PENDING):
        forfeit_leavers_games(tournament)
        recalculate_ratings(tournament)
    return [Message("Their forfeit in round %(round)d is cancelled.", round=number) for number in rounds]


def _admit(tournament: Tournament, user: User | None, entry: Entry, missed: Outcome) -> list[Message]:
    check_field_open(tournament)
    check_room(tournament, 1)
    tournament.competitors.filter(pk=entry.pk).update(no_show=False, checked_in=not entry.is_team)
    take_in(tournament, [entry], missed)
    log(tournament, user, Message("Admitted a team") if entry.is_team else Message("Admitted a player"), entry=entry)
    return _rejoin(tournament, entry)


def _rejoin(tournament: Tournament, entry: Entry) -> list[Message]:
    """While the player was out, they may have joined another section, and another may have been given their board."""
    reasons = also_in_other_sections(tournament, [entry])
    others = still_playing(tournament).exclude(pk=entry.pk)
    if entry.fixed_board and others.filter(fixed_board=entry.fixed_board).exists():
        tournament.competitors.filter(pk=entry.pk).update(fixed_board=None)
        reasons.append(Message("%(name)s loses their fixed board, which is taken.", name=entry.name))
    return reasons


def leave_out(tournament: Tournament, ids: Collection[int]) -> None:
    check_field_open(tournament)
    unseat(tournament, ids)
    tournament.competitors.filter(pk__in=ids).update(
        no_show=True,
        checked_in=False,
        number=0,
        virtual_points=None,
        withdrawn_from=None,
        struck_out=False,
        expelled=False,
    )
    renumber(tournament)
    review_publicity(tournament.entries.filter(pk__in=ids).values_list("player", flat=True))


def _check_round(tournament: Tournament, number: int) -> None:
    if tournament.for_teams:
        raise Refused(Message("A team event has no check-in. Withdraw a team that has not come, or give it a bye."))
    if number <= tournament.progress.round:
        raise Refused(Message("Round %(number)d has been published, so its check-in is over.", number=number))
    if number != tournament.round_to_check_in:
        raise Refused(Message("There is no check-in for round %(number)d.", number=number))


def _check_two_present(tournament: Tournament, number: int) -> None:
    if arrived(tournament, number).count() < 2:
        raise Refused(Message("Fewer than two players have checked in. Tick those who are here first."))
