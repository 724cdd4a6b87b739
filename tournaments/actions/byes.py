"""Byes that players ask for, and what someone's absence does to a draft."""

from collections.abc import Collection

from django.contrib.auth.models import User

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.entry_details import current_competitor
from tournaments.actions.fide_mode import check_changeable, note, warn
from tournaments.actions.side_effects import games_dissolved
from tournaments.models import ByeRequest, Entry, Seat, Tournament
from tournaments.models.games import seating_of, store_seating
from tournaments.rules.crosstable import REQUESTED_BYES, Outcome, points_figure
from tournaments.rules.fide_mode import CORRECTED, FULL_BYE, SECOND_HALF_BYE

ARRANGED_BYES = (Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FULL_BYE)


def set_bye(
    tournament: Tournament,
    user: User | None,
    entry: Entry,
    round_number: int,
    outcome: Outcome | None,
    confirmed: Confirmed = False,
) -> None:
    """None means that they play. In a published round, only the worth of a bye can change."""
    with changing(tournament):
        entry = current_competitor(tournament, entry)
        if not tournament.structure.takes_requests:
            raise Refused(Message("This format has no byes on request: whoever is absent loses by forfeit."))
        if not 1 <= round_number <= tournament.rounds_planned:
            raise Refused(Message("The tournament has no round %(number)d.", number=round_number))
        if outcome is not None and outcome not in ARRANGED_BYES:
            raise Refused(Message("A bye is worth nothing, half a point or a full point."))
        past = tournament.rounds.filter(number=round_number, published=True).exists()
        before: Outcome | None
        if past:
            before = _correct_bye(tournament, user, entry, round_number, outcome, confirmed)
        else:
            before = _arrange_bye(tournament, entry, round_number, outcome, confirmed)
        if before != outcome:
            hold_bye_to_fide_mode(tournament, user, confirmed, entry.pk, round_number, outcome)
            log(
                tournament,
                user,
                Message("Changed a bye"),
                entry=entry,
                round_number=round_number,
                before=_worth(tournament, before),
                after=_worth(tournament, outcome),
                public=past,
            )


def hold_bye_to_fide_mode(
    tournament: Tournament, user: User | None, confirmed: Confirmed, entry: int, number: int, bye: Outcome | None
) -> None:
    """For a bye that has just been stored. One that is arranged ahead is noted when its round is published."""
    if not tournament.in_fide_mode or not tournament.has_half_point_byes:
        return
    if bye is Outcome.FULL_BYE:
        warn(tournament, confirmed, FULL_BYE)
        if number <= tournament.progress.round:
            note(tournament, user, FULL_BYE, round_number=number, entry_id=entry)
    elif bye is Outcome.HALF_BYE:
        had = Seat.objects.filter(entry=entry, bye=bye).values_list("round__number", flat=True)
        ahead = ByeRequest.objects.filter(entry=entry, outcome=bye, round_number__gt=tournament.progress.round)
        if others := sorted({*had, *ahead.values_list("round_number", flat=True)} - {number}):
            name = tournament.competitors.get(pk=entry).name
            first = Message("%(name)s has one in round %(number)d.", name=name, number=others[0])
            warn(tournament, confirmed, SECOND_HALF_BYE, first)


def bar_from_half_point_byes(
    tournament: Tournament, user: User | None, entry: Entry, barred: bool = True, confirmed: Confirmed = False
) -> None:
    """Those of published rounds stand. Later ones become absences without points."""
    with changing(tournament):
        entry = current_competitor(tournament, entry)
        if not tournament.has_half_point_byes:
            raise Refused(Message("This format has no half-point byes."))
        if entry.no_half_point_byes == barred:
            return
        ahead = entry.bye_requests.filter(outcome=Outcome.HALF_BYE, round_number__gt=tournament.progress.round)
        if barred and (rounds := sorted(ahead.values_list("round_number", flat=True))):
            ask_first(
                confirmed,
                Message("Bar %(name)s from half-point byes?", name=entry.name),
                *(Message("Their bye in round %(number)d becomes a zero-point bye.", number=n) for n in rounds),
                button=Message("Bar from half-point byes"),
            )
            ahead.update(outcome=Outcome.ZERO_BYE)
            entry.seats.filter(round__published=False, bye=Outcome.HALF_BYE).update(bye=Outcome.ZERO_BYE)
        entry.no_half_point_byes = barred
        entry.save(update_fields=["no_half_point_byes"])
        action = Message("Barred from half-point byes") if barred else Message("Allowed half-point byes again")
        log(tournament, user, action, entry=entry)


def unseat(tournament: Tournament, ids: Collection[int]) -> None:
    """Takes these entries out of the draft, which leaves their opponents to be paired again."""
    for draft in tournament.rounds.filter(published=False):
        seating = seating_of(draft)
        store_seating(draft, seating, seating.without(ids), tournament.match_rules)
        draft.version += 1
        draft.save(update_fields=["version"])


def _arrange_bye(
    tournament: Tournament, entry: Entry, round_number: int, outcome: Outcome | None, confirmed: Confirmed
) -> Outcome | None:
    if entry.misses(round_number) or entry.no_show:
        raise Refused(Message("%(name)s is not playing. Bring them back first.", name=entry.name))
    requests = entry.bye_requests.filter(round_number=round_number)
    before = next((Outcome(request.outcome) for request in requests), None)
    check_not_barred(tournament, entry, outcome)
    if outcome in REQUESTED_BYES and before not in REQUESTED_BYES:
        check_bye_limit(tournament, entry, round_number)
    requests.delete()
    if outcome:
        entry.bye_requests.create(round_number=round_number, outcome=outcome)
    if before != outcome and tournament.rounds.filter(number=round_number).exists():
        if reasons := games_dissolved(tournament, [entry.pk]):
            button = Message("Give the bye")
            ask_first(confirmed, Message("Give %(name)s this bye?", name=entry.name), *reasons, button=button)
        unseat(tournament, [entry.pk])
    return before


def _correct_bye(
    tournament: Tournament,
    user: User | None,
    entry: Entry,
    round_number: int,
    outcome: Outcome | None,
    confirmed: Confirmed,
) -> Outcome:
    round_ = tournament.rounds.get(number=round_number)
    seat = round_.seats.filter(entry=entry).first() or Seat(round=round_, entry=entry, bye=Outcome.ZERO_BYE)
    before = Outcome(seat.bye or Outcome.PENDING)
    if entry.no_show or outcome is None or before not in ARRANGED_BYES:
        raise Refused(Message("Round %(number)d has been published, so who plays in it stands.", number=round_number))
    if before is outcome:
        return before
    check_changeable(tournament, round_number)
    check_not_barred(tournament, entry, outcome)
    if outcome is Outcome.HALF_BYE:
        check_bye_limit(tournament, entry, round_number)
    question = Message(
        "Change the bye of %(name)s in round %(number)d from %(before)s to %(after)s?",
        name=entry.name,
        number=round_number,
        before=_worth(tournament, before),
        after=_worth(tournament, outcome),
    )
    reason = Message("The standings change, and the public sees it among the corrections. Played pairings stand.")
    ask_first(confirmed, question, reason, button=Message("Change the bye"))
    if round_number < tournament.progress.round:
        worth = {"before": _worth(tournament, before), "after": _worth(tournament, outcome)}
        note(tournament, user, CORRECTED, round_number=round_number, entry=entry, **worth)
    seat.bye = outcome
    seat.save()
    entry.bye_requests.filter(round_number=round_number).update(outcome=outcome)
    return before


def check_not_barred(tournament: Tournament, entry: Entry, outcome: Outcome | None) -> None:
    if outcome is Outcome.HALF_BYE and entry.no_half_point_byes and tournament.has_half_point_byes:
        raise Refused(Message("%(name)s is barred from half-point byes.", name=entry.name))


def check_bye_limit(tournament: Tournament, entry: Entry, round_number: int) -> None:
    """Half-point byes for missed rounds count too. A round missed for no points, unasked, does not."""
    if tournament.bye_limit is None:
        return
    had = dict(entry.seats.filter(round__published=True).values_list("round__number", "bye"))
    requests = entry.bye_requests.filter(outcome__in=REQUESTED_BYES).values_list("round_number", "outcome")
    asked = [number for number, outcome in requests if had.get(number, outcome) == outcome]
    halves = [number for number, outcome in had.items() if outcome == Outcome.HALF_BYE]
    if len({*asked, *halves, round_number}) > tournament.bye_limit:
        raise Refused(
            Message(
                "%(name)s cannot have this bye: the limit is %(limit)d for each player.",
                name=entry.name,
                limit=tournament.bye_limit,
            )
        )


def _worth(tournament: Tournament, outcome: Outcome | None) -> str:
    worth = tournament.match_rules.competitor_scoring(tournament.scoring).by_outcome()
    return points_figure(worth[outcome]) if outcome else ""
