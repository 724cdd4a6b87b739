"""What a structure ranks its competitors by, before any tie-break."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import POINT, Points, points_text

if TYPE_CHECKING:
    from decimal import Decimal


class Figures(NamedTuple):
    """A further column of the standings."""

    key: str
    heading: Message
    meaning: Message
    values: Mapping[int, int]  # by pairing number


class Term(NamedTuple):
    """One line of the sum that makes a score."""

    round: int  # 0 if it belongs to none
    opponent: int
    how: Message
    score: int


class Tally:
    """This one holds game points. A structure that ranks by something else has a subclass, which keeps its working."""

    heading: Message | None = None
    """Of a column of its own in the standings. Game points need none, since every table shows them."""

    replaces_points = False
    """Game points mean nothing beside this score, so tables leave them out and show the games played."""

    in_words = False  # as "Semi-final" is, and a figure is not

    def __init__(self, scores: Mapping[int, Points]) -> None:
        self.scores = scores  # by pairing number; the highest ranks first

    def text(self, score: int) -> str:
        """As a page shows it."""
        return points_text(score)

    def figure(self, score: int) -> "Decimal":
        """As a spreadsheet or a program gets it."""
        from decimal import Decimal  # slow to import, and pairing does not need it

        return Decimal(score) / POINT

    def figures(self) -> tuple[Figures, ...]:
        return ()

    def terms(self, number: int) -> Iterable[Term]:
        """The sum behind a score, unless the player's games show it plainly."""
        return ()

    def rules_in_words(self) -> tuple[Message, ...]:
        return ()
