"""The questions that every pairing engine answers.

An engine imports its checks, explanations and checklist where it uses them, so that `arpad pair` starts without.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from tournaments.rules.crosstable import Crosstable, Points
from tournaments.rules.format import Options
from tournaments.rules.pairing.result import Pairing

if TYPE_CHECKING:
    from tournaments.rules.pairing.breach import Breach
    from tournaments.rules.pairing.checklist import ChecklistLine
    from tournaments.rules.pairing.explanation import Explainer

Pairs = Sequence[tuple[int, int]]
"""White's and Black's pairing numbers, board by board."""


class Engine(ABC):
    """Each method takes the tournament as it stands before the round in question."""

    automatic: bool
    """False if the arbiter makes the pairs."""

    uses_results: bool
    """A changed result puts a draft out of date."""

    by_scoregroups: bool
    """It has floats and colour preferences, can be accelerated, and can run out of opponents in a small field."""

    counts_latecomers = False
    """Someone who has never been paired still bears on it, by shifting the others' numbers or values."""

    def __init__(self, options: Options) -> None:
        self.options = options

    @abstractmethod
    def pair(self, table: Crosstable) -> Pairing:
        """The next round."""

    @abstractmethod
    def pair_among(self, table: Crosstable, waiting: Collection[int]) -> Pairing:
        """The next round's games for these players, when the others have been placed by hand."""

    @abstractmethod
    def breaches(self, table: Crosstable, boards: Pairs, bye: int = 0) -> list["Breach"]:
        """The rules that these games and this bye would break in the next round."""

    @abstractmethod
    def explain(self, table: Crosstable) -> "Explainer":
        """Does the work that all the next round's boards share, and returns what explains any one of them."""

    def checklist(self, table: Crosstable) -> list["ChecklistLine"]:
        """Those who are to be paired in the next round, from the top score down."""
        from tournaments.rules.pairing.checklist import ChecklistLine
        from tournaments.rules.pairing.history import entrants

        return [ChecklistLine(each.number, each.score, each.colours, each.met) for each in entrants(table)]

    def board_order(self, table: Crosstable, boards: Pairs, scores: Mapping[int, Points]) -> Pairs:
        """The same games, from the first board to the last."""
        return boards

    def scheduled(self, table: Crosstable, round_number: int) -> Pairing | None:
        """Any round's games, if the draw alone settles them."""
        return None
