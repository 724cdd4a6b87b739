"""Choosing the upfloaters for the top scoregroup (C.04.6 art. 3.5).

A candidate is a pairing of everyone who is left, so C1 and C3 always hold. Its upfloaters are those who meet a
resident. Two upfloaters never meet each other, since the bracket would then do without both.
"""

from typing import NamedTuple

from tournaments.rules.pairing.matching.candidates import Candidates, Survivors
from tournaments.rules.pairing.matching.cheapest import Cost
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import Graph, Vertices, members, neighbours, set_of


class TopGroup(NamedTuple):
    """The highest scoregroup that is not yet paired, and what lies below it."""

    residents: Vertices
    lower_groups: list[
        Vertices
    ]  # what is left of each, highest first; the bye or earlier brackets may have emptied some
    floaters: Vertices  # those whose float in the last round counts

    @property
    def below(self) -> Vertices:
        return sum(self.lower_groups)

    @property
    def following(self) -> Vertices:
        return sum(self.lower_groups[:1])


def choose_upfloaters(opponents: Graph, top: TopGroup) -> Vertices:
    """Those who are left must be pairable. Usually the best conceivable choice works, which is quick to check."""
    ideal = _best_conceivable(opponents, top)
    if ideal is not None and _lets_the_rest_go_on(opponents, top, ideal):
        return ideal
    return first_set(upfloater_survivors(opponents, top)["C7"], top)


def upfloater_survivors(opponents: Graph, top: TopGroup) -> Survivors:
    residents, below = top.residents, top.below
    graph = {place: opponents[place] for place in members(residents | below)}
    complete = Candidates(graph, residents | below, largest_matching(graph, residents | below).mates)

    fewest = complete.copy()
    count = fewest.keep_cheapest([Cost(residents, below)])

    # One upfloater from a lower group outweighs any number from the groups above it.
    highest = fewest.copy()
    highest.keep_cheapest([Cost(residents, group, (count + 1) ** n) for n, group in enumerate(top.lower_groups[1:])])

    # C6 is met or not: the following scoregroup needs no upfloater, or only the one that an odd number needs.
    helpful = highest.copy()
    if helpful.keep_cheapest([Cost(top.following, below ^ top.following)]) > 1:
        helpful = highest

    rested = helpful.copy()
    rested.keep_cheapest([Cost(residents, below & top.floaters)])
    return {"C3": complete, "C4": fewest, "C5": highest, "C6": helpful, "C7": rested}


def first_set(best: Candidates, top: TopGroup) -> Vertices:
    """Art. 3.5.4: by score and then by number, each floats up if it can. `best` is narrowed to that set."""
    upfloaters = 0
    for group in top.lower_groups:
        # C5 has fixed how many float up from each group.
        count = sum([top.residents >> best.mates[place] & 1 for place in members(group)])
        if count:
            upfloaters |= best.serve_in_turn([(place, top.residents) for place in members(group)], count).vertices
    return upfloaters


def _best_conceivable(opponents: Graph, top: TopGroup) -> Vertices | None:
    """The choice if nothing below stood in the way. None if it would take more than one upfloater."""
    among_residents = largest_matching(opponents, top.residents)
    if not among_residents.unmatched:
        return 0
    if among_residents.unmatched > 1:
        return None
    # The outer residents are those who can be left for an upfloater.
    possible = neighbours(opponents, among_residents.outer)
    highest = next(group & possible for group in top.lower_groups if group & possible)
    rested = highest & ~top.floaters or highest
    return rested & -rested


def _lets_the_rest_go_on(opponents: Graph, top: TopGroup, upfloaters: Vertices) -> bool:
    """Whether one way of pairing the following scoregroup meets C6 and C3. Another way may, where this one fails."""
    following = top.following & ~upfloaters
    within = largest_matching(opponents, following)
    rest = top.below ^ upfloaters ^ set_of(within.mates)
    return within.unmatched <= 1 and not largest_matching(opponents, rest).unmatched
