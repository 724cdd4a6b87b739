"""Pairing one bracket (C.04.3 art. 3).

The players below a bracket bear on it only through C4, C5 and C8, and they seldom stand in the way. So a bracket is
first paired as if they never did, with stand-ins who take any downfloater. No real candidate can do better than that;
if the real players then live up to the stand-ins, the result is the Handbook's. If not, the bracket is paired again
with the next scoregroup in view, and at last with everyone.
"""

from itertools import chain
from typing import NamedTuple

from tournaments.rules.pairing.dutch.criteria import CRITERIA, Setting
from tournaments.rules.pairing.dutch.field import Players
from tournaments.rules.pairing.dutch.sequence import Pairs, first_candidate
from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import Graph, Mates, between, disconnect, members, set_of


class Solution(NamedTuple):
    pairs: Pairs
    downfloaters: Players
    upper_half: Players
    counts: dict[str, list[int]]
    mates: Mates  # how the pairing could go on below


def pair_bracket(opponents: Graph, bracket: Setting, holds_bye: bool) -> Solution:
    """`holds_bye` says that one of this bracket's players is going to have the bye."""
    disconnect(opponents, bracket.moved_down, bracket.moved_down)  # A moved-down player only meets a resident.
    if bracket.next_residents and not holds_bye:
        spare = largest_matching(opponents, bracket.players).unmatched  # the fewest downfloaters conceivable
        # This attempt is hopeless if even the two scoregroups together leave more than an odd player over.
        if spare <= 1 or largest_matching(opponents, bracket.players | bracket.next_residents).unmatched <= 1:
            solution = _with_stand_ins(opponents, bracket._replace(next_residents=0), spare)
            if _next_bracket_is_ideal(opponents, bracket, solution.downfloaters):
                return solution
        spare += largest_matching(opponents, bracket.next_residents).unmatched
        if spare < bracket.further_down.bit_count():
            solution = _with_stand_ins(opponents, bracket, spare)
            if _can_go_on(opponents, bracket, solution.downfloaters, solution.mates):
                return solution
    graph = {place: opponents[place] for place in members(bracket.players | bracket.below)}
    return _best_candidate(graph, bracket, holds_bye)


def _with_stand_ins(opponents: Graph, bracket: Setting, count: int) -> Solution:
    """Pair the bracket with stand-ins, who may meet anyone, in place of the players further down."""
    real = bracket.players | bracket.next_residents
    stand_ins = between(real.bit_length(), real.bit_length() + count)
    graph = {place: opponents[place] & real | stand_ins for place in members(real)}
    graph |= {place: (real | stand_ins) ^ 1 << place for place in members(stand_ins)}
    return _best_candidate(graph, bracket._replace(further_down=stand_ins), holds_bye=False, stand_ins=stand_ins)


def _best_candidate(graph: Graph, bracket: Setting, holds_bye: bool, stand_ins: Players = 0) -> Solution:
    """Art. 3.8: the best by each criterion in turn, and of those the first."""
    everyone = bracket.players | bracket.below
    candidates = Candidates(graph, everyone, largest_matching(graph, everyone).mates)
    counts: dict[str, list[int]] = {}
    for code, criterion in CRITERIA.items():
        counts[code] = [candidates.keep_cheapest(costs) for costs in criterion(bracket)]
        if holds_bye and counts["C6"] == [1]:
            bracket = bracket._replace(decides_bye=True)
        if code == "C8":
            # One stand-in is as good as another, so those who have nobody else left need no more thought.
            for place in members(bracket.moved_down):
                if not candidates.graph[place] & ~stand_ins:
                    candidates.settle(place)
    del counts["C8"]  # It depends on who was in view. The next bracket's own C6 and C7 are the record of it.
    pairs, upper_half = first_candidate(candidates, bracket)
    return Solution(pairs, bracket.players ^ set_of(chain(*pairs)), upper_half, counts, candidates.mates)


def _next_bracket_is_ideal(opponents: Graph, bracket: Setting, downfloaters: Players) -> bool:
    """Whether the next bracket can pair all these downfloaters and all its residents but an odd one (C8)."""
    graph = {place: opponents[place] for place in members(downfloaters | bracket.next_residents)}
    disconnect(graph, downfloaters, downfloaters)
    mates = largest_matching(graph, downfloaters | bracket.next_residents).mates
    return (
        len(graph) - len(mates) <= 1
        and all(place in mates for place in members(downfloaters))
        and _can_go_on(opponents, bracket, downfloaters, mates)
    )


def _can_go_on(opponents: Graph, bracket: Setting, downfloaters: Players, mates: Mates) -> bool:
    """Whether the round can be completed (C4, C5) when the next bracket has the pairs that `mates` gives it."""
    following = members(downfloaters | bracket.next_residents)
    inside = set(following)
    left_over = set_of([place for place in following if mates.get(place) not in inside])
    graph = dict(opponents)
    disconnect(graph, left_over, left_over)
    return not largest_matching(graph, left_over | bracket.further_down).unmatched
