"""Who has White (C.04.3 art. 5)."""

from enum import StrEnum
from typing import NamedTuple

from tournaments.rules.crosstable import Colour
from tournaments.rules.pairing.history import Entrant, PreferenceStrength


class ColourRule(StrEnum):
    BOTH_PREFERENCES = "both"  # art. 5.2.1
    ONLY_PREFERENCE = "only"  # art. 5.2.1, when one of the two has not played
    STRONGER_PREFERENCE = "stronger"  # art. 5.2.2
    WIDER_DIFFERENCE = "wider"  # art. 5.2.2, when both are absolute
    ALTERNATION = "alternation"  # art. 5.2.3
    HIGHER_RANKED = "rank"  # art. 5.2.4
    INITIAL_COLOUR = "initial"  # art. 5.2.5


class Allocation(NamedTuple):
    white: Entrant
    black: Entrant
    rule: ColourRule
    favoured: Entrant  # the one whose claim the rule looked at


def allocate(one: Entrant, other: Entrant, initial: Colour) -> Allocation:
    higher, lower = (one, other) if one.rank < other.rank else (other, one)
    favoured, colour, rule = _decide(higher, lower, initial)
    opponent = lower if favoured is higher else higher
    if colour is Colour.WHITE:
        return Allocation(favoured, opponent, rule, favoured)
    return Allocation(opponent, favoured, rule, favoured)


def _decide(higher: Entrant, lower: Entrant, initial: Colour) -> tuple[Entrant, Colour | None, ColourRule]:
    first, second = higher.preference, lower.preference
    if first.colour is None and second.colour is None:
        return higher, initial if higher.odd else initial.other, ColourRule.INITIAL_COLOUR
    if first.colour is None or second.colour is None:
        return higher if first.colour else lower, first.colour or second.colour, ColourRule.ONLY_PREFERENCE
    wanted = first.colour
    if second.colour is not wanted:
        return higher, wanted, ColourRule.BOTH_PREFERENCES
    if first.strength != second.strength:
        return higher if first.strength > second.strength else lower, wanted, ColourRule.STRONGER_PREFERENCE
    if first.strength is PreferenceStrength.ABSOLUTE and (wider := abs(first.difference) - abs(second.difference)):
        return higher if wider > 0 else lower, wanted, ColourRule.WIDER_DIFFERENCE
    for had, opponent_had in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
        if had is not opponent_had:
            return lower if had is wanted else higher, wanted, ColourRule.ALTERNATION
    return higher, wanted, ColourRule.HIGHER_RANKED
