"""All that the pairing of one round depends on."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import Colour, Points, Separation


class ColourType(StrEnum):
    """Which colour preferences the event uses (art. 1.7)."""

    A = "a"
    B = "b"
    NONE = "none"


class Rules(NamedTuple):
    """The points in which the two systems, and the options of the one for teams, differ."""

    name: Message
    chapter: str  # of the Handbook
    colour_type: ColourType
    closing_rounds: int  # in this many last rounds, earlier floats do not count
    opponents_criterion: str  # the code of the criterion about upfloaters' opponents
    counts_whites: bool  # White goes to the one with fewer Whites, not to the lower colour difference


def team_swiss(colour_type: ColourType = ColourType.A) -> Rules:
    return Rules(Message("FIDE’s Swiss for teams"), "C.04.6", colour_type, 2, "C10", counts_whites=False)


DOUBLE_SWISS = Rules(Message("FIDE’s double Swiss"), "C.04.5", ColourType.NONE, 1, "C8", counts_whites=True)


class Competitor(NamedTuple):
    """A team, or a player in a double Swiss, before the round. A match that was not played leaves no trace here."""

    number: int
    name: str
    score: Points = 0  # the primary one, without virtual points
    secondary_score: Points = 0  # 0 for everyone if the event does not use it for colours
    virtual_points: Points = 0  # this round's
    met: Mapping[int, int] = {}  # the round in which each opponent was played
    colours: tuple[Colour, ...] = ()  # one for each played match
    floated: bool = False  # met a different score in the last round (art. 1.5)
    may_have_bye: bool = True

    @property
    def pairing_score(self) -> Points:
        return self.score + self.virtual_points


class RoundToPair(NamedTuple):
    rules: Rules
    competitors: Sequence[Competitor]  # those who take part in this round
    number: int
    rounds: int  # as announced
    initial_colour: Colour = Colour.WHITE
    separations: Sequence[Separation] = ()

    @property
    def is_last(self) -> bool:
        return self.number >= self.rounds

    @property
    def floats_count(self) -> bool:
        return self.number <= self.rounds - self.rules.closing_rounds

    @property
    def kept_apart(self) -> list[frozenset[int]]:
        return [rule.numbers for rule in self.separations if rule.first_round <= self.number <= rule.last_round]
