"""Pairing a bracket once its upfloaters are chosen (C.04.6 art. 3.6)."""

from tournaments.rules.pairing.matching.candidates import Candidates, Survivors
from tournaments.rules.pairing.matching.cheapest import Cost
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import Graph, Vertices, between, members, set_of


def pairing_survivors(opponents: Graph, bracket: Vertices, criteria: dict[str, list[Cost]]) -> Survivors:
    graph = {place: opponents[place] & bracket for place in members(bracket)}
    candidates = Candidates(graph, bracket, largest_matching(graph, bracket).mates)
    survivors = {"C1": candidates}
    for code, costs in criteria.items():
        candidates = survivors[code] = candidates.copy()
        candidates.keep_cheapest(costs)
    return survivors


def first_pairing(survivors: Survivors) -> list[tuple[int, int]]:
    """Art. 3.6.2: the smallest numbers possible are the top members. Each in turn gets the first possible opponent."""
    best = list(survivors.values())[-1]
    bracket = members(best.unsettled)
    tops = set_of(bracket[: len(bracket) // 2])
    candidates = best.copy()
    if candidates.keep_cheapest([Cost(tops, tops)]):  # The lower half of the numbers cannot all be top members.
        candidates = best.copy()
        wishes = ((place, best.unsettled & ~between(0, place)) for place in bracket)
        tops = candidates.serve_in_turn(wishes, len(bracket) // 2).vertices
    pairs = []
    for place in members(tops):
        candidates.seek(place, ~tops)
        pairs.append((place, candidates.settle(place)))
    return pairs
