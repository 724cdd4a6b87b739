"""The ticks and totals of the entry fees, for their own page and for check-in."""

from collections.abc import Iterable
from html import escape
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext

from players.shared.tables import Cell
from tournaments.models import Tournament
from tournaments.models.fees import Bill, Totals, bills_of
from tournaments.models.info import Info


class Box(NamedTuple):
    """What fees.js shows of a bill."""

    fee: int
    paid: int
    words: str


def stamp_of(tournament: Tournament, siblings: Iterable[Tournament]) -> str:
    """Changes with any section, since each counts in the event's total."""
    return "-".join(str(section.revision) for section in (tournament, *siblings))


class CashBook:
    def __init__(self, tournament: Tournament) -> None:
        self.info, self.siblings = Info.of(tournament), list(tournament.siblings())
        self.stamp = stamp_of(tournament, self.siblings)
        self.bills = bills_of(self.info)
        self.in_use = bool(self.info.fee) or any(bill.fee or bill.paid for bill in self.bills.values())

    def boxes(self) -> dict[int, Box]:
        alike = {bill: Box(bill.fee, bill.paid, self._words(bill)) for bill in set(self.bills.values())}
        return {pk: alike[bill] for pk, bill in self.bills.items()}

    def _words(self, bill: Bill) -> str:
        fee, paid = self.info.money(bill.fee), self.info.money(bill.paid)
        if bill.paid not in (0, bill.fee):
            return gettext("%(paid)s of %(fee)s") % {"paid": paid, "fee": fee}
        return fee if bill.fee else gettext("no fee")

    def totals(self) -> str:
        """This section's, and below them the whole event's, which one cash box may have to match."""
        bills = list(self.bills.values())
        context = {"section": self._in_money(Totals.of(bills))}
        if others := [bill for section in self.siblings for bill in bills_of(Info.of(section)).values()]:
            context["event"] = self._in_money(Totals.of(bills + others))
        return render_to_string("tournaments/club/fee_totals.html", context)

    def _in_money(self, totals: Totals) -> dict[str, Any]:
        paid, owed, overpaid = map(self.info.money, (totals.paid, totals.owed, totals.overpaid))
        return {"paid": paid, "owed": owed, "overpaid": totals.overpaid and overpaid, "debtors": totals.debtors}

    def add_boxes(self, rows: list[dict[str, Any]]) -> None:
        """Gives each of these entries' rows the cell `payment`."""
        boxes, label = self.boxes() if self.in_use else {}, gettext("%(name)s has paid")
        for row in rows:
            if box := boxes.get(row["id"]):
                row["payment"] = Cell(
                    box.words,
                    f'<label><input type="checkbox" name="paid" value="{row["id"]}" data-fee="{box.fee}" '
                    f'data-paid="{box.paid}" aria-label="{escape(label % row)}" data-name="{escape(row["name"])}"'
                    f"{' checked' * (box.paid >= box.fee)}> <span>{escape(box.words)}</span></label>",
                )
