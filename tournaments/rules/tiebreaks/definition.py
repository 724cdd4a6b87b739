"""What the catalogue says about a tie-break."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.tiebreaks.modifiers import Modifiers
from tournaments.rules.tiebreaks.scoreboard import Scoreboard
from tournaments.rules.tiebreaks.working import Workings


class Kind(Enum):
    """How a tie-break's value comes about, which decides how it is written and explained."""

    SUM = auto()
    SUM_OF_PRODUCTS = auto()
    ROUNDED_MEAN = auto()
    EXACT_MEAN = auto()
    PERFORMANCE = auto()
    PERFECT_PERFORMANCE = auto()
    SCORE_AND_SCHEDULE = auto()
    TYPED = auto()
    PLACE_AMONG_TIED = auto()  # It depends on who is still level, so it may stand in a list twice (4.3).


class Definition(NamedTuple):
    code: str
    article: str  # of C.07
    name: Message
    meaning: Message
    calculate: Callable[[Scoreboard, Modifiers], Workings]
    kind: Kind = Kind.SUM
    unit: int = 1  # each round's term is a whole number of `1 / unit`
    modifiers: tuple[str, ...] = ()  # the cuts and flags that it takes
    takes_limit: bool = False
    lower_first: bool = False
    needs_ratings: bool = False  # It is dropped if anyone is unrated (10).
    for_round_robins: bool = False  # Other events can name it, but are not offered it.
    for_teams: bool = False  # Only they can use it.
    on_either_score: bool = False  # Teams can add :MP or :GP.
    takes_divisor: bool = False
