"""How tied players share prize money equally when they do not all qualify for the same prizes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tournaments.rules.groups import Group

Categories = frozenset[Group]
"""The groups with prizes that one player belongs to. For sharing, nothing else about a player matters."""


class Prize(NamedTuple):
    group: Group
    place: int
    cents: int = 0
    item: str = ""  # a trophy or a book, which cannot be shared


class Share(NamedTuple):
    pool: tuple[Prize, ...] = ()
    sharers: int = 1

    @property
    def cents(self) -> Fraction:
        return Fraction(sum(prize.cents for prize in self.pool), self.sharers)


def largest_pool(players: Sequence[Categories], prizes: Iterable[Prize]) -> list[Prize]:
    """The most that the players can win with one prize each. `prizes` come largest first."""
    empty_handed = sorted(players, key=len)  # serving those with few categories first saves most handing over
    holders: dict[Group, list[Categories]] = {}

    def give(group: Group, tried: set[Group]) -> bool:
        """Finds a taker for a prize of this group. A holder may take it if another takes over the prize they held."""
        tried.add(group)
        taker = next((player for player in empty_handed if group in player), None)
        if taker:
            empty_handed.remove(taker)
        else:
            for held, its_holders in list(holders.items()):
                if held in tried:
                    continue
                holder = next((player for player in its_holders if group in player), None)
                if holder and give(held, tried):
                    its_holders.remove(holder)
                    taker = holder
                    break
            else:
                return False
        holders.setdefault(group, []).append(taker)
        return True

    pool: list[Prize] = []
    served: set[Group] = set()
    for prize in prizes:
        if not empty_handed:
            break
        if prize.group not in served:
            if give(prize.group, tried := set(served)):
                pool.append(prize)
            else:
                served = tried
    return pool


def equal_shares(
    players: Sequence[Categories], prizes: Iterable[Prize], ahead: Sequence[Categories] = ()
) -> list[Share]:
    """A share for each player, of what they add to the pool of those `ahead`.

    All share alike, unless some would get more than they could win by themselves. Those then share what they could
    win, and the others share the rest. So nobody gets more than the largest prize for which they qualify, or less than
    a prize that they leave to the players below.
    """
    prizes = largest_pool([*ahead, *players], prizes)
    in_the_pool = {prize.group for prize in prizes}
    players = [player & in_the_pool for player in players]
    counts = Counter(players)
    if len(counts) == 1 and not ahead:
        return [Share(tuple(prizes), len(players))] * len(players)

    @cache
    def won(party: frozenset[Categories]) -> frozenset[Prize]:
        return frozenset(largest_pool([*ahead, *(player for player in players if player in party)], prizes))

    def share(party: list[Categories], before: list[list[Categories]]) -> Share:
        others = frozenset[Categories]().union(*before)
        added = won(others.union(party)) - won(others)
        return Share(tuple(prize for prize in prizes if prize in added), sum(counts[player] for player in party))

    # The parties are settled in the order of their shares, the smallest first. Every split or merger makes the
    # sharing fairer, so the loop ends. The sorting keeps the outcome from depending on the tie-breaks.
    settled: list[list[Categories]] = []
    waiting = [sorted(counts, key=sorted)]
    while waiting:
        party = waiting.pop()
        together = share(party, settled).cents
        if settled and together <= share(settled[-1], settled[:-1]).cents:
            waiting.append(settled.pop() + party)
        elif poorer := next((part for part in _parts(party) if share(part, settled).cents < together), None):
            waiting += [[player for player in party if player not in poorer], poorer]
        else:
            settled.append(party)
    shares = [share(party, settled[:index]) for index, party in enumerate(settled)]
    share_of = {player: each for party, each in zip(settled, shares, strict=True) for player in party}
    return [share_of[player] for player in players]


def _parts(party: list[Categories]) -> Iterator[list[Categories]]:
    """Those who might have to share apart: all outside one category, players who are alike, and all but those."""
    if len(party) > 1:
        for group in sorted(frozenset[Group]().union(*party)):
            if outside := [player for player in party if group not in player]:
                yield outside
        yield from ([player] for player in party)
        yield from ([other for other in party if other != player] for player in party)
