"""FIDE's Dutch system (C.04.3) as an engine."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from tournaments.rules.crosstable import Crosstable, Outcome, Points
from tournaments.rules.pairing.dutch.round import DutchRound
from tournaments.rules.pairing.engine import Engine, Pairs
from tournaments.rules.pairing.history import entrants
from tournaments.rules.pairing.order import board_order
from tournaments.rules.pairing.result import Pairing

if TYPE_CHECKING:
    from tournaments.rules.pairing.breach import Breach
    from tournaments.rules.pairing.checklist import ChecklistLine
    from tournaments.rules.pairing.explanation import Explainer


class Dutch(Engine):
    automatic = True
    uses_results = True
    by_scoregroups = True

    def pair(self, table: Crosstable) -> Pairing:
        return DutchRound(table).pairing()

    def pair_among(self, table: Crosstable, waiting: Collection[int]) -> Pairing:
        away = ((table.rounds_paired + 1, Outcome.ZERO_BYE),)
        players = {
            n: player if n in waiting else player._replace(byes_ahead=away) for n, player in table.players.items()
        }
        return self.pair(table._replace(players=players))

    def breaches(self, table: Crosstable, boards: Pairs, bye: int = 0) -> list["Breach"]:
        from tournaments.rules.pairing.breaches import breaches

        return breaches(table, boards, bye)

    def board_order(self, table: Crosstable, boards: Pairs, scores: Mapping[int, Points]) -> Pairs:
        return board_order(boards, scores)

    def explain(self, table: Crosstable) -> "Explainer":
        from tournaments.rules.pairing.dutch.words import DutchExplainer

        return DutchExplainer(table).explain

    def checklist(self, table: Crosstable) -> list["ChecklistLine"]:
        from tournaments.rules.pairing.dutch.facts import checklist_line

        return [checklist_line(entrant) for entrant in entrants(table)]
