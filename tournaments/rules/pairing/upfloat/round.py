"""Pairing a round: the bye first, then bracket by bracket from the top score down (C.04.6 art. 3.3)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import Colour, Points
from tournaments.rules.pairing.deadlock import describe_deadlock, within_groups
from tournaments.rules.pairing.matching.candidates import Survivors
from tournaments.rules.pairing.matching.cheapest import Cost
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import Vertices, between, disconnect, first, members, set_of
from tournaments.rules.pairing.order import board_order
from tournaments.rules.pairing.result import NoLegalPairing, Pairing
from tournaments.rules.pairing.upfloat.bracket import first_pairing, pairing_survivors
from tournaments.rules.pairing.upfloat.colours import Preference, allocate, preference
from tournaments.rules.pairing.upfloat.competitors import RoundToPair
from tournaments.rules.pairing.upfloat.upfloaters import TopGroup, choose_upfloaters


def pair(round_: RoundToPair) -> Pairing:
    """Raises NoLegalPairing if the round cannot be completed."""
    return UpfloatRound(round_).pairing


class PairedBracket(NamedTuple):
    score: Points
    top: TopGroup
    upfloaters: Vertices
    pairs: list[tuple[int, int]]  # the top member first, in the order in which they were made


class UpfloatRound:
    """In sets and pairs, a competitor is known by its place in the order of the pairing numbers, from 0."""

    def __init__(self, round_: RoundToPair) -> None:
        self.round = round_
        self.competitors = sorted(round_.competitors, key=lambda competitor: competitor.number)
        if len(self.competitors) < 2:
            raise NoLegalPairing(
                Message("Round %(round)d cannot be paired: fewer than two take part.", round=round_.number)
            )
        self.place = {competitor.number: place for place, competitor in enumerate(self.competitors)}
        self.everyone = between(0, len(self.competitors))
        self.opponents = {place: self.everyone & ~(self._met(place) | 1 << place) for place in self.place.values()}
        self.kept_apart = [self.places_of(group) for group in round_.kept_apart]
        for group in self.kept_apart:
            disconnect(self.opponents, group, group)
        self._preferences: dict[Preference, Vertices] = defaultdict(int)
        for place, competitor in enumerate(self.competitors):
            self._preferences[preference(competitor, round_)] |= 1 << place

        self._refuse_deadlock()
        self.passed_over_for_bye, bye = self._choose_bye() if len(self.competitors) % 2 else ([], 0)
        self.brackets = list(self._brackets(self.everyone ^ self.places_of([bye])))
        self.pairing = Pairing(self._boards(), bye)

    def places_of(self, numbers: Iterable[int]) -> Vertices:
        return set_of([self.place[number] for number in numbers if number in self.place])

    def pairing_survivors(self, top: TopGroup, upfloaters: Vertices) -> Survivors:
        """C8 to C10. Of two who prefer the same colour exactly one is denied it, and a mild preference yields."""
        rivals = [
            self._preferences[Preference(colour)] | self._preferences[Preference(colour, True)] for colour in Colour
        ]
        strong_rivals = [self._preferences[Preference(colour, strong=True)] for colour in Colour]
        criteria = {}
        for code, groups in (("C8", rivals), ("C9", strong_rivals)):
            if any(groups):
                criteria[code] = [Cost(group, group) for group in groups]
        criteria[self.round.rules.opponents_criterion] = [Cost(upfloaters, top.residents & top.floaters)]
        return pairing_survivors(self.opponents, top.residents | upfloaters, criteria)

    def _met(self, place: int) -> Vertices:
        return self.places_of(self.competitors[place].met)

    def _refuse_deadlock(self) -> None:
        graph, bye = dict(self.opponents), len(self.competitors) % 2 << len(self.competitors)
        if bye:  # The bye is one more opponent, for those who may have it (C2).
            graph[first(bye)] = self.places_of(each.number for each in self.competitors if each.may_have_bye)
            for place in members(graph[first(bye)]):
                graph[place] |= bye
        largest = largest_matching(graph, self.everyone | bye)
        if largest.unmatched:
            bans = [
                (Message("the same two may not meet twice"), self._met),
                (Message("some are to be kept apart"), within_groups(self.kept_apart)),
            ]
            names = [competitor.name for competitor in self.competitors]
            raise NoLegalPairing(describe_deadlock(self.round.number, graph, largest, bye, names, bans))

    def _choose_bye(self) -> tuple[list[int], int]:
        """Art. 3.4. Gives the numbers of those who would have come first, and of the one who has the bye."""
        # The outer vertices are those without whom all the others can be paired.
        dispensable = largest_matching(self.opponents, self.everyone).outer
        queue = sorted(self.competitors, key=lambda each: (each.pairing_score, -len(each.colours), -each.number))
        turn = next(
            n for n, each in enumerate(queue) if each.may_have_bye and dispensable >> self.place[each.number] & 1
        )
        return [each.number for each in queue[:turn]], queue[turn].number

    def _brackets(self, unpaired: Vertices) -> Iterator[PairedBracket]:
        by_score: dict[Points, Vertices] = defaultdict(int)
        for place in members(self.everyone):  # Whoever has the bye still belongs to a scoregroup (art. 1.3.1).
            by_score[self.competitors[place].pairing_score] |= 1 << place
        scores = sorted(by_score, reverse=True)
        floaters = self.places_of(each.number for each in self.competitors if each.floated and self.round.floats_count)
        for index, score in enumerate(scores):
            if residents := by_score[score] & unpaired:
                top = TopGroup(residents, [by_score[lower] & unpaired for lower in scores[index + 1 :]], floaters)
                upfloaters = choose_upfloaters(self.opponents, top)
                yield PairedBracket(score, top, upfloaters, first_pairing(self.pairing_survivors(top, upfloaters)))
                unpaired ^= residents | upfloaters

    def _boards(self) -> tuple[tuple[int, int], ...]:
        competitors = self.competitors
        pairs = [pair for bracket in self.brackets for pair in bracket.pairs]
        colours = [allocate(competitors[one], competitors[other], self.round) for one, other in pairs]
        scores = {competitor.number: competitor.pairing_score for competitor in competitors}
        return board_order([(each.white.number, each.black.number) for each in colours], scores)
