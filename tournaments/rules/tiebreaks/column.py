"""One tie-break worked out for every player, and how its numbers are written."""

from typing import NamedTuple

from tournaments.rules.crosstable import POINT
from tournaments.rules.tiebreaks.codes import TieBreak
from tournaments.rules.tiebreaks.definition import Kind
from tournaments.rules.tiebreaks.of_teams import schedule_divisor
from tournaments.rules.tiebreaks.scoreboard import Scoreboard
from tournaments.rules.tiebreaks.working import Workings, decimal_text, exact_mean_scale


class Column(NamedTuple):
    """Values are whole numbers of `1 / unit`, so they compare exactly."""

    tiebreak: TieBreak
    workings: Workings
    unit: int
    places: int

    def text(self, value: int | None, *, aligned: bool = False) -> str:
        """41.5 or 38.25, and empty for no value. Aligned, it keeps its trailing zeros."""
        return "" if value is None else decimal_text(value, self.unit, self.places, aligned=aligned)


def work_out(tiebreak: TieBreak, scoreboard: Scoreboard) -> Column:
    definition, modifiers = tiebreak
    scoreboard, modifiers = scoreboard.on(modifiers.score), modifiers._replace(score="")
    if tiebreak.orders_ties:  # Its answer changes as the tied groups do, so it is never reused.
        workings = definition.calculate(scoreboard, modifiers)
    else:
        workings = scoreboard.once(definition.calculate, modifiers)
    if definition.kind is Kind.SCORE_AND_SCHEDULE:
        return Column(tiebreak, workings, definition.unit * schedule_divisor(scoreboard, modifiers), 2)
    if definition.kind is Kind.EXACT_MEAN:
        # From eight games on, two different means can agree in their first two decimals.
        places = 2 if scoreboard.rounds < 8 else 3
        return Column(tiebreak, workings, definition.unit * exact_mean_scale(scoreboard.rounds), places)
    return Column(tiebreak, workings, definition.unit, 1 if definition.unit == POINT else 2)
