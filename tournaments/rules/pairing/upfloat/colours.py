"""Colour preferences (C.04.6 art. 1.7), and who has White (art. 4; C.04.5 art. 4.3)."""

from enum import StrEnum
from typing import NamedTuple

from tournaments.rules.crosstable import Colour
from tournaments.rules.pairing.upfloat.competitors import ColourType, Competitor, RoundToPair


class Preference(NamedTuple):
    colour: Colour | None = None
    strong: bool = False  # only type B tells strong from mild


class ColourRule(StrEnum):
    INITIAL_COLOUR = "initial"  # art. 4.3.1
    ONLY_PREFERENCE = "only"  # art. 4.3.2
    BOTH_PREFERENCES = "both"  # art. 4.3.3
    STRONG_PREFERENCE = "strong"  # art. 4.3.4
    LOWER_DIFFERENCE = "difference"  # art. 4.3.5
    FEWER_WHITES = "whites"  # takes the place of that in a double Swiss
    ALTERNATION = "alternation"  # art. 4.3.6
    FIRST_PREFERENCE = "first"  # art. 4.3.7
    FIRST_ALTERNATES = "first alternates"  # art. 4.3.8
    SECOND_ALTERNATES = "second alternates"  # art. 4.3.9


class Allocation(NamedTuple):
    white: Competitor
    black: Competitor
    rule: ColourRule
    favoured: Competitor  # the one whose claim the rule looked at


def colour_difference(competitor: Competitor) -> int:
    return 2 * competitor.colours.count(Colour.WHITE) - len(competitor.colours)


def preference(competitor: Competitor, round_: RoundToPair) -> Preference:
    colour_type, latest = round_.rules.colour_type, competitor.colours[-2:]
    if colour_type is ColourType.NONE or not latest:
        return Preference()
    difference = colour_difference(competitor)
    for colour, surplus in ((Colour.WHITE, difference), (Colour.BLACK, -difference)):
        if surplus > 1 or (surplus >= 0 and latest == (colour, colour)):
            return Preference(colour.other, strong=colour_type is ColourType.B)
    if colour_type is ColourType.A:
        return Preference()
    if difference:
        return Preference(Colour.BLACK if difference > 0 else Colour.WHITE)
    return Preference(None if round_.is_last else latest[-1].other)


def allocate(one: Competitor, other: Competitor, round_: RoundToPair) -> Allocation:
    # Art. 4.2. Virtual points form the scoregroups and order the boards, but play no part here (C.04.7 art. 1.5).
    first, second = sorted((one, other), key=lambda each: (-each.score, -each.secondary_score, each.number))
    favoured, colour, rule = _decide(first, second, round_)
    opponent = second if favoured is first else first
    if colour is Colour.WHITE:
        return Allocation(favoured, opponent, rule, favoured)
    return Allocation(opponent, favoured, rule, favoured)


def _decide(first: Competitor, second: Competitor, round_: RoundToPair) -> tuple[Competitor, Colour | None, ColourRule]:
    if not first.colours and not second.colours:
        initial = round_.initial_colour
        return first, initial if first.number % 2 else initial.other, ColourRule.INITIAL_COLOUR
    (wanted, strong), (also_wanted, also_strong) = preference(first, round_), preference(second, round_)
    if bool(wanted) != bool(also_wanted):
        return first if wanted else second, wanted or also_wanted, ColourRule.ONLY_PREFERENCE
    if wanted is not also_wanted:
        return first, wanted, ColourRule.BOTH_PREFERENCES
    if strong != also_strong:
        return first if strong else second, wanted, ColourRule.STRONG_PREFERENCE
    if round_.rules.counts_whites:
        lead, rule = first.colours.count(Colour.WHITE) - second.colours.count(Colour.WHITE), ColourRule.FEWER_WHITES
    else:
        lead, rule = colour_difference(first) - colour_difference(second), ColourRule.LOWER_DIFFERENCE
    if lead:
        return first if lead < 0 else second, Colour.WHITE, rule
    for had, opponent_had in zip(reversed(first.colours), reversed(second.colours), strict=False):
        if had is not opponent_had:
            return first, had.other, ColourRule.ALTERNATION
    if wanted:
        return first, wanted, ColourRule.FIRST_PREFERENCE
    if first.colours:
        return first, first.colours[-1].other, ColourRule.FIRST_ALTERNATES
    return second, second.colours[-1].other, ColourRule.SECOND_ALTERNATES
