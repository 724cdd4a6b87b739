"""What a structure ranks its competitors by, before any tie-break."""

from collections.abc import Mapping
from decimal import Decimal

from players.shared.messages import Message
from tournaments.rules.crosstable import POINT, Points, points_text


class Tally:
    """This one holds game points. A structure that ranks by something else has a subclass, which keeps its working."""

    heading: Message | None = None
    """Of a column of its own in the standings. Game points need none, since every table shows them."""

    def __init__(self, scores: Mapping[int, Points]) -> None:
        self.scores = scores  # by pairing number; the highest ranks first

    def text(self, score: int) -> str:
        """As a page shows it."""
        return points_text(score)

    def figure(self, score: int) -> Decimal:
        """As a spreadsheet or a program gets it."""
        return Decimal(score) / POINT
