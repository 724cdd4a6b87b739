"""What the rounds so far mean for pairing the next."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from tournaments.rules.crosstable import Colour, Points
from tournaments.rules.pairing.upfloat.competitors import Competitor


class PastRound(NamedTuple):
    """What one round brought one competitor. The defaults describe an absence."""

    score: Points = 0  # with that round's bonuses and penalties; an unfinished game counts as a draw
    secondary_score: Points = 0
    opponent: int = 0  # only if the match was played, that is, if any of its games was
    colour: Colour | None = None  # of the first board or game, and likewise only if the match was played
    bars_bye: bool = False  # the pairing-allocated bye, a full-point bye or a match won by forfeit (C2)


class Record(NamedTuple):
    number: int
    name: str
    rounds: Sequence[PastRound]  # one for every round so far, missed ones too
    virtual_points: Sequence[Points] = ()  # acceleration, round by round from the first; later rounds have none
    present: bool = True  # in the round to be paired


def competitors_from(records: Iterable[Record]) -> list[Competitor]:
    """Those who are present. Give everyone's record, since a float depends on the score of the last opponent."""
    by_number = {record.number: record for record in records}
    scores = {number: list(accumulate([past.score for past in r.rounds], initial=0)) for number, r in by_number.items()}

    def virtual(number: int, rounds_before: int) -> Points:
        return sum(by_number[number].virtual_points[rounds_before : rounds_before + 1])

    def floated(record: Record) -> bool:
        """Judged by the scores on which the last round was paired, virtual points included."""
        last = len(record.rounds) - 1
        if last < 0 or not (opponent := record.rounds[last].opponent):
            return False
        own, theirs = (scores[number][last] + virtual(number, last) for number in (record.number, opponent))
        return own != theirs

    return [
        Competitor(
            number=record.number,
            name=record.name,
            score=scores[record.number][-1],
            secondary_score=sum([past.secondary_score for past in record.rounds]),
            virtual_points=virtual(record.number, len(record.rounds)),
            met={past.opponent: number for number, past in enumerate(record.rounds, 1) if past.opponent},
            colours=tuple([past.colour for past in record.rounds if past.colour]),
            floated=floated(record),
            may_have_bye=not any(past.bars_bye for past in record.rounds),
        )
        for record in by_number.values()
        if record.present
    ]
