"""Of the candidates that are equally good, the one that the Handbook generates first (C.04.3 art. 3 and 4)."""

from itertools import pairwise

from tournaments.rules.pairing.dutch.criteria import Setting
from tournaments.rules.pairing.dutch.field import Players
from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.cheapest import Cost
from tournaments.rules.pairing.matching.sets import Mates, between, members, set_of

Pairs = list[tuple[int, int]]


def first_candidate(candidates: Candidates, bracket: Setting) -> tuple[Pairs, Players]:
    """The bracket's pairs, and the original S1 of its remainder (of the whole bracket, if nobody was moved down)."""
    pairs = _first_transposition(candidates, _first_moved_down_set(candidates, bracket), bracket.residents)
    remainder = bracket.residents & candidates.unsettled
    leaders = _higher_ranked_of_pairs(candidates.mates, remainder)
    original = set_of(members(remainder)[: leaders.bit_count()])
    s1 = _first_exchange(candidates, original, remainder & ~original, bracket.below)
    return pairs + _first_transposition(candidates, s1, remainder & ~s1), original


def _first_moved_down_set(candidates: Candidates, bracket: Setting) -> Players:
    """Art. 4.4: each moved-down player in turn is paired here if possible. The others form the limbo."""

    def is_paired(place: int) -> int:
        return bracket.residents >> candidates.mates[place] & 1

    s1 = 0
    for group in bracket.moved_down_by_score:
        wanted = sum(map(is_paired, members(group)))  # C7 has fixed how many on each score are paired.
        for place in members(group):
            if wanted and (is_paired(place) or candidates.seek(place, bracket.residents)):
                s1 |= 1 << place
                wanted -= 1
                candidates.forbid(1 << place, bracket.below)
    return s1


def _first_transposition(candidates: Candidates, s1: Players, s2: Players) -> Pairs:
    """Art. 4.2: each player of S1 in turn meets the first of S2 that any remaining candidate allows."""
    pairs = []
    for place in members(s1):
        candidates.seek(place, s2)
        pairs.append((place, candidates.settle(place)))
    return pairs


def _first_exchange(candidates: Candidates, s1: Players, s2: Players, below: Players) -> Players:
    """Art. 4.3: keep the candidates of the first exchange that has any, and return S1 as it leaves it.

    The higher-ranked player of each pair is the one in S1, so every pair within S2 means one player exchanged.
    """
    players = s1 | s2
    if candidates.keep_cheapest([Cost(s2, s2)]):
        candidates.mates.update(_nearest_exchange(candidates, s1, s2, below))
        s1 = _higher_ranked_of_pairs(candidates.mates, players)
        candidates.forbid(players & ~s1, players & ~s1)
    candidates.forbid(s1, s1 | below)
    return s1


def _nearest_exchange(candidates: Candidates, s1: Players, s2: Players, below: Players) -> Mates:
    """A candidate with the first exchange among those of one size.

    Each player has a price for changing sides, which rises with their distance from the boundary between S1 and S2.
    To keep the costs few, a run of neighbours is charged the price of its cheapest member. A solution that moves only
    such members was charged in full, so nothing beats it; otherwise the runs that it drew on are split.
    """
    size = (s1 | s2).bit_count()
    leaving, entering = members(s1)[::-1], members(s2)

    def price(distance: int, tie_break_digits: int) -> int:
        # The sum of the distances decides; then who is nearest among those leaving, then among those entering.
        return ((distance + 1) << (2 * size + 1)) - (1 << (tie_break_digits - distance - 1))

    starts = {*range(4), size}
    while True:
        costs = []
        for start, stop in pairwise(sorted(starts)):
            if run := leaving[start:stop]:  # One leaves S1 by meeting a higher-ranked player, or by floating.
                costs.append(Cost(set_of(run), s1 & between(0, run[0] + 1) | below, price(start, 2 * size)))
            if run := entering[start:stop]:  # One enters it by meeting a lower-ranked player.
                costs.append(Cost(set_of(run), s2 & ~between(0, run[0]), price(start, size)))
        mates = candidates.cheapest(costs).mates
        moved = set(members(s1 ^ _higher_ranked_of_pairs(mates, s1 | s2)))
        distances = {distance for side in (leaving, entering) for distance, place in enumerate(side) if place in moved}
        if distances <= starts:
            return mates
        for distance in distances - starts:
            start = max(earlier for earlier in starts if earlier < distance)
            starts |= {start + 1, (start + distance) // 2, distance}


def _higher_ranked_of_pairs(mates: Mates, players: Players) -> Players:
    """Those paired with a lower-ranked one of these players. Whoever is below the bracket ranks lower than all."""
    end = players.bit_length()
    return set_of([place for place in members(players) if place < mates[place] < end])
