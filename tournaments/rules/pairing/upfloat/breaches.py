"""Checking matches that were made by hand."""

from collections.abc import Iterable

from tournaments.rules.pairing.breach import Breach, Rule
from tournaments.rules.pairing.upfloat.competitors import RoundToPair


def breaches(round_: RoundToPair, boards: Iterable[tuple[int, int]], bye: int = 0) -> list[Breach]:
    """The absolute rules that these matches and this bye, made by hand, would break. Colours never forbid a match."""
    competitors, found = {competitor.number: competitor for competitor in round_.competitors}, []
    for white, black in boards:
        if round_number := competitors[white].met.get(black):
            found.append(Breach(Rule.ALREADY_MET, (white, black), round_number))
        if any(white in group and black in group for group in round_.kept_apart):
            found.append(Breach(Rule.KEPT_APART, (white, black)))
    if bye and not competitors[bye].may_have_bye:
        found.append(Breach(Rule.SECOND_BYE, (bye,)))
    return found
