"""What a tie-break returns: each player's value together with the sum that led to it."""

from collections.abc import Container, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from math import lcm
from typing import NamedTuple, cast

from players.shared.languages import localised
from players.shared.messages import Message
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


class Opposition(NamedTuple):
    """A player's opposition, one item per round."""

    scores: Sequence[int | None]  # the opponent's or the dummy's; None in a free round
    earned: Sequence[int]  # the player's own points
    voluntary: Sequence[int]  # indexes of the rounds that the player chose not to play (16.1.2)
    final_round_drawn: bool  # as Fore Buchholz takes it
    opponents: Sequence[int]  # those met at the board, and 0 in the other rounds
    adjusted: Container[int]  # all in the field whose closing byes change their score
    unplayed: Mapping[int, Basis]  # by the index of the round

    @property
    def bases(self) -> list[Basis]:
        return [
            self.unplayed.get(index) or (Basis.ADJUSTED if opponent in self.adjusted else Basis.OPPONENT)
            for index, opponent in enumerate(self.opponents)
        ]


class MiniTable(NamedTuple):
    """One step of direct encounter: the scores that a tied group made against each other."""

    scores: Mapping[int, int]  # by pairing number
    missing: Mapping[int, int]  # how many of the others each has not met
    unit: int  # of the scores, per point
    heading: Message | None = None  # for teams, what is compared: one of their scores, or some of their boards
    lower_first: bool = False


class Working(NamedTuple):
    value: int | None  # None ranks last: an average of no games, say
    terms: Sequence[int | None] = ()  # one per round; None where the round does not count
    cut: Sequence[int] = ()  # indexes of the terms that a modifier removed
    opposition: Opposition | None = None
    tally: Tally | None = None  # the games behind a performance
    limit: int | None = None  # Koya's line, in twentieths of a point
    steps: Sequence[MiniTable] = ()
    of_ratings: bool = False  # the terms are the opponents' ratings
    base: int = 0  # the secondary score, to which SSSC adds the terms' sum over `divisor`
    divisor: int = 1


Workings = Mapping[int, Working]
"""By pairing number."""


class Sums(Workings):
    """For a tie-break that adds up its terms. A ranking needs only the totals, so a Working is made when asked for."""

    def __init__(
        self,
        terms: Mapping[int, Sequence[int | None]],
        cuts: Mapping[int, Sequence[int]] | None = None,
        opposition: Mapping[int, Opposition] | None = None,
    ) -> None:
        self._terms, self._cuts, self._opposition = terms, cuts or {}, opposition or {}
        self.totals = {number: total(own, self._cuts.get(number, ())) for number, own in terms.items()}

    def __getitem__(self, number: int) -> Working:
        cut, faced = self._cuts.get(number, ()), self._opposition.get(number)
        return Working(self.totals[number], self._terms[number], cut, faced)

    def __iter__(self) -> Iterator[int]:
        return iter(self.totals)

    def __len__(self) -> int:
        return len(self.totals)


def values_of(workings: Workings) -> Mapping[int, int | None]:
    return workings.totals if isinstance(workings, Sums) else {n: working.value for n, working in workings.items()}


def kept(terms: Sequence[int | None], cut: Sequence[int] = ()) -> list[int]:
    if cut:
        return [term for index, term in enumerate(terms) if term is not None and index not in cut]
    return [term for term in terms if term is not None]


def total(terms: Sequence[int | None], cut: Sequence[int] = ()) -> int:
    """The sum of the terms that are kept."""
    value = sum(filter(None, terms))
    for index in cut:
        value -= terms[index] or 0
    return value


def exact_mean_scale(rounds: int) -> int:
    """Divisible by any number of games, so that a mean multiplied by it needs no rounding."""
    return lcm(*range(1, rounds + 1))


def mean_of_opponents(source: Workings, met: Mapping[int, Sequence[int]], scale: int = 1) -> Workings:
    """For each player, the mean of another tie-break over the opponents met, multiplied by `scale`."""
    value_of = values_of(source)
    workings = {}
    for number, opponents in met.items():
        terms = list(map(value_of.get, opponents))
        values = kept(terms)
        workings[number] = Working(half_up(scale * sum(values), len(values)) if values else None, terms)
    return workings


def cut_extremes(terms: Sequence[int | None], low: int, high: int, voluntary: Sequence[int] = ()) -> list[int]:
    """Indexes of the lowest terms, then of the highest (14). Voluntary unplayed rounds are cut first (16.5)."""
    if not low:
        return []
    known = cast("Sequence[int]", terms)
    if None in terms:
        order = sorted([index for index, term in enumerate(terms) if term is not None], key=known.__getitem__)
    elif terms and low == 1 and not (high or voluntary):  # Cut-1 with every game played, as nearly always
        return [known.index(min(known))]
    else:
        order = sorted(range(len(terms)), key=known.__getitem__)
    cut = (sorted(order, key=lambda index: index not in voluntary) if voluntary else order)[:low]
    if high:
        cut += [index for index in reversed(order) if index not in cut][:high]
    return cut


def decimal_text(value: int, unit: int, places: int = 2, *, aligned: bool = False) -> str:
    """As `plain_decimal`, with the reader's decimal mark."""
    return localised(plain_decimal(value, unit, places, aligned=aligned))


@lru_cache(maxsize=10_000)  # The same figures are written again after every result.
def plain_decimal(value: int, unit: int, places: int = 2, *, aligned: bool = False) -> str:
    """`value / unit` with a decimal point and, unless aligned, no trailing zeros."""
    if unit == 1:
        return str(value)
    whole, part = divmod(half_up(abs(value) * 10**places, unit), 10**places)
    text = f"{'-' * (value < 0)}{whole}.{part:0{places}}"
    return text if aligned else text.rstrip("0").rstrip(".")
