"""Keizer scores. Each place has a value, and after each round all the rounds so far are scored again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from players.shared.languages import localised
from players.shared.messages import Counted, Message
from ratings.rules.tables import half_up
from tournaments.rules.crosstable import POINT, Crosstable, Outcome
from tournaments.rules.format import Options
from tournaments.rules.options import share_text
from tournaments.rules.structures.tally import Figures, Tally, Term

MOST_PASSES = 20
HALVES = {Outcome.WIN: 2, Outcome.FORFEIT_WIN: 2, Outcome.DRAW: 1}
"""Of the opponent's value."""

# TRF has no code for club duty, so it goes by that of the half-point bye.
AWAY = {
    Outcome.PAIRING_BYE: Message("Bye"),
    Outcome.ZERO_BYE: Message("Absent"),
    Outcome.HALF_BYE: Message("Club duty"),
    Outcome.FULL_BYE: Message("Excused in full"),
}


class LadderRules(NamedTuple):
    """The fields are named as the format's options. Shares are of the player's own value."""

    bye_share: Fraction
    absence_share: Fraction
    duty_share: Fraction
    paid_absences: int
    rounds_apart: int  # Nobody meets an opponent of so many rounds before.
    until_settled: bool  # Score again with the new ranking's values, until the order stands still.

    @classmethod
    def from_options(cls, options: Options) -> "LadderRules":
        bye, absence, duty = (Fraction(options[name]) for name in cls._fields[:3])
        return cls(bye, absence, duty, *(options[name] for name in cls._fields[3:]))

    @property
    def shares(self) -> dict[Outcome, Fraction]:
        return {
            Outcome.PAIRING_BYE: self.bye_share,
            Outcome.ZERO_BYE: self.absence_share,
            Outcome.HALF_BYE: self.duty_share,
            Outcome.FULL_BYE: Fraction(1),
        }


class Ladder(Tally):
    """Scores are whole numbers of `1 / unit`, so they are exact."""

    heading = Message("Score")
    replaces_points = True

    def __init__(self, table: Crosstable, rules: LadderRules, open_game: Outcome) -> None:
        """A game without a result counts as `open_game` for both players."""
        self.table, self.rules, shares = table, rules, rules.shares
        self.unit = lcm(POINT, *(share.denominator for share in shares.values()))
        self._shares = {outcome: int(share * self.unit) for outcome, share in shares.items()}
        self._halves = HALVES | {Outcome.PENDING: HALVES.get(open_game, 0)}
        self.order = list(table.players)  # pairing numbers, from the top of the ladder
        self.values = self.values_by_place()  # those with which the scores were last worked out
        super().__init__({number: value * self.unit for number, value in self.values.items()})
        self._climb()

    def values_by_place(self) -> dict[int, int]:
        """The last place is worth about a third of the first."""
        lowest = max(len(self.order) // 2, 1)
        return {number: value for value, number in enumerate(reversed(self.order), lowest)}

    def _climb(self) -> None:
        players, shares, halves = self.table.players, self._shares, self._halves
        own = dict.fromkeys(players, self.unit)
        earned_from: dict[int, list[int]] = {number: [] for number in players}  # an opponent once for each half
        absences, adjusted = dict.fromkeys(players, 0), dict.fromkeys(players, 0)
        adjustments = defaultdict(list)
        for number, player in players.items():
            for round_number, points in player.adjustments:
                adjustments[max(min(round_number, len(player.turns)), 1)].append((number, points))

        for round_number, turns in enumerate(zip(*(player.turns for player in players.values()), strict=True), 1):
            for number, turn in zip(players, turns, strict=True):
                if turn.opponent:
                    earned_from[number] += [turn.opponent] * halves.get(turn.outcome, 0)
                elif turn.outcome is Outcome.ZERO_BYE:
                    absences[number] += 1
                    own[number] += shares[turn.outcome] * (absences[number] <= self.rules.paid_absences)
                else:
                    own[number] += shares.get(turn.outcome, 0)
            for number, points in adjustments[round_number]:
                adjusted[number] += points * self.unit // POINT
            self._score_again(own, earned_from, adjusted)

    def _score_again(
        self, own: Mapping[int, int], earned_from: Mapping[int, list[int]], adjusted: Mapping[int, int]
    ) -> None:
        half = self.unit // 2
        for _pass in range(MOST_PASSES if self.rules.until_settled else 1):
            before, self.values = self.order, self.values_by_place()
            value = self.values.__getitem__
            self.scores = {
                number: own[number] * value(number) + half * sum(map(value, opponents)) + adjusted[number]
                for number, opponents in earned_from.items()
            }
            # The sort is stable, so equal scores stay in the order of the pairing numbers.
            self.order = sorted(self.scores, key=self.scores.__getitem__, reverse=True)
            if self.order == before:
                break

    def text(self, score: int) -> str:
        return localised(str(self.figure(score, 1))).replace("-", "−")

    def figure(self, score: int, places: int = 2) -> Decimal:
        return Decimal(half_up(score * 10**places, self.unit)).scaleb(-places)

    def figures(self) -> tuple[Figures, ...]:
        return (Figures("value", Message("Value"), Message("What a win against this player is worth"), self.values),)

    def terms(self, number: int) -> Iterator[Term]:
        player, own, absences = self.table.players[number], self.values[number], 0
        yield Term(0, 0, Message("Own value"), own * self.unit)
        for round_number, turn in enumerate(player.turns, 1):
            outcome, opponent = turn.outcome, turn.opponent
            if opponent:
                value, halves = self.values[opponent], self._halves.get(outcome, 0)
                how = Message("no result yet") if outcome is Outcome.PENDING else _part_of(Fraction(halves, 2), value)
                yield Term(round_number, opponent, how, halves * value * self.unit // 2)
                continue
            absences += outcome is Outcome.ZERO_BYE
            unpaid = outcome is Outcome.ZERO_BYE and absences > self.rules.paid_absences
            share = 0 if unpaid else self._shares.get(outcome, 0)
            part = Message("past the limit") if unpaid else _part_of(Fraction(share, self.unit), own)
            how = Message("%(reason)s: %(part)s", reason=AWAY.get(outcome, Message("No game")), part=part)
            yield Term(round_number, 0, how, share * own)
        for round_number, points in player.adjustments if player.turns else ():
            yield Term(round_number, 0, Message("Adjusted by the arbiter"), points * self.unit // POINT)

    def rules_in_words(self) -> tuple[Message, ...]:
        rules, values = self.rules, self.values.values()
        return (
            Message(
                "Each place has a value, from %(top)d for the first down to %(bottom)d for the last.",
                top=max(values, default=1),
                bottom=min(values, default=1),
            ),
            Message("A score is the player’s own value, plus the opponent’s for a win and half of that for a draw."),
            Message(
                "A bye brings %(bye)s of one’s own value, and club duty %(duty)s.",
                bye=share_text(rules.bye_share),
                duty=share_text(rules.duty_share),
            ),
            Counted(
                "An absence brings %(share)s of it, for at most %(count)d round.",
                "An absence brings %(share)s of it, for at most %(count)d rounds.",
                count=rules.paid_absences,
                share=share_text(rules.absence_share),
            ),
            Message("After each round, all rounds are scored again with new values until the order stands still.")
            if rules.until_settled
            else Message("After each round, all rounds are scored again with the values from before that round."),
        )


def _part_of(share: Fraction, value: int) -> Message:
    return Message("%(share)s × %(value)d", share=share_text(share), value=value)
