"""Why a player has this opponent, floated, or has the bye, under the Dutch system."""

from typing import NamedTuple

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.dutch.bracket import PairedBracket, pair_bracket
from tournaments.rules.pairing.dutch.participants import Players
from tournaments.rules.pairing.dutch.round import DutchRound
from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.sets import first
from tournaments.rules.pairing.objections import MOST_ALTERNATIVES, Alternatives, Objection, Obstacle, Proposal
from tournaments.rules.pairing.result import Bracket

# The candidates' memory grows with the square of the field. In a larger one, only the last bracket's are kept.
MOST_PLAYERS_REMEMBERED = 2000


class Downfloat(NamedTuple):
    """A bracket that a player left unpaired."""

    bracket: Bracket
    objection: Objection | None  # to staying; None if there was no possible opponent
    barred: dict[int, Objection]  # those in the bracket whom the player may not meet


class BoardReasons(NamedTuple):
    higher: int
    lower: int
    bracket: Bracket
    downfloats: list[Downfloat]  # of the higher-ranked player
    exchanged: bool  # both were in the same half
    nearer: Alternatives  # opponents for the higher-ranked player


class ExplainedRound:
    def __init__(self, table: Crosstable) -> None:
        self.round = DutchRound(table)
        self.participants = self.round.participants
        self._remember = len(self.participants.entrants) <= MOST_PLAYERS_REMEMBERED
        self._paired = list(self.round.paired_brackets(keep_survivors=self._remember))
        self.pairing = self.round.pairing_of(self._paired)
        bye = [(self.participants.place[self.pairing.bye], first(self.participants.bye))] if self.pairing.bye else []
        pairs = [*(pair for paired in self._paired for pair in paired.pairs), *bye]
        self._mates = {one: other for pair in pairs for one, other in (pair, pair[::-1])}

    def board(self, number: int) -> BoardReasons:
        """The reasons for the board at which this player sits."""
        brackets = self.pairing.brackets
        index, turn = next((i, t) for i, b in enumerate(brackets) for t, pair in enumerate(b.pairs) if number in pair)
        bracket = brackets[index]
        higher, lower = bracket.pairs[turn]
        taken = {opponent for _, opponent in bracket.pairs[:turn]}
        s1 = {leader for leader, _ in bracket.pairs}
        if higher in bracket.moved_down:
            s2, opposite = list(bracket.residents), []
        else:
            upfloaters = {opponent for leader, opponent in bracket.pairs if leader in bracket.moved_down}
            s2 = [player for player in bracket.residents if player not in s1 and player not in upfloaters]
            # Players expect the one in the same place in the lower half, so that one is listed even if taken.
            opposite = [s2[turn - len(upfloaters)]]
        nearer = [player for player in s2[: s2.index(lower)] if player not in taken or player in opposite]

        ruled_out = {}
        for player in nearer[:MOST_ALTERNATIVES]:
            ruled_out[player] = self._ban(higher, player) or (
                Objection(Obstacle.TAKEN)
                if player in taken
                else self._objection(index, higher, self.participants.players([player]), pairs_made=turn)
            )
        return BoardReasons(
            higher=higher,
            lower=lower,
            bracket=bracket,
            downfloats=[self._downfloat(i, higher) for i in range(index) if higher in brackets[i].downfloaters],
            exchanged=bool(opposite) and (higher in bracket.upper_half) == (lower in bracket.upper_half),
            nearer=Alternatives(ruled_out, len(nearer[MOST_ALTERNATIVES:])),
        )

    def bye(self) -> Alternatives:
        """Why none of the players ranked below the one with the bye has it, from the bottom up."""
        receiver = self.participants.entrant(self.pairing.bye)
        index = list(self.participants.scoregroups).index(receiver.score)
        lower = self.participants.entrants[: self.participants.place[receiver.number] : -1]
        ruled_out = {}
        for player in lower[:MOST_ALTERNATIVES]:
            if not player.may_have_bye:
                ruled_out[player.number] = Objection(Obstacle.BARRED_FROM_BYE)
            else:
                ruled_out[player.number] = self._objection_to_bye(index, player.number)
        return Alternatives(ruled_out, len(lower[MOST_ALTERNATIVES:]))

    def _objection_to_bye(self, index: int, number: int) -> Objection:
        """A player who floats down may lose the bye in any bracket on the way, so each is asked in turn."""
        bye = self.participants.bye
        while number in self.pairing.brackets[index].downfloaters:
            as_paired = self._objection(index, number, bye, pairs_made=len(self._paired[index].pairs))
            if as_paired.obstacle is not Obstacle.LATER:
                break
            index += 1
        return self._objection(index, number, bye)

    def _downfloat(self, index: int, number: int) -> Downfloat:
        bracket, place = self.pairing.brackets[index], self.participants.place[number]
        in_view = self._paired[index].attempt.bracket
        # A resident may meet anyone in the bracket; a moved-down player, only a resident.
        others = in_view.residents if in_view.moved_down >> place & 1 else in_view.players ^ 1 << place
        excluded = self.participants.numbers(others & ~self.round.opponents[place])
        barred = {other: ban for other in excluded if (ban := self._ban(number, other))}
        objection = self._objection(index, number, others) if len(barred) < others.bit_count() else None
        return Downfloat(bracket, objection, barred)

    def _ban(self, one: int, other: int) -> Objection | None:
        pair = self.participants.players([one, other])
        if round_number := self.participants.entrant(one).met.get(other):
            return Objection(Obstacle.ALREADY_MET, round_number)
        if any(group & pair == pair for group in self.participants.same_absolute_colour):
            return Objection(Obstacle.SAME_COLOUR)
        if any(group & pair == pair for group in self.participants.kept_apart):
            return Objection(Obstacle.KEPT_APART)
        return None

    def _objection(self, index: int, number: int, partners: Players, pairs_made: int = 0) -> Objection:
        """What is wrong with giving the player one of these partners in that bracket, once its first pairs are made."""
        paired = self._paired[index]
        proposal = Proposal(self.participants.place[number], partners, [one for one, _ in paired.pairs[:pairs_made]])
        if not paired.survivors:
            paired = self._pair_again(index, paired.attempt_number)
        objection, example = proposal.judged_by(paired.survivors, paired.mates)
        while example and not paired.attempt.is_real(example, self._mates):
            # The example works with stand-ins only, so more of the real players have to be in view.
            paired = self._pair_again(index, paired.attempt_number + 1)
            objection, example = proposal.judged_by(paired.survivors, paired.mates)
        if example:
            return objection
        opponents, bracket = self.round.bracket_to_pair(index, paired.attempt.bracket.moved_down)
        if proposal.example_among(Candidates(opponents, bracket.players | bracket.below, self._mates), self._mates):
            return objection
        whole_round = Candidates(self.round.opponents, self.participants.everyone | self.participants.bye, self._mates)
        possible = proposal._replace(settled=()).example_among(whole_round, self._mates)
        return Objection(Obstacle.INCOMPLETE_NOW if possible else Obstacle.INCOMPLETE)

    def _pair_again(self, index: int, attempt_number: int) -> PairedBracket:
        to_pair = self.round.bracket_to_pair(index, self._paired[index].attempt.bracket.moved_down)
        paired = pair_bracket(*to_pair, keep_survivors=True, first_attempt=attempt_number)
        if not self._remember:
            self._paired = [other._replace(survivors={}) for other in self._paired]
        self._paired[index] = paired
        return paired
