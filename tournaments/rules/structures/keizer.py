"""A ladder for a club whose members come when they can. A win is worth more against someone who stands higher."""

from tournaments.rules.crosstable import Crosstable, Outcome
from tournaments.rules.format import Options
from tournaments.rules.options import share_text
from tournaments.rules.structures.ladder import AWAY, Ladder, LadderRules
from tournaments.rules.structures.swiss import Swiss


class Keizer(Swiss):
    default_tiebreaks = ("TPN",)
    bye_names = AWAY
    pairs_by_tally = True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.rules = LadderRules.from_options(options)
        self.bye_marks = {outcome: share_text(share) for outcome, share in self.rules.shares.items()}

    def own_tally(self, table: Crosstable) -> Ladder:
        return Ladder(table, self.rules, open_game=Outcome.LOSS)

    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        return "Individual: Keizer", "CUSTOM_SWISS"
