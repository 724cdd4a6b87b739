"""Every tie-break's calculation, and how its numbers are written."""

from collections.abc import Callable, Iterable, Sequence
from math import lcm
from typing import NamedTuple

from ratings.rules.tables import half_up
from tournaments.rules.crosstable import POINT
from tournaments.rules.tiebreaks import on_ratings, opposition, own_results
from tournaments.rules.tiebreaks.codes import TieBreak
from tournaments.rules.tiebreaks.encounter import direct_encounter
from tournaments.rules.tiebreaks.field import Field
from tournaments.rules.tiebreaks.working import Working, Workings, decimal_text, kept

Calculation = Callable[[Field, TieBreak], Workings]


class Column(NamedTuple):
    """One tie-break, worked out for every player. Values are whole numbers of `1 / unit`, so they compare exactly."""

    tiebreak: TieBreak
    workings: Workings
    unit: int = 1
    term_unit: int = 1
    places: int = 2

    def text(self, value: int | None, *, aligned: bool = False) -> str:
        """41.5 or 38.25, and empty for no value. Aligned, it keeps its trailing zeros."""
        return "" if value is None else decimal_text(value, self.unit, self.places, aligned=aligned)


def column(field: Field, tiebreak: TieBreak, tied_groups: Callable[[], Iterable[Sequence[int]]]) -> Column:
    if tiebreak.name == "DE":
        return Column(tiebreak, direct_encounter(field, tiebreak, tied_groups()))
    if tiebreak.name == "AOB":
        # From eight games on, two different means can agree in their first two decimals.
        places = 2 if field.rounds < 8 else 3
        return Column(tiebreak, _average_buchholz(field, tiebreak), POINT * _common_unit(field), POINT, places)
    unit = CALCULATIONS[tiebreak.name][1]
    return Column(tiebreak, _workings(field, tiebreak), unit, unit, places=1 if unit == POINT else 2)


def _workings(field: Field, tiebreak: TieBreak) -> Workings:
    if tiebreak not in field.workings:
        field.workings[tiebreak] = CALCULATIONS[tiebreak.name][0](field, tiebreak)
    return field.workings[tiebreak]


def _common_unit(field: Field) -> int:
    """Divisible by any number of games, so that a mean needs no rounding."""
    return lcm(*range(1, field.rounds + 1))


def _mean_of_opponents(source: Workings, met: dict[int, list[int]], scale: int = 1) -> Workings:
    value_of = {number: working.value for number, working in source.items()}
    workings = {}
    for number, opponents in met.items():
        terms = list(map(value_of.get, opponents))
        values = kept(terms)
        workings[number] = Working(half_up(scale * sum(values), len(values)) if values else None, terms)
    return workings


def _average_buchholz(field: Field, tiebreak: TieBreak) -> Workings:
    """8.2"""
    source = TieBreak("FB" if tiebreak.flag == "F" else "BH")
    return _mean_of_opponents(_workings(field, source), field.met, _common_unit(field))


def _average_performance(field: Field, tiebreak: TieBreak) -> Workings:
    """10.4 and 10.5"""
    source = TieBreak("TPR" if tiebreak.name == "APRO" else "PTP")
    return _mean_of_opponents(_workings(field, source), field.met)


CALCULATIONS: dict[str, tuple[Calculation, int]] = {
    "WIN": (own_results.wins, 1),
    "WON": (own_results.games_won, 1),
    "BPG": (own_results.games_with_black, 1),
    "BWG": (own_results.wins_with_black, 1),
    "PS": (own_results.progressive_score, POINT),
    "REP": (own_results.rounds_elected, 1),
    "STD": (own_results.standard_points, POINT),
    "TPN": (own_results.pairing_number, 1),
    "BH": (opposition.buchholz, POINT),
    "FB": (opposition.buchholz, POINT),
    "SB": (opposition.sonneborn_berger, POINT * POINT),
    "KS": (opposition.koya, POINT),
    "ARO": (on_ratings.average_rating, 1),
    "TPR": (on_ratings.tournament_performance, 1),
    "PTP": (on_ratings.perfect_performance, 1),
    "APRO": (_average_performance, 1),
    "APPO": (_average_performance, 1),
    "RTNG": (on_ratings.own_rating, 1),
}
