"""The rules that a pairing made by hand can break."""

from enum import StrEnum
from typing import NamedTuple


class Rule(StrEnum):
    ALREADY_MET = "already-met"  # C.04.1 art. 2
    MET_LATELY = "met-lately"  # sooner than a Keizer's settings allow
    SECOND_BYE = "second-bye"  # art. 4: after a pairing-allocated bye or an unplayed win
    COLOUR_DIFFERENCE = "colour-difference"  # art. 6
    THIRD_COLOUR_RUNNING = "third-colour-running"  # art. 7
    SAME_COLOURS_AGAIN = "same-colours-again"  # in a round robin's return game
    KEPT_APART = "kept-apart"  # the event's own rule
    OFF_SCHEDULE = "off-schedule"  # C.05 Annex 1
    OFF_BRACKET = "off-bracket"
    KNOCKED_OUT = "knocked-out"


class Breach(NamedTuple):
    rule: Rule
    players: tuple[int, ...]  # the pair, White first, or the one player concerned
    round_number: int = 0  # in which the pair already met
