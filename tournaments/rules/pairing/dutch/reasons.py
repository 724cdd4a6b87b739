"""Why a player has this opponent, floated, or has the bye.

The engine answers for each alternative itself: it pairs the bracket with the alternative imposed, and the first
criterion on which that does worse is the reason.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, islice, pairwise
from typing import NamedTuple

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.dutch.field import Players
from tournaments.rules.pairing.dutch.round import DutchRound
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import disconnect, members, set_of
from tournaments.rules.pairing.result import Bracket

MOST_ALTERNATIVES = 6


class Obstacle(StrEnum):
    ALREADY_MET = "met"  # C1
    BARRED_FROM_BYE = "barred"  # C2
    SAME_COLOUR = "colour"  # C3
    KEPT_APART = "apart"
    TAKEN = "taken"  # by a player whose turn came earlier
    INCOMPLETE = "incomplete"  # C4, C5
    WORSE = "worse"  # C6 to C21
    LATER = "later"  # as good, but not the first (art. 3.8.1)


class Objection(NamedTuple):
    obstacle: Obstacle
    round_number: int = 0  # in which they met
    criterion: str = ""  # on which it is worse


class Alternatives(NamedTuple):
    ruled_out: dict[int, Objection]  # by pairing number, nearest first
    more: int = 0  # passed over as well, but not looked into


class Descent(NamedTuple):
    """A bracket that a player left unpaired."""

    bracket: Bracket
    objection: Objection | None  # to staying; None if there was no possible opponent
    barred: Alternatives  # the bracket's residents whom the player may not meet


class BoardReasons(NamedTuple):
    higher: int
    lower: int
    bracket: Bracket
    descents: list[Descent]  # of the higher-ranked player
    exchanged: bool  # both were in the same half
    nearer: Alternatives  # opponents for the higher-ranked player


class ExplainedRound:
    def __init__(self, table: Crosstable) -> None:
        self.round = DutchRound(table)
        self.field = self.round.field
        self.pairing = self.round.pairing()

    def board(self, number: int) -> BoardReasons:
        """The reasons for the board at which this player sits."""
        brackets = self.pairing.brackets
        index, turn = next((i, t) for i, b in enumerate(brackets) for t, pair in enumerate(b.pairs) if number in pair)
        bracket = brackets[index]
        (higher, lower), settled = bracket.pairs[turn], bracket.pairs[:turn]
        taken = {opponent for _, opponent in settled}
        s1 = {leader for leader, _ in bracket.pairs}
        if higher in bracket.moved_down:
            s2, opposite = list(bracket.residents), []
        else:
            upfloaters = {opponent for leader, opponent in bracket.pairs if leader in bracket.moved_down}
            s2 = [player for player in bracket.residents if player not in s1 and player not in upfloaters]
            # The one whom players expect: in the same place in the lower half.
            opposite = [s2[turn - len(upfloaters)]]
        nearer = [player for player in s2[: s2.index(lower)] if player not in taken or player in opposite]

        def objection(player: int) -> Objection:
            return self._ban(higher, player) or (
                Objection(Obstacle.TAKEN)
                if player in taken
                else self._objection(index, higher, self.field.players([player]), settled)
            )

        return BoardReasons(
            higher=higher,
            lower=lower,
            bracket=bracket,
            descents=[self._descent(i, higher) for i in range(index) if higher in brackets[i].downfloaters],
            exchanged=bool(opposite) and (higher in bracket.upper_half) == (lower in bracket.upper_half),
            nearer=Alternatives({n: objection(n) for n in nearer[:MOST_ALTERNATIVES]}, len(nearer[MOST_ALTERNATIVES:])),
        )

    def bye(self) -> Alternatives:
        """Why none of the players ranked below the one with the bye has it, from the bottom up."""
        receiver = self.field.entrant(self.pairing.bye)
        index = list(self.field.scoregroups).index(receiver.score)
        lower = self.field.entrants[: self.field.place[receiver.number] : -1]
        ruled_out = {}
        for player in lower[:MOST_ALTERNATIVES]:
            if not player.may_have_bye:
                ruled_out[player.number] = Objection(Obstacle.BARRED_FROM_BYE)
            else:
                ruled_out[player.number] = self._objection(index, player.number, self.field.bye)
        return Alternatives(ruled_out, len(lower[MOST_ALTERNATIVES:]))

    def _descent(self, index: int, number: int) -> Descent:
        bracket = self.pairing.brackets[index]
        # A resident may meet anyone in the bracket; a moved-down player, only a resident.
        others = [*(bracket.moved_down if number in bracket.residents else ()), *bracket.residents]
        bans = {other: self._ban(number, other) for other in others if other != number}
        barred = {other: ban for other, ban in bans.items() if ban}
        shown = Alternatives(dict(islice(barred.items(), MOST_ALTERNATIVES)), max(len(barred) - MOST_ALTERNATIVES, 0))
        if len(barred) == len(bans):
            return Descent(bracket, None, shown)
        return Descent(bracket, self._objection(index, number, self.field.players(bans)), shown)

    def _ban(self, one: int, other: int) -> Objection | None:
        pair = self.field.players([one, other])
        if round_number := self.field.entrant(one).met.get(other):
            return Objection(Obstacle.ALREADY_MET, round_number)
        if any(group & pair == pair for group in self.field.kept_apart()):
            return Objection(Obstacle.KEPT_APART)
        if any(group & pair == pair for group in self.field.same_absolute_colour()):
            return Objection(Obstacle.SAME_COLOUR)
        return None

    def _objection(
        self, index: int, number: int, partners: Players, settled: Sequence[tuple[int, int]] = ()
    ) -> Objection:
        """What is wrong with giving the player one of these partners in that bracket, beside its settled pairs."""
        field, brackets = self.field, self.pairing.brackets[index:]
        moved_down, residents = field.players(brackets[0].moved_down), field.players(brackets[0].residents)
        unpaired = moved_down | residents | field.below(residents)
        fixed = {field.place[a]: field.players([b]) for pair in settled for a, b in (pair, pair[::-1])}
        free = unpaired & ~set_of(fixed)
        opponents = {place: self.round.opponents[place] & fixed.get(place, free) for place in members(unpaired)}
        disconnect(opponents, moved_down, moved_down)
        disconnect(opponents, field.players([number]), unpaired & ~partners)
        if largest_matching(opponents, unpaired).unmatched:
            return Objection(Obstacle.INCOMPLETE)

        imposed = self.round.brackets(opponents, index, moved_down)
        for ours, theirs in zip(self._judged(brackets), self._judged(imposed), strict=True):
            if worse := next((code for code in ours.counts if ours.counts[code] != theirs.counts[code]), None):
                return Objection(Obstacle.WORSE, criterion=worse)
            if ours.pairs != theirs.pairs:
                break
        return Objection(Obstacle.LATER)

    def _judged(self, brackets: Iterable[Bracket]) -> Iterator[Bracket]:
        """The brackets with all their counts in order of priority. C8 is read from the next bracket."""
        for bracket, following in pairwise(chain(brackets, [None])):
            if bracket:
                scores = [self.field.entrant(number).score for number in following.downfloaters] if following else []
                yield bracket._replace(counts={"C6": [], "C7": [], "C8": [len(scores), *scores], **bracket.counts})
