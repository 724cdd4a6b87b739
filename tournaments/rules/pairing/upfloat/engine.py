"""The procedure as an engine, for the double Swiss and the team Swiss."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from tournaments.rules.crosstable import Crosstable, Outcome, Points
from tournaments.rules.pairing.engine import Engine, Pairs
from tournaments.rules.pairing.order import board_order
from tournaments.rules.pairing.result import Pairing
from tournaments.rules.pairing.upfloat.competitors import RoundToPair
from tournaments.rules.pairing.upfloat.round import pair

if TYPE_CHECKING:
    from tournaments.rules.pairing.breach import Breach
    from tournaments.rules.pairing.checklist import ChecklistLine
    from tournaments.rules.pairing.explanation import Explainer

BAR_THE_BYE = frozenset({Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.FORFEIT_WIN})


class Upfloat(Engine):
    automatic = True
    uses_results = True
    by_scoregroups = True
    counts_latecomers = True

    @abstractmethod
    def round_to_pair(self, table: Crosstable, present: Collection[int]) -> RoundToPair:
        """The next round, among the competitors with these numbers."""

    def pair(self, table: Crosstable) -> Pairing:
        return self.pair_among(table, _present(table))

    def pair_among(self, table: Crosstable, waiting: Collection[int]) -> Pairing:
        return pair(self.round_to_pair(table, _present(table).intersection(waiting)))

    def breaches(self, table: Crosstable, boards: Pairs, bye: int = 0) -> list["Breach"]:
        from tournaments.rules.pairing.upfloat.breaches import breaches

        return breaches(self.round_to_pair(table, table.players), boards, bye)

    def board_order(self, table: Crosstable, boards: Pairs, scores: Mapping[int, Points]) -> Pairs:
        return board_order(boards, scores)

    def explain(self, table: Crosstable) -> "Explainer":
        from tournaments.rules.pairing.upfloat.words import UpfloatExplainer

        return UpfloatExplainer(self.round_to_pair(table, _present(table))).explain

    def checklist(self, table: Crosstable) -> list["ChecklistLine"]:
        from tournaments.rules.pairing.upfloat.words import checklist_line

        round_ = self.round_to_pair(table, _present(table))
        lines = [checklist_line(competitor, round_) for competitor in round_.competitors]
        return sorted(lines, key=lambda line: (-line.score, line.number))


def _present(table: Crosstable) -> set[int]:
    coming = table.rounds_paired + 1
    return {number for number, player in table.players.items() if coming not in dict(player.byes_ahead)}
