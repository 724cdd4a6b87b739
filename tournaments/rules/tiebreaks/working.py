"""What a tie-break returns: each player's value together with the sum that led to it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from ratings.rules.performance import Tally
from ratings.rules.tables import half_up


class Basis(StrEnum):
    """Where the opponent's score in a Buchholz or Sonneborn-Berger term comes from."""

    OPPONENT = "opponent"
    ADJUSTED = "adjusted"  # the opponent's closing byes count as draws (16.3)
    FORFEIT = "forfeit"  # a forfeit taken as an ordinary game (15.2)
    OWN_SCORE = "own-score"  # a dummy with the player's own score (16.4)
    CAPPED_BY_OPPONENT = "capped-by-opponent"  # a dummy held to the scheduled opponent's score
    CAPPED_BY_DRAWS = "capped-by-draws"  # a dummy held to a draw in every round
    FREE = "free"  # a round robin's free round


class Faced(NamedTuple):
    """A player's opposition, one item per round."""

    scores: Sequence[int | None]  # the opponent's or the dummy's; None in a free round
    bases: Sequence[Basis]
    earned: Sequence[int]  # the player's own points
    voluntary: Sequence[int]  # indexes of the rounds that the player chose not to play (16.1.2)


class MiniTable(NamedTuple):
    """One step of direct encounter: the scores that a tied group made against each other."""

    scores: Mapping[int, int]  # by pairing number
    missing: Mapping[int, int]  # how many of the others each has not met
    unit: int  # of the scores, per point


class Working(NamedTuple):
    value: int | None  # None ranks last: an average of no games, say
    terms: Sequence[int | None] = ()  # one per round; None where the round does not count
    cut: Sequence[int] = ()  # indexes of the terms that a modifier removed
    faced: Faced | None = None
    tally: Tally | None = None  # the games behind a performance
    limit: int | None = None  # Koya's line, in twentieths of a point
    steps: Sequence[MiniTable] = ()


Workings = dict[int, Working]
"""By pairing number."""


def kept(terms: Sequence[int | None], cut: Sequence[int] = ()) -> list[int]:
    if cut:
        return [term for index, term in enumerate(terms) if term is not None and index not in cut]
    return [term for term in terms if term is not None]


def cut_extremes(terms: Sequence[int | None], low: int, high: int, voluntary: Sequence[int] = ()) -> list[int]:
    """Indexes of the lowest terms, then of the highest (14). Voluntary unplayed rounds are cut first (16.5)."""
    if not low:
        return []
    order = sorted([(term, index) for index, term in enumerate(terms) if term is not None])
    lowest = sorted(order, key=lambda item: item[1] not in voluntary) if voluntary else order
    cut = [index for _, index in lowest[:low]]
    if high:
        cut += [index for _, index in reversed(order) if index not in cut][:high]
    return cut


def decimal_text(value: int, unit: int, places: int = 2, *, aligned: bool = False) -> str:
    """`value / unit` with a decimal point and, unless aligned, no trailing zeros."""
    if unit == 1:
        return str(value)
    whole, part = divmod(half_up(abs(value) * 10**places, unit), 10**places)
    text = f"{'-' * (value < 0)}{whole}.{part:0{places}}"
    return text if aligned else text.rstrip("0").rstrip(".")
