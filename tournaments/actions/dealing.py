"""Dealing a field into an event's sections by their limits."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing
from tournaments.actions.limits import ask_about_limits, fits, outside_limits
from tournaments.actions.sections import move_entries
from tournaments.models import Entry, Tournament
from tournaments.rules.groups import Group


def deal_everyone(tournament: Tournament, user: User | None, confirmed: Confirmed = False) -> None:
    """Sends each of this section's players to the narrowest section that they fit."""
    with changing(tournament):
        hands = _hands(tournament, list(tournament.entries.filter(no_show=False)))
        if not hands.keys() - {tournament}:
            raise Refused(Message("Nobody here fits a narrower section that has yet to start."))
        _deal(tournament, user, hands, confirmed)


def place_newcomers(
    tournament: Tournament, user: User | None, entries: Sequence[Entry], confirmed: Confirmed
) -> list[Entry]:
    """Deals a list that is the whole event's, and else asks about those who do not fit. Returns those who stay.

    A list is the whole event's if some on it do not fit here, or if the other sections are still empty.
    """
    hands = _hands(tournament, entries) if len(entries) > 1 else {}
    if hands.keys() - {tournament}:
        first_list = not Entry.objects.filter(tournament__in=tournament.siblings()).exists()
        if first_list or not all(fits(entry, tournament) for entry in entries):
            _deal(tournament, user, hands, confirmed)
            return hands.get(tournament, [])
    ask_about_limits(tournament, list(entries), confirmed)
    return list(entries)


def _hands(tournament: Tournament, entries: Sequence[Entry]) -> dict[Tournament, list[Entry]]:
    """Whoever fits no section stays in this one."""
    if not tournament.event_id or tournament.for_teams or tournament.rounds.exists():
        return {}
    others = [each for each in tournament.siblings().filter(rounds=None) if not each.for_teams]
    sections = sorted([tournament, *others], key=lambda section: _width(section.limits))
    hands: dict[Tournament, list[Entry]] = {}
    for entry in entries:
        hands.setdefault(next((each for each in sections if fits(entry, each)), tournament), []).append(entry)
    return hands


def _width(limits: Group) -> tuple[int, ...]:
    """Sorts the narrower first: by age, then women's sections before mixed ones, then by rating."""
    rating = not limits.unrated, limits.rating_below or 9999, -limits.rating_from
    return limits.under or 999, -limits.over, not limits.women, *rating


def _deal(
    tournament: Tournament, user: User | None, hands: dict[Tournament, list[Entry]], confirmed: Confirmed
) -> None:
    counts = [
        Counted("%(name)s: %(count)d player", "%(name)s: %(count)d players", count=len(hand), name=section.section)
        for section, hand in sorted(hands.items(), key=lambda each: each[0].pk)
    ]
    if misfits := outside_limits(hands.get(tournament, []), tournament):
        misfits.append(Message("They fit no section, and stay in %(name)s.", name=tournament.section))
    button = Message("Deal the players")
    ask_first(confirmed, Message("Deal the players into the sections?"), *counts, *misfits, button=button)
    for section, hand in hands.items():
        if section != tournament:
            move_entries(tournament, user, hand, section, confirmed)
