"""What an engine takes into account about each competitor, for the arbiter's checklist."""

from collections.abc import Iterable
from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import Colour, Points


class ChecklistLine(NamedTuple):
    """None stands for something that the engine pays no heed to."""

    number: int
    score: Points
    colours: tuple[Colour, ...]
    met: Iterable[int]
    may_have_bye: bool | None = None
    due: Message | str | None = None
    last_float: Message | str | None = None
    earlier_float: Message | str | None = None
