"""Pairing one bracket (C.04.3 art. 3).

The players below a bracket bear on it only through C4, C5 and C8, and they seldom stand in the way. So a bracket is
first paired as if they never did, with stand-ins who take any downfloater. No real candidate can do better than that;
if the real players can do as well as the stand-ins, the result is the Handbook's. If not, the bracket is paired again
with the next scoregroup in view, and at last with everyone.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from tournaments.rules.pairing.dutch.criteria import CRITERIA, BracketToPair
from tournaments.rules.pairing.dutch.participants import Players
from tournaments.rules.pairing.dutch.sequence import PlacePairs, first_candidate
from tournaments.rules.pairing.matching.candidates import Candidates, Survivors
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import Graph, Mates, between, disconnect, members, set_of


class Attempt(NamedTuple):
    """A bracket with stand-ins in place of some of the players below it, or of none."""

    bracket: BracketToPair
    stand_ins: Players
    # Whether the real players can do as well as in a candidate. A legal pairing of the round shortens the search.
    is_real: Callable[[Mates, Mates], bool]


class PairedBracket(NamedTuple):
    pairs: PlacePairs
    downfloaters: Players
    upper_half: Players
    mates: Mates  # the pairs, and how the pairing could go on below
    attempt_number: int
    attempt: Attempt
    survivors: Survivors  # empty unless asked for


def pair_bracket(
    opponents: Graph, bracket: BracketToPair, *, keep_survivors: bool = False, first_attempt: int = 0
) -> PairedBracket:
    """Art. 3.8: the best candidates by each criterion in turn, and of those the first."""
    for number, attempt in islice(enumerate(_attempts(opponents, bracket)), first_attempt, None):
        candidates = _all_candidates(opponents, attempt)
        survivors = {code: candidates.copy() for code in _apply_criteria(candidates, attempt) if keep_survivors}
        pairs, upper_half = first_candidate(candidates, attempt.bracket)
        if attempt.is_real(candidates.mates, {}):
            floaters = _downfloaters(bracket, candidates.mates)
            return PairedBracket(pairs, floaters, upper_half, candidates.mates, number, attempt, survivors)
    raise AssertionError("The last attempt has no stand-ins, so it is always real.")


def _attempts(opponents: Graph, bracket: BracketToPair) -> Iterator[Attempt]:
    def with_stand_ins(next_residents: Players, count: int, check: Callable[..., bool]) -> Attempt:
        start = (bracket.players | next_residents).bit_length()
        stand_ins = between(start, start + count)
        in_view = bracket._replace(next_residents=next_residents, further_down=stand_ins)
        return Attempt(in_view, stand_ins, partial(check, opponents, bracket))

    if bracket.next_residents and not bracket.holds_bye:
        spare = largest_matching(opponents, bracket.players).unmatched  # the fewest downfloaters conceivable
        # The first attempt is hopeless if even the two scoregroups together leave more than an odd player over.
        if spare <= 1 or largest_matching(opponents, bracket.players | bracket.next_residents).unmatched <= 1:
            yield with_stand_ins(0, spare, _next_bracket_is_ideal)
        spare += largest_matching(opponents, bracket.next_residents).unmatched
        if spare < bracket.further_down.bit_count():
            yield with_stand_ins(bracket.next_residents, spare, _can_go_on)
    yield Attempt(bracket, 0, lambda mates, legal: True)


def _all_candidates(opponents: Graph, attempt: Attempt) -> Candidates:
    stand_ins, everyone = attempt.stand_ins, attempt.bracket.players | attempt.bracket.below
    real = everyone ^ stand_ins
    graph = {place: opponents[place] & real | stand_ins for place in members(real)}
    graph |= {place: everyone ^ 1 << place for place in members(stand_ins)}
    return Candidates(graph, everyone, largest_matching(graph, everyone).mates)


def _apply_criteria(candidates: Candidates, attempt: Attempt) -> Iterator[str]:
    """Keeps the best candidates by one criterion after another. Yields the code of each that asked for anything."""
    bracket = attempt.bracket
    for code, criterion in CRITERIA.items():
        demands = [costs for costs in criterion(bracket) if any(cost.some and cost.others for cost in costs)]
        counts = [candidates.keep_cheapest(costs) for costs in demands]
        if demands or code == "C6":
            yield code
        if code == "C6":
            bracket = bracket._replace(decides_bye=bracket.holds_bye and counts == [1])
        if code == "C8":
            # One stand-in is as good as another, so those who have nobody else left need no more thought.
            for place in members(bracket.moved_down):
                if not candidates.graph[place] & ~attempt.stand_ins:
                    candidates.settle(place)


def _downfloaters(bracket: BracketToPair, mates: Mates) -> Players:
    end = bracket.players.bit_length()
    return set_of([place for place in members(bracket.players) if mates[place] >= end])


def _next_bracket_is_ideal(opponents: Graph, bracket: BracketToPair, mates: Mates, legal: Mates) -> bool:
    """Whether the next bracket can pair all the downfloaters and all its residents but an odd one (C8)."""
    downfloaters = _downfloaters(bracket, mates)
    graph = {place: opponents[place] for place in members(downfloaters | bracket.next_residents)}
    disconnect(graph, downfloaters, downfloaters)
    following = largest_matching(graph, downfloaters | bracket.next_residents, legal).mates
    return (
        len(graph) - len(following) <= 1
        and all(place in following for place in members(downfloaters))
        and _can_complete(opponents, bracket, set_of(graph.keys() - following.keys()), legal)
    )


def _can_go_on(opponents: Graph, bracket: BracketToPair, mates: Mates, legal: Mates) -> bool:
    """Whether the round can be completed when this bracket and the next have the pairs that `mates` gives them."""
    both = bracket.players | bracket.next_residents
    end = both.bit_length()
    left_over = set_of([place for place in members(both) if mates[place] >= end])
    return _can_complete(opponents, bracket, left_over, legal)


def _can_complete(opponents: Graph, bracket: BracketToPair, left_over: Players, legal: Mates) -> bool:
    """C4, C5: whether those whom the next bracket leaves over can be paired with the players further down."""
    graph = dict(opponents)
    disconnect(graph, left_over, left_over)
    return not largest_matching(graph, left_over | bracket.further_down, legal).unmatched
