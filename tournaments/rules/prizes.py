"""Who wins which prize. Money is counted in cents, and what is paid adds up to the prizes that were won."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from tournaments.rules.groups import Group
from tournaments.rules.standings import Standing


class Sharing(StrEnum):
    """How players level on points divide their money."""

    TIEBREAK = "tiebreak"
    EQUAL = "equal"
    HORT = "hort"  # half by tie-break, half equally


class Prize(NamedTuple):
    group: Group
    place: int
    cents: int = 0
    item: str = ""  # a trophy or a book, which cannot be shared


class Award(NamedTuple):
    standing: Standing
    prize: Prize | None  # the player's by tie-break; None for one who only has a share in the others'
    cents: int
    pool: tuple[Prize, ...]  # the prizes that were put together
    sharers: int
    undecided: bool  # another who qualifies for the prize has the same rank


def award(standings: Sequence[Standing], prizes: Sequence[Prize], sharing: Sharing, year: int) -> list[Award]:
    """From the top down, each player takes the largest prize left for which they qualify, and no second one.

    Of equal prizes the one listed first is the better. Players who share a rank always share their money.
    """
    left = sorted(prizes, key=lambda prize: -prize.cents)
    awards: list[Award] = []
    ranked = [standing for standing in standings if standing.rank]
    for _, level in groupby(ranked, lambda each: each.rank if sharing is Sharing.TIEBREAK else each.points):
        tied = dict(enumerate(level))
        while tied and left:
            qualified = {
                group: [who for who, standing in tied.items() if group.includes(standing.player, year)]
                for group in dict.fromkeys(prize.group for prize in left)
            }
            held = _one_prize_each(left, qualified)
            if not held:
                break
            sharers, pool = _best_pool(held, qualified)
            awards += _divide({who: tied.pop(who) for who in sharers}, pool, qualified, sharing)
            left = [prize for prize in left if prize not in pool.values()]
    position = {standing.player.number: index for index, standing in enumerate(ranked)}
    return sorted(awards, key=lambda each: position[each.standing.player.number])


def _one_prize_each(prizes: Sequence[Prize], qualified: Mapping[Group, list[int]]) -> dict[int, Prize]:
    """The most valuable prizes that tied players can take with one each, the better going to the better placed."""
    held: dict[int, Prize] = {}

    def place(prize: Prize, asked: set[int]) -> bool:
        for who in sorted(qualified[prize.group], key=held.__contains__):
            if who not in asked:
                asked.add(who)
                if who not in held or place(held[who], asked):
                    held[who] = prize
                    return True
        return False

    full = set()
    for prize in prizes:
        if prize.group not in full and not place(prize, set()):
            full.add(prize.group)
    return held


def _best_pool(held: dict[int, Prize], qualified: Mapping[Group, list[int]]) -> tuple[list[int], dict[int, Prize]]:
    """Tied players put their prizes together, unless some do better by keeping those that only they qualify for."""
    groups = list(dict.fromkeys(prize.group for prize in held.values()))
    circles = [{who for group in groups for who in qualified[group]}, *(set(qualified[group]) for group in groups)]
    pools = []
    for circle in circles:
        theirs = {group for group in groups if circle.issuperset(qualified[group])}
        pools.append((sorted(circle), {who: prize for who, prize in held.items() if prize.group in theirs}))
    return max(pools, key=lambda pool: Fraction(sum(prize.cents for prize in pool[1].values()), len(pool[0])))


def _divide(
    sharers: dict[int, Standing], pool: dict[int, Prize], qualified: Mapping[Group, list[int]], sharing: Sharing
) -> Iterator[Award]:
    total = sum(prize.cents for prize in pool.values())
    shares = dict.fromkeys(sharers, Fraction(total, len(sharers)))
    if sharing is Sharing.HORT:
        for _, level in groupby(sharers, lambda who: sharers[who].rank):
            same_rank = list(level)
            own = Fraction(sum(pool[who].cents for who in same_rank if who in pool), len(same_rank))
            shares.update({who: (shares[who] + own) / 2 for who in same_rank})
    # The odd cents go to the largest fractions, and among equal ones to the better placed.
    odd_cents = total - sum(map(int, shares.values()))
    rounded_up = set(sorted(shares, key=lambda who: -(shares[who] % 1))[:odd_cents])
    prizes = tuple(pool[who] for who in sorted(pool))
    for who, standing in sharers.items():
        cents = int(shares[who]) + (who in rounded_up)
        prize = pool.get(who)
        rivals = (
            [sharers[other] for other in qualified[prize.group] if other in sharers and other != who] if prize else []
        )
        if cents or prize:
            undecided = any(rival.rank == standing.rank for rival in rivals)
            yield Award(standing, prize, cents, prizes, len(sharers), undecided)
