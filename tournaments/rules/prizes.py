"""Who wins which prize. Money is counted in cents, and what is paid adds up to the prizes that were won."""

from collections import Counter
from collections.abc import Sequence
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
    prize: Prize | None  # the one that the player brings; None for one who only has a share in the others'
    cents: int
    pool: tuple[Prize, ...]  # the prizes that were put together
    sharers: int
    undecided: bool  # another who qualifies for the prize has the same rank


class _Claim(NamedTuple):
    standing: Standing
    groups: frozenset[Group]  # those with prizes that the player belongs to


def award(standings: Sequence[Standing], prizes: Sequence[Prize], sharing: Sharing, year: int) -> list[Award]:
    """From the top down, each player takes the largest prize left for which they qualify, and no second one.

    Of equal prizes the one listed first is the better. Players who share a rank always share their money.
    """
    left = sorted(prizes, key=lambda prize: -prize.cents)
    groups = {prize.group for prize in left}
    awards: list[Award] = []
    ranked = [standing for standing in standings if standing.rank]
    for _, level in groupby(ranked, lambda each: each.rank if sharing is Sharing.TIEBREAK else each.points):
        tied = [_Claim(each, frozenset(g for g in groups if g.includes(each.player, year))) for each in level]
        while tied := [claim for claim in tied if claim.groups & groups]:
            settled = _best_division(tied, left, sharing)
            awards += [each for each in settled if each.cents or each.prize]
            done = {each.standing.player.number for each in settled}
            tied = [claim for claim in tied if claim.standing.player.number not in done]
            left = [prize for prize in left if prize not in settled[0].pool]
            groups = {prize.group for prize in left}
    return sorted(awards, key=lambda each: (each.standing.rank, each.standing.player.number))


def _best_division(tied: list[_Claim], prizes: list[Prize], sharing: Sharing) -> list[Award]:
    """Tied players put their prizes together, unless some do better with those that only they qualify for."""
    together = _divide(tied, prizes, sharing)
    better = []
    for group in dict.fromkeys(prize.group for prize in prizes):
        circle = [claim for claim in tied if group in claim.groups]
        if 0 < len(circle) < len(tied):
            open_to_others = {other for claim in tied if group not in claim.groups for other in claim.groups}
            apart = _divide(circle, [prize for prize in prizes if prize.group not in open_to_others], sharing)
            in_the_pool = sum(each.cents for claim, each in zip(tied, together, strict=True) if group in claim.groups)
            if sum(each.cents for each in apart) > in_the_pool:
                better.append(apart)
    return max(better, key=lambda apart: Fraction(sum(each.cents for each in apart), len(apart)), default=together)


def _divide(tied: list[_Claim], prizes: list[Prize], sharing: Sharing) -> list[Award]:
    """Each brings at most one prize, and then the money of those prizes is divided."""
    taken = _bring(tied, prizes, sharing)
    pool = tuple(sorted(filter(None, taken), key=lambda prize: -prize.cents))
    ranks = [claim.standing.rank for claim in tied]
    amounts = _amounts([prize.cents if prize else 0 for prize in taken], ranks, sharing)
    contenders = Counter((claim.standing.rank, group) for claim in tied for group in claim.groups)
    return [
        Award(standing, prize, cents, pool, len(tied), bool(prize and contenders[standing.rank, prize.group] > 1))
        for (standing, _), prize, cents in zip(tied, taken, amounts, strict=True)
    ]


def _bring(tied: list[_Claim], prizes: list[Prize], sharing: Sharing) -> list[Prize | None]:
    """Each prize goes to the best placed who qualifies and has none yet.

    Where the order between two players makes no difference to their money, one hands a prize on to the other and
    takes one that only they qualify for. So the tie wins all that it can.
    """
    taken: list[Prize | None] = [None] * len(tied)
    equal = sharing is Sharing.EQUAL

    def give(prize: Prize, rank: int, asked: set[int]) -> bool:
        """To anybody, or with `rank` only to a player who has it."""
        takers = [i for i, claim in enumerate(tied) if prize.group in claim.groups and rank in (0, claim.standing.rank)]
        for index in sorted(takers, key=lambda i: (0 if equal else tied[i].standing.rank, taken[i] is not None)):
            if held := taken[index]:
                if index in asked:
                    continue
                asked.add(index)
                if not give(held, 0 if equal and not held.item else tied[index].standing.rank, asked):
                    continue
            taken[index] = prize
            return True
        return False

    full: set[Group] = set()
    for prize in prizes:
        if prize.group not in full and not (None in taken and give(prize, 0, set())):
            full.add(prize.group)
    return taken


def _amounts(own: list[int], ranks: list[int], sharing: Sharing) -> list[int]:
    equal = Fraction(sum(own), len(own))
    shares = [equal] * len(own)
    if sharing is Sharing.HORT:
        shares = []
        for _, level in groupby(zip(ranks, own, strict=True), lambda pair: pair[0]):
            same_rank = [cents for _, cents in level]
            shares += [(equal + Fraction(sum(same_rank), len(same_rank))) / 2] * len(same_rank)
    amounts = [int(share) for share in shares]
    # The odd cents go to the largest fractions, and among equal ones to the better placed.
    for index in sorted(range(len(own)), key=lambda index: -(shares[index] % 1))[: sum(own) - sum(amounts)]:
        amounts[index] += 1
    return amounts
