"""Who is there: check-in, withdrawal and return."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.actions.publicity import review_publicity
from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from tournaments.actions.byes import unseat
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.drafts import some_names
from tournaments.actions.entries import check_field_open, check_room, take_in
from tournaments.actions.entry_details import current
from tournaments.actions.leavers import first_round_missed, forfeit_leavers_games, strike_out_leavers
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Entry, Game, Tournament
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.recorded_result import FORFEIT_RESULTS


def check_in(tournament: Tournament, user: User | None, entry: Entry, present: bool = True) -> None:
    """It states the tick instead of turning it over, so two people may tick the same player."""
    with changing(tournament):
        entry = current(tournament, entry)
        _refuse_after_start(tournament)
        if present and entry.no_show:
            _admit(tournament, user, [entry], Outcome.ZERO_BYE)
        elif entry.checked_in != present:
            tournament.entries.filter(pk=entry.pk).update(checked_in=present)
            action = Message("Checked in a player") if present else Message("Undid a check-in")
            log(tournament, user, action, entry=entry)


def check_in_all(tournament: Tournament, user: User | None) -> None:
    with changing(tournament):
        _refuse_after_start(tournament)
        if left_out := list(tournament.entries.filter(no_show=True)):
            _admit(tournament, user, left_out, Outcome.ZERO_BYE)
        tournament.entries.update(checked_in=True)
        log(tournament, user, Message("Checked in everyone"))


def awaited(tournament: Tournament) -> QuerySet[Entry]:
    """Those who have neither checked in nor asked for a bye in round 1."""
    return tournament.entries.filter(no_show=False, checked_in=False).exclude(bye_requests__round_number=1)


def leave_out_absent(tournament: Tournament, user: User | None) -> int:
    """Closes the check-in (C.04.2 art. 4.1), and returns how many were left out."""
    with changing(tournament):
        _refuse_after_start(tournament)
        if tournament.entries.filter(no_show=False, checked_in=True).count() < 2:
            raise Refused(_("Fewer than two players have checked in. Tick those who are here first."))
        if absent := list(awaited(tournament).values_list("id", flat=True)):
            leave_out(tournament, absent)
            log(tournament, user, Message("Left out those who had not checked in"), after=len(absent))
    return len(absent)


def confirm_check_in(tournament: Tournament, confirmed: Confirmed) -> None:
    """Before round 1: where the check-in has been used, pairing someone who is not ticked must be meant."""
    if not tournament.entries.filter(checked_in=True).exists():
        return
    if names := list(awaited(tournament).values_list("name", flat=True)):
        question = ngettext(
            "%d player has not checked in. Pair them all the same?",
            "%d players have not checked in. Pair them all the same?",
            len(names),
        )
        ask_first(
            confirmed,
            question % len(names),
            some_names(names),
            _("To leave them out, go back and choose “Pair only those present” on the check-in page."),
        )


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
        entry = current(tournament, entry)
        possible = rounds_to_leave_from(tournament, entry)
        first = from_round or possible.start
        if entry.no_show or entry.misses(first):
            return
        if not possible:
            raise Refused(_("The last round has been paired, so there is nothing left to withdraw from."))
        if first not in possible:
            raise Refused(_("The withdrawal cannot begin with round %d. Choose the round again.") % first)
        if first == 1:
            leave_out(tournament, [entry.pk])
        else:
            entry.withdrawn_from, entry.gave_notice = first, first > possible.start
            entry.save(update_fields=["withdrawn_from", "gave_notice"])
            _follow_withdrawal(tournament, entry, confirmed)
            if not (tournament.structure.fixed_schedule or entry.gave_notice):
                unseat(tournament, [entry.pk])
        log(tournament, user, Message("Withdrew a player"), entry=entry, round_number=first)


def _follow_withdrawal(tournament: Tournament, entry: Entry, confirmed: Confirmed) -> None:
    still_open = Game.objects.of(entry).filter(round__published=True).pending().values_list("round__number", flat=True)
    before = set(still_open.all())
    forfeit_leavers_games(tournament)
    strike_out_leavers(tournament)
    reasons: list[Message] = []
    if lost := tuple(sorted(before - set(still_open.all()))):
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
    if reasons:
        ask_first(confirmed, Message("Withdraw %(name)s?", name=entry.name), *reasons)


def bring_back(tournament: Tournament, user: User | None, entry: Entry, missed: Outcome = Outcome.ZERO_BYE) -> None:
    """Someone withdrawn keeps their history; someone left out at check-in comes as a late entry, with `missed`."""
    with changing(tournament):
        entry = current(tournament, entry)
        if entry.no_show:
            _admit(tournament, user, [entry], missed)
        elif entry.withdrawn_from:
            next_round = max(first_round_missed(tournament, entry), entry.withdrawn_from)
            entry.withdrawn_from, entry.struck_out = None, False
            entry.save(update_fields=["withdrawn_from", "struck_out"])
            _reopen_games(tournament, entry, next_round)
            log(tournament, user, Message("Brought a player back"), entry=entry, round_number=next_round)


def _reopen_games(tournament: Tournament, entry: Entry, first_round: int) -> None:
    """A round robin's rounds may be published in advance, where the withdrawal forfeited games not yet due."""
    due = Game.objects.of(entry).filter(round__number__gte=first_round, result__in=FORFEIT_RESULTS)
    if due.set_result(Result.PENDING):
        forfeit_leavers_games(tournament)
        recalculate_ratings(tournament)


def _admit(tournament: Tournament, user: User | None, entries: list[Entry], missed: Outcome) -> None:
    check_room(tournament, len(entries))
    tournament.entries.filter(pk__in=[entry.pk for entry in entries]).update(no_show=False, checked_in=True)
    take_in(tournament, entries, missed)
    if len(entries) == 1:
        log(tournament, user, Message("Admitted a player"), entry=entries[0])


def leave_out(tournament: Tournament, ids: Collection[int]) -> None:
    check_field_open(tournament)
    unseat(tournament, ids)
    tournament.entries.filter(pk__in=ids).update(
        no_show=True, checked_in=False, number=0, virtual_points=None, withdrawn_from=None, struck_out=False
    )
    renumber(tournament)
    review_publicity(tournament.entries.filter(pk__in=ids).values_list("player", flat=True))


def _refuse_after_start(tournament: Tournament) -> None:
    if tournament.rounds.filter(published=True).exists():
        raise Refused(_("Round 1 has been published, so the check-in is over. Admit latecomers one by one."))
