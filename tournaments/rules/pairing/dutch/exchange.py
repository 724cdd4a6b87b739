"""The first exchange between S1 and S2 that allows one of the best candidates (C.04.3 art. 4.3).

The higher-ranked player of each pair counts as being in S1. So a player enters S1 by meeting a lower-ranked player of
S2, and leaves it by meeting a higher-ranked player of S1 or by floating down. Such a player *crosses*.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise

from tournaments.rules.pairing.dutch.participants import Players
from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.cheapest import Cost
from tournaments.rules.pairing.matching.sets import Mates, between, members, set_of


def first_exchange(candidates: Candidates, s1: Players, s2: Players, below: Players) -> Players:
    """Keep the candidates of the first exchange that has any, and return S1 as that exchange leaves it."""
    players = s1 | s2
    if size := candidates.keep_cheapest([Cost(s2, s2)]):  # The smallest exchange has the fewest pairs within S2.
        candidates.mates.update(_nearest_exchange(candidates, _Halves(s1, s2, below), size))
        s1 = higher_ranked_of_pairs(candidates.mates, players)
        candidates.forbid(players & ~s1, players & ~s1)
    candidates.forbid(s1, s1 | below)
    return s1


def higher_ranked_of_pairs(mates: Mates, players: Players) -> Players:
    """Those paired with a lower-ranked one of these players. Whoever is below the bracket ranks lower than all."""
    end = players.bit_length()
    return set_of([place for place in members(players) if place < mates[place] < end])


class _Halves:
    """S1 and S2, each listed from the boundary between them outwards."""

    def __init__(self, s1: Players, s2: Players, below: Players) -> None:
        self.s1, self.s2, self.below = s1, s2, below
        self.size = (s1 | s2).bit_count()
        self.sides = members(s1)[::-1], members(s2)
        self.distance = {place: distance for side in self.sides for distance, place in enumerate(side)}

    def crossing(self, mates: Mates) -> set[int]:
        return set(members(self.s1 ^ higher_ranked_of_pairs(mates, self.s1 | self.s2)))

    def partners_for_crossing(self, place: int) -> Players:
        if self.s1 >> place & 1:
            return self.s1 & between(0, place + 1) | self.below
        return self.s2 & ~between(0, place)

    def price(self, place: int, distance: int) -> int:
        """What it costs to cross from this player's side at this distance. The first exchange is the cheapest.

        The high binary digits add up the distances. Where the sums are equal, the middle digits favour the exchange
        whose nearest leaving player is nearer, and then the low digits do the same for those who enter.
        """
        digits = 2 * self.size if self.s1 >> place & 1 else self.size
        return ((distance + 1) << (2 * self.size + 1)) - (1 << (digits - distance - 1))

    def total_price(self, crossing: set[int]) -> int:
        return sum(self.price(place, self.distance[place]) for place in crossing)


def _nearest_exchange(candidates: Candidates, halves: _Halves, size: int) -> Mates:
    """A candidate with the cheapest of the exchanges of this size.

    A matching in which every player has a price of their own is slow. So we guess, by letting the nearest players
    cross first, and test the guess with a few rough prices that all work against it. If it is still the cheapest,
    nothing beats it. If not, the prices are made finer where the rival differs, and the cheaper one is tested again.
    """
    distance, guess = halves.distance, candidates.copy()
    nearest_first = sorted(distance, key=distance.__getitem__)
    served = guess.serve_in_turn(((place, halves.partners_for_crossing(place)) for place in nearest_first), 2 * size)
    best, crossing = guess.mates, halves.crossing(guess.mates)
    # The price has to change where a player was refused, and after the last one of each side who crosses.
    steps = {0, halves.size, *(distance[place] for place in members(served.refused))}
    steps |= {max(distance[place] for place in crossing.intersection(side)) + 1 for side in halves.sides}
    while True:
        costs = list(_rough_prices(halves, crossing, steps))
        mates = candidates.cheapest(costs).mates
        rival = halves.crossing(mates)
        rough = {place: cost.amount for cost in costs for place in members(cost.some)}
        if sum(rough[place] for place in rival) == sum(rough[place] for place in crossing):
            return best
        differences = sorted({distance[place] for place in rival ^ crossing})
        for start, stop in pairwise(sorted(steps)):
            if inside := [difference for difference in differences if start <= difference < stop]:
                middle = inside[len(inside) // 2]
                steps |= {middle, middle + 1}
        if halves.total_price(rival) < halves.total_price(crossing):
            best, crossing = mates, rival


def _rough_prices(halves: _Halves, crossing: set[int], steps: set[int]) -> Iterator[Cost]:
    """Between two steps, those who cross in the guess pay the highest price there, and the others the lowest."""
    for start, stop in pairwise(sorted(steps)):
        for side in halves.sides:
            for crosses, neighbours in groupby(side[start:stop], crossing.__contains__):
                nearest, *others = neighbours
                price = halves.price(nearest, stop - 1 if crosses else start)
                yield Cost(set_of([nearest, *others]), halves.partners_for_crossing(nearest), price)
