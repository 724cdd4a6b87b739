"""The arbiter makes the pairs, and is told which rules they break."""

from collections.abc import Collection

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.breach import Breach
from tournaments.rules.pairing.breaches import breaches
from tournaments.rules.pairing.checklist import ChecklistLine
from tournaments.rules.pairing.dutch.engine import Dutch
from tournaments.rules.pairing.engine import Engine, Pairs
from tournaments.rules.pairing.explanation import Explainer, Explanation, Section
from tournaments.rules.pairing.result import Pairing


class Manual(Engine):
    automatic = False
    uses_results = False
    by_scoregroups = False

    def pair(self, table: Crosstable) -> Pairing:
        raise Refused(
            Message("This tournament is paired by hand, or by a system other than FIDE’s Dutch or Berger tables.")
        )

    def pair_among(self, table: Crosstable, waiting: Collection[int]) -> Pairing:
        """An arbiter who asks for help with the last few players gets the Dutch system's."""
        return Dutch(self.options).pair_among(table, waiting)

    def breaches(self, table: Crosstable, boards: Pairs, bye: int = 0) -> list[Breach]:
        return breaches(table, boards, bye)

    def explain(self, table: Crosstable) -> Explainer:
        answer = Message("This tournament is paired by hand or by another program, so Arpad has no reasons to give.")
        return lambda played, seated: Explanation(sections=(Section(None, ((answer,),)),))

    def checklist(self, table: Crosstable) -> list[ChecklistLine]:
        """For a Swiss of single games, the Dutch system's colours and floats are the arbiter's best guide."""
        if table.structure.fixed_schedule or table.match_rules.several_games:
            return super().checklist(table)
        return Dutch(self.options).checklist(table)
