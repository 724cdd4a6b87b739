"""Why a competitor has the bye, floats up, or meets this opponent."""

from typing import NamedTuple

from tournaments.rules.crosstable import Points
from tournaments.rules.pairing.matching.candidates import Survivors
from tournaments.rules.pairing.matching.sets import Mates, Vertices, members, set_of
from tournaments.rules.pairing.objections import (
    MOST_ALTERNATIVES,
    Alternatives,
    Objection,
    Obstacle,
    Proposal,
)
from tournaments.rules.pairing.upfloat.colours import Allocation, allocate
from tournaments.rules.pairing.upfloat.competitors import RoundToPair
from tournaments.rules.pairing.upfloat.round import PairedBracket, UpfloatRound
from tournaments.rules.pairing.upfloat.upfloaters import first_set, upfloater_survivors


class UpfloatReasons(NamedTuple):
    number: int
    passed_over: Alternatives  # those below the scoregroup who rank higher, and did not float up


class MatchReasons(NamedTuple):
    """Competitors are pairing numbers."""

    score: Points  # of the bracket's scoregroup
    residents: tuple[int, ...]
    upfloaters: tuple[int, ...]
    upfloat: UpfloatReasons | None  # if one of the two is an upfloater
    top: int  # the smaller number, whose turn it was to get an opponent
    bottom: int
    nearer: Alternatives  # the bottom members with smaller numbers who were still free
    colours: Allocation


class ExplainedRound:
    """Raises NoLegalPairing if the round cannot be completed."""

    def __init__(self, round_: RoundToPair) -> None:
        self.paired = UpfloatRound(round_)
        self.pairing = self.paired.pairing

    def bye(self) -> Alternatives:
        """Why the bye did not go to any of those who came before in the order of art. 3.4."""
        queue, paired = self.paired.passed_over_for_bye, self.paired
        ruled_out = {
            number: Objection(
                Obstacle.INCOMPLETE
                if paired.competitors[paired.place[number]].may_have_bye
                else Obstacle.BARRED_FROM_BYE
            )
            for number in queue[:MOST_ALTERNATIVES]
        }
        return Alternatives(ruled_out, len(queue[MOST_ALTERNATIVES:]))

    def match(self, number: int) -> MatchReasons:
        """The reasons for the match in which this competitor plays."""
        place, competitors = self.paired.place[number], self.paired.competitors
        bracket, turn = next(
            (bracket, turn)
            for bracket in self.paired.brackets
            for turn, pair in enumerate(bracket.pairs)
            if place in pair
        )
        top, bottom = bracket.pairs[turn]
        upfloater = members(bracket.upfloaters & set_of((top, bottom)))
        return MatchReasons(
            score=bracket.score,
            residents=self._numbers(bracket.top.residents),
            upfloaters=self._numbers(bracket.upfloaters),
            upfloat=self._upfloat(bracket, upfloater[0]) if upfloater else None,
            top=competitors[top].number,
            bottom=competitors[bottom].number,
            nearer=self._nearer(bracket, turn),
            colours=allocate(competitors[top], competitors[bottom], self.paired.round),
        )

    def _upfloat(self, bracket: PairedBracket, upfloater: int) -> UpfloatReasons:
        top, number = bracket.top, self.paired.competitors[upfloater].number
        queue = [place for group in top.lower_groups for place in members(group)]
        earlier = [place for place in queue[: queue.index(upfloater)] if not bracket.upfloaters >> place & 1]
        if not earlier:
            return UpfloatReasons(number, Alternatives({}))
        survivors = upfloater_survivors(self.paired.opponents, top)
        chosen = survivors["C7"].copy()
        first_set(chosen, top)
        ruled_out = {}
        for place in earlier[:MOST_ALTERNATIVES]:
            bans = [self._ban(place, resident) for resident in members(top.residents)]
            if all(bans):
                objection = Objection(Obstacle.NO_OPPONENT)
            else:
                objection = self._judged(Proposal(place, top.residents), survivors, chosen.mates)
            ruled_out[self.paired.competitors[place].number] = objection
        return UpfloatReasons(number, Alternatives(ruled_out, len(earlier[MOST_ALTERNATIVES:])))

    def _nearer(self, bracket: PairedBracket, turn: int) -> Alternatives:
        top, bottom = bracket.pairs[turn]
        earlier = sorted(other for _, other in bracket.pairs[turn:] if other < bottom)
        survivors = self.paired.pairing_survivors(bracket.top, bracket.upfloaters) if earlier else {}
        chosen = {one: other for pair in bracket.pairs for one, other in (pair, pair[::-1])}
        settled = [place for place, _ in bracket.pairs[:turn]]
        ruled_out = {
            self.paired.competitors[place].number: self._ban(top, place)
            or self._judged(Proposal(top, 1 << place, settled), survivors, chosen)
            for place in earlier[:MOST_ALTERNATIVES]
        }
        return Alternatives(ruled_out, len(earlier[MOST_ALTERNATIVES:]))

    def _ban(self, one: int, other: int) -> Objection | None:
        competitors = self.paired.competitors
        if round_number := competitors[one].met.get(competitors[other].number):
            return Objection(Obstacle.ALREADY_MET, round_number)
        return None if self.paired.opponents[one] >> other & 1 else Objection(Obstacle.KEPT_APART)

    def _judged(self, proposal: Proposal, survivors: Survivors, chosen: Mates) -> Objection:
        """The first of the survivors are all the legal candidates."""
        objection, example = proposal.judged_by(survivors, chosen)
        return objection if example else Objection(Obstacle.INCOMPLETE_NOW)

    def _numbers(self, places: Vertices) -> tuple[int, ...]:
        return tuple(self.paired.competitors[place].number for place in members(places))
