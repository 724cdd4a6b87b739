"""Who sits where in one round, and the changes that an arbiter makes to that by hand."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from tournaments.rules.crosstable import Outcome

Pair = tuple[int, int]
"""White, then Black."""


class Seating(NamedTuple):
    """Players are entries' ids, which outlast renumbering. Every change gives a new value."""

    boards: Mapping[int, Pair]
    byes: Mapping[int, Outcome]

    @property
    def board_of(self) -> dict[int, int]:
        return {player: board for board, pair in self.boards.items() for player in pair}

    @property
    def pairing_byes(self) -> list[int]:
        return sorted(player for player, bye in self.byes.items() if bye is Outcome.PAIRING_BYE)

    def swapped(self, one: int, other: int) -> "Seating":
        """Each takes the other's place, be it a chair, a bye or none. Opponents thus change colours."""
        instead = {one: other, other: one}
        return Seating(
            {board: (instead.get(w, w), instead.get(b, b)) for board, (w, b) in self.boards.items()},
            {instead.get(player, player): bye for player, bye in self.byes.items()},
        )

    def without(self, players: Iterable[int]) -> "Seating":
        """These players lose their place, and so do their opponents."""
        gone = set(players)
        return Seating(
            {board: pair for board, pair in self.boards.items() if gone.isdisjoint(pair)},
            {player: bye for player, bye in self.byes.items() if player not in gone},
        )

    def with_pairs(self, pairs: Iterable[Pair], first_table: int = 1) -> "Seating":
        """The pairs take the first free boards."""
        pairs = list(pairs)
        rest = self.without(player for pair in pairs for player in pair)
        free = (board for board in count(first_table) if board not in rest.boards)
        return Seating({**rest.boards, **dict(zip(free, pairs, strict=False))}, rest.byes)

    def with_bye(self, player: int, bye: Outcome) -> "Seating":
        rest = self.without([player])
        return Seating(rest.boards, {**rest.byes, player: bye})


def assign_boards(pairs: Iterable[Pair], fixed: Mapping[int, int], first_table: int = 1) -> dict[int, Pair]:
    """Numbers the pairs in their order, around the players' fixed boards. The earlier pair wins a disputed board."""
    pinned: dict[int, Pair] = {}
    others = []
    for pair in pairs:
        wanted = [fixed[player] for player in pair if player in fixed and fixed[player] not in pinned]
        if wanted:
            pinned[min(wanted)] = pair
        else:
            others.append(pair)
    return dict(Seating(pinned, {}).with_pairs(others, first_table).boards)
