"""The procedure as an engine, and FIDE's double Swiss (C.04.5)."""

from abc import abstractmethod
from collections.abc import Collection, Mapping

from tournaments.rules.crosstable import PLAYED, Crosstable, Outcome, Player, Points, Turn, Worth
from tournaments.rules.pairing.checklist import ChecklistLine
from tournaments.rules.pairing.colours import initial_colour
from tournaments.rules.pairing.engine import Engine, Pairs
from tournaments.rules.pairing.explanation import Explainer
from tournaments.rules.pairing.history import pairing_worth
from tournaments.rules.pairing.order import board_order
from tournaments.rules.pairing.result import Breach, Pairing
from tournaments.rules.pairing.upfloat.competitors import DOUBLE_SWISS, RoundToPair
from tournaments.rules.pairing.upfloat.history import PastRound, Record, competitors_from
from tournaments.rules.pairing.upfloat.round import breaches, pair
from tournaments.rules.pairing.upfloat.words import UpfloatExplainer, checklist_line

_CONTESTED = PLAYED | {Outcome.PENDING}
BAR_THE_BYE = frozenset({Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.FORFEIT_WIN})


class Upfloat(Engine):
    automatic = True
    uses_results = True
    by_scoregroups = True

    @abstractmethod
    def round_to_pair(self, table: Crosstable, present: Collection[int]) -> RoundToPair:
        """The next round, among the competitors with these numbers."""

    def pair(self, table: Crosstable) -> Pairing:
        return self.pair_among(table, _present(table))

    def pair_among(self, table: Crosstable, waiting: Collection[int]) -> Pairing:
        return pair(self.round_to_pair(table, _present(table).intersection(waiting)))

    def breaches(self, table: Crosstable, boards: Pairs, bye: int = 0) -> list[Breach]:
        return breaches(self.round_to_pair(table, table.players), boards, bye)

    def board_order(self, table: Crosstable, boards: Pairs, scores: Mapping[int, Points]) -> Pairs:
        return board_order(boards, scores)

    def explain(self, table: Crosstable) -> Explainer:
        return UpfloatExplainer(self.round_to_pair(table, _present(table))).explain

    def checklist(self, table: Crosstable) -> list[ChecklistLine]:
        round_ = self.round_to_pair(table, _present(table))
        lines = [checklist_line(competitor, round_) for competitor in round_.competitors]
        return sorted(lines, key=lambda line: (-line.score, line.number))


class DoubleSwiss(Upfloat):
    def round_to_pair(self, table: Crosstable, present: Collection[int]) -> RoundToPair:
        worth = pairing_worth(table)
        records = [
            Record(number, player.name, _past_rounds(player, worth), player.virtual_points, number in present)
            for number, player in table.players.items()
        ]
        competitors, number = competitors_from(records), table.rounds_paired + 1
        return RoundToPair(DOUBLE_SWISS, competitors, number, table.rounds, initial_colour(table), table.separations)


def _present(table: Crosstable) -> set[int]:
    coming = table.rounds_paired + 1
    return {number for number, player in table.players.items() if coming not in dict(player.byes_ahead)}


def _past_rounds(player: Player, worth: Worth) -> list[PastRound]:
    rounds = [_past_round(turn, worth.of(turn)) for turn in player.turns]
    for number, points in player.adjustments if rounds else ():
        index = min(max(number, 1), len(rounds)) - 1
        rounds[index] = rounds[index]._replace(score=rounds[index].score + points)
    return rounds


def _past_round(turn: Turn, score: Points) -> PastRound:
    """Only after a forfeited match may the two meet again. A colour counts if a game was played (art. 1.6)."""
    if turn.outcome not in _CONTESTED:
        return PastRound(score, bars_bye=turn.outcome in BAR_THE_BYE)
    at_the_board = not _CONTESTED.isdisjoint([game.outcome for game in turn.games])
    return PastRound(score, 0, turn.opponent, turn.colour if at_the_board else None)
