"""Who has paid their entry fee. Only staff see it, and every amount is in cents."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import models

from tournaments.models.entry import Entry
from tournaments.models.info import Info

MOST_CENTS = 10_000_000_00


class Payment(models.Model):
    """An entry without one owes the tournament's fee."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="payment")
    fee = models.PositiveIntegerField(null=True, blank=True)  # None is the tournament's fee
    paid = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.entry)

    @classmethod
    def of(cls, entry: Entry) -> "Payment":
        return cls.objects.filter(entry=entry).first() or cls(entry=entry)


class Bill(NamedTuple):
    fee: int
    paid: int
    no_show: bool

    @property
    def owed(self) -> int:
        """Someone who was left out owes nothing."""
        return 0 if self.no_show else max(self.fee - self.paid, 0)

    @property
    def overpaid(self) -> int:
        return max(self.paid - self.fee, 0)


class Totals(NamedTuple):
    paid: int
    owed: int
    overpaid: int
    debtors: int

    @classmethod
    def of(cls, bills: Collection[Bill]) -> "Totals":
        owed = [bill.owed for bill in bills if bill.owed]
        return cls(sum(bill.paid for bill in bills), sum(owed), sum(bill.overpaid for bill in bills), len(owed))


def bills_of(info: Info) -> dict[int, Bill]:
    """By the id of each player's entry, or each team's in a team event."""
    rows = info.tournament.competitors.values_list("id", "payment__fee", "payment__paid", "no_show")
    return {pk: Bill(info.fee if fee is None else fee, paid or 0, no_show) for pk, fee, paid, no_show in rows}
