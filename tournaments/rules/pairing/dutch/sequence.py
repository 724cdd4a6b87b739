"""Of the candidates that are equally good, the one that the Handbook generates first (C.04.3 art. 3 and 4)."""

from tournaments.rules.pairing.dutch.criteria import BracketToPair
from tournaments.rules.pairing.dutch.exchange import first_exchange, higher_ranked_of_pairs
from tournaments.rules.pairing.dutch.participants import Players
from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.sets import members, set_of

PlacePairs = list[tuple[int, int]]


def first_candidate(candidates: Candidates, bracket: BracketToPair) -> tuple[PlacePairs, Players]:
    """The bracket's pairs, and the original S1 of its remainder (of the whole bracket, if nobody was moved down)."""
    pairs = _first_transposition(candidates, _first_moved_down_set(candidates, bracket), bracket.residents)
    remainder = bracket.residents & candidates.unsettled
    leaders = higher_ranked_of_pairs(candidates.mates, remainder)
    original = set_of(members(remainder)[: leaders.bit_count()])
    s1 = first_exchange(candidates, original, remainder & ~original, bracket.below)
    return pairs + _first_transposition(candidates, s1, remainder & ~s1), original


def _first_moved_down_set(candidates: Candidates, bracket: BracketToPair) -> Players:
    """Art. 4.4: each moved-down player in turn is paired here if possible. The others form the limbo."""
    s1 = 0
    for group in bracket.moved_down_by_score:
        # C7 has fixed how many on each score are paired.
        paired = sum([bracket.residents >> candidates.mates[place] & 1 for place in members(group)])
        wishes = [(place, bracket.residents) for place in members(group)]
        s1 |= candidates.serve_in_turn(wishes, most=paired).vertices
    return s1


def _first_transposition(candidates: Candidates, s1: Players, s2: Players) -> PlacePairs:
    """Art. 4.2: each player of S1 in turn meets the first of S2 that any remaining candidate allows."""
    pairs = []
    for place in members(s1):
        candidates.seek(place, s2)
        pairs.append((place, candidates.settle(place)))
    return pairs
