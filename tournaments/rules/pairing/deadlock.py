"""Why a round has no legal pairing, in the arbiter's words."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import or_

from players.shared.messages import Message, some_names
from tournaments.rules.pairing.matching.largest import LargestMatching
from tournaments.rules.pairing.matching.sets import Graph, Vertices, members, neighbours

_NAMES_SHOWN = 6

Ban = tuple[Message, Callable[[int], Vertices]]
"""A rule, and whom it forbids each competitor to meet."""


def within_groups(groups: Sequence[Vertices]) -> Callable[[int], Vertices]:
    """The ban on meeting anyone with whom one shares a group."""
    return lambda place: reduce(or_, [group ^ 1 << place for group in groups if group >> place & 1], 0)


def describe_deadlock(
    round_number: int,
    opponents: Graph,
    largest: LargestMatching,
    bye: Vertices,
    names: Sequence[str],
    bans: Iterable[Ban],
) -> Message:
    """Names the competitors who cannot all be paired, and the rules in the way. `bye` is the bye's vertex, if any.

    The failed search for a matching shows them: they form odd groups that have too few opponents outside.
    """
    if bye and not neighbours(opponents, bye):
        return Message(
            "Round %(round)d has no legal pairing. One must have the bye, but everyone has already had a bye or an"
            " unplayed win.",
            round=round_number,
        )
    groups = [*largest.blossoms, *(1 << place for place in members(largest.outer & ~sum(largest.blossoms)))]
    # The groups outnumber their opponents by two or more. So one can be left out: the bye's, or else the largest.
    spare = max(groups, key=lambda group: (group & bye, group.bit_count()))
    if spare & bye or spare.bit_count() > 1:
        groups.remove(spare)
    stuck = sum(groups)
    reach = neighbours(opponents, stuck) & ~stuck

    causes = [rule for rule, banned in bans if any(banned(place) & ~reach for place in members(stuck))]
    if bye & reach:
        causes.append(Message("only one can have the bye"))
    elif bye:
        causes.append(Message("nobody may have the bye after a bye or an unplayed win"))

    def listed(competitors: Vertices) -> Message | str:
        return some_names([names[place] for place in members(competitors)], _NAMES_SHOWN)

    return Message(
        "Round %(round)d has no legal pairing. %(finding)s The rules in the way: %(rules)s.",
        round=round_number,
        finding=_finding(len(groups), stuck, reach & ~bye, listed),
        rules=tuple(causes),
    )


def _finding(groups: int, stuck: Vertices, reach: Vertices, names: Callable[[Vertices], Message | str]) -> Message:
    if stuck.bit_count() == 1:
        return Message("%(name)s has no possible opponent.", name=names(stuck))
    if groups == 1:
        return Message("These are an odd number, and can meet only each other: %(names)s.", names=names(stuck))
    outside = Message("Nobody else is possible.")
    if reach:
        outside = Message("Their only other possible opponents: %(names)s.", names=names(reach))
    if groups == stuck.bit_count():
        return Message("These cannot meet each other: %(names)s. %(outside)s", names=names(stuck), outside=outside)
    return Message(
        "These form %(groups)d groups of odd size that cannot meet each other: %(names)s. %(outside)s",
        groups=groups,
        names=names(stuck),
        outside=outside,
    )
