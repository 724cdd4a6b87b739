"""The standings of a knockout: whoever got further ranks higher, and those who went out together share a place."""

from collections.abc import Iterator
from decimal import Decimal

from players.shared.messages import Message
from tournaments.rules.crosstable import Outcome
from tournaments.rules.knockout.bracket import GOES_ON, Bracket
from tournaments.rules.structures.tally import Tally, Term

# A score is the round that was reached, in steps that leave room for what orders those who reached the same one.
_ROUND, _STILL_IN, _THIRD = 4, 2, 1


class Places(Tally):
    heading = Message("Reached")
    replaces_points = True
    in_words = True

    def __init__(self, bracket: Bracket) -> None:
        self.bracket = bracket
        scores = dict.fromkeys(bracket.table.players, _ROUND)
        paired = bracket.table.rounds_paired
        for number, meetings in enumerate(bracket.rounds[:paired], 1):
            for meeting in meetings:
                for side in filter(None, meeting.sides):
                    scores[side] = number * _ROUND + meeting.undecided * _STILL_IN
                if meeting.winner:
                    scores[meeting.winner] = (number + 1) * _ROUND + _STILL_IN
        if (third := bracket.third_place) and third.winner:
            scores[third.winner] += _THIRD
        super().__init__(scores)

    def text(self, score: int) -> str:
        return str(self._name(score))

    def figure(self, score: int) -> Decimal:
        """The round that was reached. The winner is one past the final."""
        return Decimal(score // _ROUND)

    def terms(self, number: int) -> Iterator[Term]:
        third = self.bracket.third_place
        for at, turn in enumerate(self.bracket.table.players[number].turns, 1):
            if third and at == third.round and number in third.sides:
                yield Term(at, turn.opponent, Message("Match for third place"), self.scores[number])
            elif turn.outcome in GOES_ON:
                how = Message("Won the match") if turn.opponent else Message("Bye")
                yield Term(at, turn.opponent, how, (at + 1) * _ROUND)
            elif turn.opponent:
                how = Message("Not decided yet") if turn.outcome is Outcome.PENDING else Message("Lost the match")
                yield Term(at, turn.opponent, how, at * _ROUND)

    def rules_in_words(self) -> tuple[Message, ...]:
        return (Message("Whoever gets further ranks higher. Those who go out in the same round share a place."),)

    def _name(self, score: int) -> Message:
        if score // _ROUND > len(self.bracket.rounds):
            return Message("Winner")
        return Message("Third place") if score % _ROUND == _THIRD else self.bracket.name(score // _ROUND)
