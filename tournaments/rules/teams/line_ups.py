"""A line-up against its team's roster. Players are ids, and 0 is an empty board."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from players.shared.messages import Message


def from_roster(roster: Sequence[int], boards: int, elsewhere: Collection[int] = ()) -> list[int]:
    """The first players who do not play for another team in this round."""
    free = [player for player in roster if player not in elsewhere]
    return (free + [0] * boards)[:boards]


def irregularities(line_up: Sequence[int], roster: Sequence[int], names: Mapping[int, str]) -> Iterator[Message]:
    """What most regulations forbid, and the arbiter may allow all the same."""
    place = {player: index for index, player in enumerate(roster)}
    for player in line_up:
        if player and player not in place:
            yield Message("%(name)s is not on the team’s roster.", name=names[player])
    for above, below in pairwise(player for player in line_up if player in place):
        if place[above] > place[below]:
            yield Message(
                "%(one)s plays above %(other)s, against the roster’s order.", one=names[above], other=names[below]
            )
    for board, player in enumerate(line_up, 1):
        if not player and any(line_up[board:]):
            yield Message("Board %(board)d is empty, although a lower board is not.", board=board)
