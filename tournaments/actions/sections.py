"""Several tournaments under one event, and players moving between them."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack

from django.contrib.auth.models import User
from django.db.models import QuerySet

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.addresses import create_event
from tournaments.actions.byes import unseat
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import check_field_open, check_room, take_in
from tournaments.actions.fide_mode import passes_on_its_leaving
from tournaments.actions.hall import shared_announcement
from tournaments.actions.info import copy_info
from tournaments.actions.limits import outside_limits
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import recalculate_ratings, relist
from tournaments.actions.settings import change_settings
from tournaments.actions.side_effects import byes_cancelled, games_dissolved, ratings_changed, start_ratings
from tournaments.models import ByeRequest, Entry, KeepApart, SignUp, Tournament
from tournaments.models.prize import PrizeRules
from tournaments.models.revisions import raise_revisions
from tournaments.rules.crosstable import REQUESTED_BYES, Outcome

INHERITED = (
    *("name", "owner", "event", "visibility", "place", "federation", "start_date", "end_date"),
    *("chief_arbiter", "deputies", "system", "format_options", "rounds_planned", "numbering", "initial_colour"),
    *("accelerated", "bye_limit", "scoring_points", "speed", "time_control", "rated_on", "tiebreaks", "unrated_rating"),
    *(
        "open_ended",
        "unrated_left_out",
        "chess960",
        "show_games",
        "club_table_by",
        "club_table_best",
        "club_table_full_only",
        "national_list",
        "seed_lists",
        "seed_by",
        "player_reports",
    ),
)


def add_section(tournament: Tournament, user: User | None, section: str, first_section: str = "") -> Tournament:
    """A new section with this one's settings. A tournament that stood alone becomes the section `first_section`."""
    with changing(tournament):
        if not tournament.event_id:
            event = create_event(tournament)
            change_settings(tournament, user, event=event, section=first_section)
        inherited = {field: getattr(tournament, field) for field in INHERITED}
        if tournament.numbering == "given":
            del inherited["numbering"]  # the new section has no numbers that could stand
        inherited["left_fide_mode"] = passes_on_its_leaving(tournament)
        added = create_tournament(user, section=section, announcement=shared_announcement(tournament), **inherited)
        for start in tournament.round_times.all():
            added.round_times.create(number=start.number, day=start.day, time=start.time)
        for rules in PrizeRules.objects.filter(tournament=tournament):
            PrizeRules.objects.create(tournament=added, sharing=rules.sharing, currency=rules.currency)
        copy_info(tournament, added)
        raise_revisions(added.siblings())
        log(tournament, user, Message("Added a section"), after=added.section)
    return added


def move_entries(
    tournament: Tournament,
    user: User | None,
    entries: Sequence[Entry],
    target: Tournament,
    confirmed: Confirmed = False,
) -> None:
    """Before their section starts. Whatever was arranged for them moves too, as far as the other section allows."""
    with ExitStack() as locks:
        # Always in one order, so that two opposite moves cannot wait for each other.
        for section in sorted((tournament, target), key=lambda section: section.pk):
            locks.enter_context(changing(section))
        ids = list(tournament.entries.filter(pk__in=[entry.pk for entry in entries]).values_list("id", flat=True))
        moving = Entry.objects.filter(pk__in=ids)
        if tournament.for_teams or target.for_teams:
            raise Refused(Message("Nobody can be moved into or out of a team event. Enter them there instead."))
        _check_move(tournament, moving, target)

        ratings = start_ratings(moving)
        reasons = [
            *games_dissolved(tournament, set(ids)),
            *_fit_byes(moving, target),
            *_fit_arrangements(moving, target),
        ]
        unseat(tournament, ids)
        moving.update(tournament=target, number=0, virtual_points=None)
        SignUp.objects.filter(entry__in=ids).update(tournament=target)
        renumber(tournament)
        recalculate_ratings(tournament)
        relist(target, list(moving.all()))
        take_in(target, list(moving.filter(no_show=False)), Outcome.ZERO_BYE)
        reasons += [*ratings_changed(ratings, moving.all()), *outside_limits(moving.all(), target)]
        if target.progress.round:
            reasons.insert(0, Message("That section has started. They get no points for the rounds that they missed."))
        if reasons:
            button = Message("Move to that section")
            ask_first(confirmed, Message("Move to %(section)s?", section=target.section), *reasons, button=button)
        for section in (tournament, target):
            whom = {"entry_id": ids[0]} if len(ids) == 1 else {}
            action = Message("Moved players to another section")
            log(section, user, action, before=tournament.section, after=target.section, **whom)


def _check_move(tournament: Tournament, moving: QuerySet[Entry], target: Tournament) -> None:
    if not tournament.siblings().filter(pk=target.pk).exists():
        raise Refused(Message("Players can move only to another section of this event."))
    if tournament.progress.round:
        raise Refused(Message("%(name)s has started, so its players can no longer move.", name=tournament.section))
    if not moving.exists():
        raise Refused(Message("Tick the players who are to move."))
    if double := target.entries.filter(player__in=moving.values("player")).first():
        raise Refused(Message("%(name)s is already in %(section)s.", name=double.name, section=target.section))
    check_field_open(tournament)
    check_room(target, moving.count())


def _fit_byes(moving: QuerySet[Entry], target: Tournament) -> list[Message]:
    """Cancels the byes that the other section has no round for, or that pass its limit."""
    open_rounds = range(target.progress.round + 1, target.rounds_planned + 1) if target.structure.takes_requests else ()
    counted = Counter[int]()
    lost = []
    for request in ByeRequest.objects.filter(entry__in=moving).order_by("round_number"):
        if request.round_number not in open_rounds:
            lost.append(request.pk)
        elif request.outcome in REQUESTED_BYES and target.bye_limit is not None:
            counted[request.entry_id] += 1
            if counted[request.entry_id] > target.bye_limit:
                lost.append(request.pk)
    requests = ByeRequest.objects.filter(pk__in=lost)
    reasons = byes_cancelled(requests)
    requests.delete()
    return reasons


def _fit_arrangements(moving: QuerySet[Entry], target: Tournament) -> list[Message]:
    """Cancels the withdrawals, fixed boards and places in keep-apart groups that cannot hold in the other section."""
    leaving = moving.exclude(withdrawn_from=None)
    if not target.structure.fixed_schedule:
        leaving = leaving.filter(withdrawn_from__lte=target.progress.round + 1)
    reasons = [Message("The withdrawal of %(name)s is cancelled.", name=entry.name) for entry in leaving]
    leaving.update(withdrawn_from=None, gave_notice=False)

    unseated = moving.filter(fixed_board__in=target.entries.exclude(fixed_board=None).values("fixed_board"))
    reasons += [Message("%(name)s loses their fixed board, which is taken there.", name=e.name) for e in unseated]
    unseated.update(fixed_board=None)

    memberships = KeepApart.entries.through.objects.filter(entry__in=moving)
    apart = moving.filter(pk__in=memberships.values("entry"))
    reasons += [Message("%(name)s is no longer kept apart from chosen players.", name=entry.name) for entry in apart]
    memberships.delete()
    return reasons
