"""Who wins which prize. Money is counted in cents, and what is paid adds up to the prizes that were won.

A better-placed player never gets less money than a lower one who qualifies for no other category.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from tournaments.rules.groups import EVERYBODY
from tournaments.rules.sharing import Categories, Prize, Share, equal_shares, largest_pool
from tournaments.rules.standings import Standing


class Sharing(StrEnum):
    """How players level on points divide their money."""

    TIEBREAK = "tiebreak"
    EQUAL = "equal"
    HORT = "hort"  # half by tie-break, half equally


class Award(NamedTuple):
    standing: Standing
    prizes: tuple[Prize, ...]  # those in the player's name; none for one who only has a share in the others'
    cents: int
    share: Share
    by_rank: Share | None  # the other half, under the Hort system
    undecided: bool  # a player of the same rank has an equal claim to one of the items


class _Contender(NamedTuple):
    standing: Standing
    categories: Categories


class _Payment(NamedTuple):
    share: Share
    by_rank: Share | None = None

    @property
    def cents(self) -> Fraction:
        return (self.share.cents + self.by_rank.cents) / 2 if self.by_rank else self.share.cents


_NOTHING = _Payment(Share())


def eligible(standings: Iterable[Standing], passed_over: Collection[int] = ()) -> list[Standing]:
    """Those who can win a prize: they have a rank and have played a game. `passed_over` holds entries' ids."""
    return [
        each
        for each in standings
        if each.rank and each.player.id not in passed_over and any(turn.played for turn in each.player.turns)
    ]


def award(standings: Sequence[Standing], prizes: Sequence[Prize], sharing: Sharing, year: int) -> list[Award]:
    """Divides the prizes among the `eligible` standings.

    The items for overall places follow the ranks. From the top down, each player also takes the largest amount left
    for which they qualify, and no second one; of equal amounts, the one listed first. A category's item goes with its
    money, or if it has none, to the best placed who has no other prize.
    """
    groups = {prize.group for prize in prizes}
    field = [_Contender(each, frozenset(g for g in groups if g.includes(each.player, year))) for each in standings]
    won: list[list[Prize]] = [[] for _ in field]
    for prize in prizes:
        if prize.group == EVERYBODY and prize.item and prize.place <= len(field):
            won[prize.place - 1].append(prize._replace(cents=0))

    money = [prize._replace(item="") if prize.group == EVERYBODY else prize for prize in prizes if prize.cents]
    payments: list[_Payment] = []
    amounts = dict.fromkeys(range(len(field)), 0)
    for tie in _divide(field, sorted(money, key=lambda prize: -prize.cents), sharing):
        paid = {index: payment for index, payment in enumerate(tie, len(payments)) if payment is not _NOTHING}
        payments += tie
        if paid:
            _name_winners(paid, field, won)
            amounts.update(zip(paid, _whole_cents([payment.cents for payment in paid.values()]), strict=True))

    for prize in prizes:
        if prize.group != EVERYBODY and not prize.cents:
            takers = (won[index] for index, each in enumerate(field) if prize.group in each.categories)
            next((taker for taker in takers if not taker), []).append(prize)
    return [
        Award(each.standing, tuple(own), amounts[index], *payment, _undecided(each, own, field))
        for index, (each, own, payment) in enumerate(zip(field, won, payments, strict=True))
        if own or amounts[index]
    ]


def not_won(prizes: Iterable[Prize], awards: Iterable[Award]) -> list[Prize]:
    """What is left of each prize. An overall place's money may be left although its item is won."""
    won = [prize for each in awards for prize in each.prizes]
    paid = {(prize.group, prize.place) for prize in won if prize.cents}
    given = {(prize.group, prize.place) for prize in won if prize.item}
    left = (
        Prize(group, place, 0 if (group, place) in paid else cents, "" if (group, place) in given else item)
        for group, place, cents, item in prizes
    )
    return [prize for prize in left if prize.cents or prize.item]


def _divide(field: Sequence[_Contender], money: Sequence[Prize], sharing: Sharing) -> Iterator[list[_Payment]]:
    """The payments of each tie, from the top down. Players who share a rank always share their money."""
    left, on_offer = list(money), {prize.group for prize in money}
    by_tiebreak = sharing is Sharing.TIEBREAK
    for _, level in groupby(field, lambda each: each.standing.rank if by_tiebreak else each.standing.score):
        tied = list(level)
        if all(on_offer.isdisjoint(each.categories) for each in tied):
            yield [_NOTHING] * len(tied)
            continue
        if sharing is Sharing.HORT:
            payments = _hort(tied, left)
        else:
            payments = [_Payment(share) for share in equal_shares([each.categories for each in tied], left)]
        for prize in _pooled(payments):
            left.remove(prize)
        on_offer = {prize.group for prize in left}
        yield payments


def _hort(tied: list[_Contender], money: list[Prize]) -> list[_Payment]:
    """Each brings the prize that their rank would win. If that leaves someone with less than a prize that they would
    pass on to the players below, the tie wins all that it can instead, and the ranks order those prizes by size."""
    players = [each.categories for each in tied]
    own = [payment for rank in _divide(tied, money, Sharing.TIEBREAK) for payment in rank]
    brought = set(_pooled(own))
    shares = equal_shares(players, [prize for prize in money if prize in brought])
    payments = [_Payment(share, by_rank.share) for share, by_rank in zip(shares, own, strict=True)]
    passed_on = [prize for prize in money if prize not in brought]
    if all(
        payment.cents >= Share(tuple(largest_pool([player], passed_on))).cents
        for player, payment in set(zip(players, payments, strict=True))
    ):
        return payments
    by_rank: list[Share] = []
    for _, level in groupby(tied, lambda each: each.standing.rank):
        by_rank += equal_shares([each.categories for each in level], money, ahead=players[: len(by_rank)])
    return list(map(_Payment, equal_shares(players, money), by_rank))


def _pooled(payments: Iterable[_Payment]) -> list[Prize]:
    shares = dict.fromkeys(payment.share for payment in payments)
    return sorted((prize for share in shares for prize in share.pool), key=lambda prize: -prize.cents)


def _name_winners(tie: dict[int, _Payment], field: Sequence[_Contender], won: list[list[Prize]]) -> None:
    """Puts each prize of a tie in the name of its best-placed sharer who has none yet, and who so gets its item."""
    named: set[int] = set()
    for prize in _pooled(tie.values()):
        _, _, winner = min(
            (prize not in (payment.by_rank or payment.share).pool, index in named, index)
            for index, payment in tie.items()
            if prize.group in field[index].categories
        )
        named.add(winner)
        won[winner].append(prize)


def _undecided(winner: _Contender, own: Iterable[Prize], field: Sequence[_Contender]) -> bool:
    return any(
        other is not winner and other.standing.rank == winner.standing.rank and prize.group in other.categories
        for prize in own
        if prize.item
        for other in field
    )


def _whole_cents(shares: list[Fraction]) -> list[int]:
    """The odd cents go to the largest fractions, and among equal ones to the better placed."""
    amounts = [int(share) for share in shares]
    for index in sorted(range(len(shares)), key=lambda index: -(shares[index] % 1))[: int(sum(shares)) - sum(amounts)]:
        amounts[index] += 1
    return amounts
