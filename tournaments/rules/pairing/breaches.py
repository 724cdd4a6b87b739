"""Which of FIDE's absolute rules a pair or a bye made by hand would break (C.04.1, C.04.3 art. 2.1)."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from tournaments.rules.crosstable import Colour, Crosstable, System
from tournaments.rules.pairing.dutch.criteria import exceeds_colour_difference, repeats_colour_again
from tournaments.rules.pairing.dutch.field import Field


class Rule(StrEnum):
    ALREADY_MET = "already-met"  # C.04.1 art. 2
    SECOND_BYE = "second-bye"  # art. 4: after a pairing-allocated bye or an unplayed win
    COLOUR_DIFFERENCE = "colour-difference"  # art. 6
    THIRD_COLOUR_RUNNING = "third-colour-running"  # art. 7
    KEPT_APART = "kept-apart"  # the event's own rule


class Breach(NamedTuple):
    rule: Rule
    players: tuple[int, ...]  # the pair, White first, or the one player concerned
    round_number: int = 0  # in which the pair already met


def breaches(table: Crosstable, boards: Iterable[tuple[int, int]], bye: int = 0) -> list[Breach]:
    """What is wrong with these boards (White, Black) and this bye as the next round of the tournament."""
    present = {number: player._replace(byes_ahead=()) for number, player in table.players.items()}
    field = Field(table._replace(players=present))
    found = []
    for pair in boards:
        white, black = map(field.entrant, pair)
        if black.number in white.met and table.system is not System.DOUBLE_ROUND_ROBIN:
            found.append(Breach(Rule.ALREADY_MET, pair, white.met[black.number]))
        if any((group & field.players(pair)).bit_count() == 2 for group in field.kept_apart()):
            found.append(Breach(Rule.KEPT_APART, pair))
        if table.system.is_round_robin or white.topscorer or black.topscorer:
            continue
        for entrant, colour in ((white, Colour.WHITE), (black, Colour.BLACK)):
            if exceeds_colour_difference(entrant, colour):
                found.append(Breach(Rule.COLOUR_DIFFERENCE, (entrant.number,)))
            if repeats_colour_again(entrant, colour):
                found.append(Breach(Rule.THIRD_COLOUR_RUNNING, (entrant.number,)))
    if bye and not table.system.is_round_robin and not field.entrant(bye).may_have_bye:
        found.append(Breach(Rule.SECOND_BYE, (bye,)))
    return found
