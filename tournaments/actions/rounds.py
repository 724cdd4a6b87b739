"""A round's life: paired into a draft, then published or discarded, and perhaps taken back.

The caller names the round, so a request that is sent twice does nothing the second time. `seen` is the stamp of the
round or draft that the caller was looking at; an action refuses to work on any other.
"""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from players.shared.refusals import Refused
from tournaments.actions.attendance import confirm_check_in, leave_out
from tournaments.actions.change import NeedsConfirmation, changing, log
from tournaments.actions.drafts import Draft, seating_digest, some_names
from tournaments.actions.entry_details import cancel_adjustment
from tournaments.actions.leavers import forfeit_leavers_games, strike_out_leavers
from tournaments.actions.numbering import prepare_first_round, renumber
from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Adjustment, Round, Tournament
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.pairing import pair_round
from tournaments.rules.seating import Seating
from tournaments.signals import before_pairing


def pair(
    tournament: Tournament,
    user: User | None,
    number: int,
    *,
    by_hand: bool = False,
    confirmed: bool = False,
    backup: bool = True,
) -> Round:
    """Pairs the round into a draft, or with `by_hand` opens an empty one. A round that exists is left as it is."""
    if backup and not tournament.rounds.filter(number=number).exists():
        before_pairing.send(None)
    with changing(tournament):
        if existing := tournament.rounds.filter(number=number).first():
            return existing
        _check_turn(tournament, number)
        if number == 1:
            confirm_check_in(tournament, confirmed)
        missing = tournament.progress.missing_now
        if missing and tournament.engine.uses_results and not confirmed:
            reason = ngettext(
                "%(count)d game of round %(number)d has no result. It counts as a draw, for pairing only.",
                "%(count)d games of round %(number)d have no result. They count as draws, for pairing only.",
                missing,
            )
            question = _("Pair round %d before all results are in?") % number
            raise NeedsConfirmation(question, reason % {"count": missing, "number": number - 1})
        return _make_draft(tournament, user, number, by_hand, confirmed)


def pair_again(
    tournament: Tournament, user: User | None, number: int, *, seen: str | None = None, confirmed: bool = False
) -> Round:
    """Replaces the draft. If there is no legal pairing now, the old draft stays."""
    with changing(tournament):
        round_ = find_round(tournament, number, seen)
        _delete_draft(round_, confirmed)
        _check_turn(tournament, number)
        return _make_draft(tournament, user, number, by_hand=False, confirmed=confirmed)


def discard(
    tournament: Tournament, user: User | None, number: int, *, seen: str | None = None, confirmed: bool = False
) -> None:
    with changing(tournament):
        if tournament.rounds.filter(number=number).exists():
            _delete_draft(find_round(tournament, number, seen), confirmed)
            renumber(tournament)
            log(tournament, user, gettext_noop("Discarded a draft"), round_number=number)


def publish(
    tournament: Tournament, user: User | None, number: int, *, seen: str | None = None, confirmed: bool = False
) -> Round:
    """Makes the draft public. Whoever has no place in it gets their requested bye, or else zero points."""
    with changing(tournament):
        round_ = find_round(tournament, number)
        if round_.published:
            return round_
        draft = Draft(tournament, round_)
        if seen not in (None, draft.stamp):
            raise Refused(_("Nothing was published: something changed while you were looking. Check the draft again."))
        _check_publishable(draft, confirmed)

        seating = draft.in_order(draft.seating)
        playing = seating.board_of
        unplaced = {pk: draft.absent.get(pk, Outcome.ZERO_BYE) for pk in draft.players if pk not in playing}
        round_.published = True
        draft.store(Seating(seating.boards, {**unplaced, **seating.byes}))
        log(tournament, user, gettext_noop("Published a round"), round_number=number)
        forfeit_leavers_games(tournament)
        return round_


def take_back(
    tournament: Tournament, user: User | None, number: int, *, seen: str | None = None, confirmed: bool = False
) -> None:
    """Deletes the last published round with its results, as if it had never been paired."""
    with changing(tournament):
        if not tournament.rounds.filter(number=number).exists():
            return
        round_ = find_round(tournament, number, seen)
        if not round_.published or tournament.progress.round != number:
            raise Refused(_("Only the last published round can be taken back."))
        results = round_.games.exclude(result=Result.PENDING).count()
        lost = ngettext("%d result", "%d results", results) % results
        # Whoever has left since is gone now, and so also misses the round when it is paired again.
        gone = tournament.entries.filter(withdrawn_from__gt=number, gave_notice=False)
        adjustments = list(Adjustment.objects.filter(entry__tournament=tournament, round_number=number))
        if not confirmed:
            reasons = [_("Its pairings disappear from the public pages. Requested byes come back into force.")]
            if results:
                reasons.insert(0, _("This deletes %s, with the points and rating changes.") % lost)
            if tournament.progress.has_draft:
                reasons.append(_("The draft of round %d is discarded.") % (number + 1))
            if names := list(gone.values_list("name", flat=True)):
                reasons.append(_("Those who have withdrawn since will miss this round too: %s.") % some_names(names))
            if names := [adjustment.entry.name for adjustment in adjustments]:
                reasons.append(_("Its bonus and penalty points are cancelled: %s.") % some_names(names))
            raise NeedsConfirmation(_("Take back round %d?") % number, *reasons)
        tournament.rounds.filter(number__gte=number).delete()
        if number == 1:
            leave_out(tournament, list(gone.values_list("id", flat=True)))
        gone.update(withdrawn_from=number)
        strike_out_leavers(tournament)
        for adjustment in adjustments:
            cancel_adjustment(tournament, user, adjustment.pk)
        renumber(tournament)
        log(tournament, user, gettext_noop("Took back a round"), round_number=number, before=lost, public=True)
        recalculate_ratings(tournament)


def find_round(tournament: Tournament, number: int, seen: str | None = None) -> Round:
    round_ = tournament.rounds.filter(number=number).first()
    if round_ is None:
        raise Refused(_("Round %d is not paired.") % number)
    if seen not in (None, round_.stamp):
        raise Refused(_("Nothing was done: round %d changed while you were looking. Check it again.") % number)
    return round_


def _check_turn(tournament: Tournament, number: int) -> None:
    last = tournament.rounds.last()
    if last and not last.published:
        raise Refused(_("Publish or discard the draft of round %d first.") % last.number)
    due = last.number + 1 if last else 1
    if number != due:
        raise Refused(_("The next round to pair is round %d.") % due)
    if number > max(tournament.rounds_planned, 1):
        raise Refused(
            _("All %d rounds are paired. To play another, raise the number of rounds in the settings.") % (due - 1)
        )
    if tournament.entries.filter(no_show=False).count() < 2:
        raise Refused(_("Pairing needs at least two players. Add players first."))


def _make_draft(tournament: Tournament, user: User | None, number: int, by_hand: bool, confirmed: bool) -> Round:
    if number == 1:
        prepare_first_round(tournament, user)
    round_ = Round.objects.create(tournament=tournament, number=number)
    draft = Draft(tournament, round_)
    seating = draft.seating
    _check_enough_left(draft, confirmed)
    round_.basis = dict(draft.basis)
    by_hand = by_hand or not tournament.engine.automatic
    if not by_hand:
        seating = draft.in_order(draft.with_pairing(seating, pair_round(draft.table)))
        round_.basis["pairing"] = seating_digest(seating)
    draft.store(seating)
    action = gettext_noop("Began pairing a round by hand") if by_hand else gettext_noop("Paired a round")
    log(tournament, user, action, round_number=number)
    return round_


def _check_enough_left(draft: Draft, confirmed: bool) -> None:
    if len(draft.players) - len(draft.absent) >= 2:
        return
    cause = _("No game can be played in round %d: fewer than two players are left.") % draft.round.number
    if not draft.table.structure.fixed_field:
        advice = _("Bring someone back or cancel a bye, or end here by lowering the number of rounds in the settings.")
        raise Refused(f"{cause} {advice}")
    # A round robin's number of rounds is fixed, so this is its only way to an end.
    if not confirmed:
        raise NeedsConfirmation(_("Enter the whole round as forfeits?"), cause)


def _delete_draft(round_: Round, confirmed: bool) -> None:
    if round_.published:
        raise Refused(_("Round %d is already published. It can only be taken back.") % round_.number)
    by_hand = round_.changed_by_hand or "pairing" not in round_.basis
    if by_hand and not confirmed and round_.seats.exists():
        question = _("Throw away this draft of round %d?") % round_.number
        raise NeedsConfirmation(question, _("What was paired or changed by hand in it is lost."))
    round_.delete()


def _check_publishable(draft: Draft, confirmed: bool) -> None:
    number = draft.round.number
    if not draft.seating.boards:
        raise Refused(_("Round %d has no game yet. Pair at least two players.") % number)
    if number > draft.table.rounds:
        raise Refused(_("The tournament now ends before round %d. Discard this draft.") % number)
    doubts = draft.staleness()
    if doubts and number == 1 and draft.table.structure.fixed_schedule:
        raise Refused(_("The field has changed since the draw, and the whole table depends on it. Pair again."))
    doubts += draft.repeated_games()
    if leftovers := draft.leftovers:
        doubts.append(_("Left out, with zero points: %s.") % some_names(player.name for player in leftovers))
    if doubts and not confirmed:
        raise NeedsConfirmation(_("Publish round %d as it stands?") % number, *doubts)
