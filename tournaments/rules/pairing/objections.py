"""What speaks against an alternative to the pairing that an engine made.

An engine narrows its candidates by one criterion after another. The reason against an alternative is the criterion
that removed the last candidate containing it.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.pairing.matching.candidates import Candidates, Survivors
from tournaments.rules.pairing.matching.sets import Mates, Vertices

MOST_ALTERNATIVES = 6
NOT_AVAILABLE = Message("Some pairings are not available in this round.")


class Obstacle(StrEnum):
    ALREADY_MET = "met"
    BARRED_FROM_BYE = "barred"
    SAME_COLOUR = "colour"
    KEPT_APART = "apart"
    NO_OPPONENT = "no opponent"  # in the scoregroup that needs an upfloater
    TAKEN = "taken"  # by someone whose turn came earlier
    INCOMPLETE = "incomplete"  # the others could not be paired in any way
    INCOMPLETE_NOW = "incomplete now"  # they could not, given the pairs that were made first
    WORSE = "worse"  # by a quality criterion
    LATER = "later"  # as good, but not the first in the Handbook's order


class Objection(NamedTuple):
    obstacle: Obstacle
    round_number: int = 0  # in which they met
    criterion: str = ""  # on which it is worse


class Alternatives(NamedTuple):
    ruled_out: dict[int, Objection]  # by pairing number, nearest first
    more: int = 0  # passed over as well, but not looked into

    @property
    def public(self) -> dict[int, Objection]:
        """Who is kept apart from whom is private, so a public page does not name them."""
        return {number: why for number, why in self.ruled_out.items() if why.obstacle is not Obstacle.KEPT_APART}

    @property
    def withheld(self) -> tuple[Message, ...]:
        """What it says in their place, if there are any."""
        return (NOT_AVAILABLE,) if len(self.public) < len(self.ruled_out) else ()


class Proposal(NamedTuple):
    """That this competitor should meet one of these partners, while those in `settled` keep their opponents."""

    place: int
    partners: Vertices
    settled: Sequence[int] = ()

    def example_among(self, candidates: Candidates, chosen: Mates) -> Mates | None:
        """A candidate that does so, if there is one. `chosen` is the candidate that the engine took."""
        if not candidates.graph.get(self.place, 0) & self.partners:
            return None
        candidates = candidates.copy(chosen)
        for place in self.settled:
            candidates.settle(place)
        return candidates.mates if candidates.allows(self.place, self.partners) else None

    def judged_by(self, survivors: Survivors, chosen: Mates) -> tuple[Objection, Mates | None]:
        """The objection, and a candidate that lasted until then. There is none if it fails the first criterion."""
        objection = Objection(Obstacle.LATER)
        for code in reversed(list(survivors)):
            if example := self.example_among(survivors[code], chosen):
                return objection, example
            objection = Objection(Obstacle.WORSE, criterion=code)
        return objection, None
