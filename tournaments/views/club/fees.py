"""Who owes and who has paid."""

from decimal import Decimal

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.formats.facts import whole_number
from players.rules.names import sort_key
from players.shared.refusals import Refused
from players.shared.tables import LeanTable, Markup, Name, Named, Number, Text, table_page
from tournaments.actions.change import changing
from tournaments.actions.fees import set_own_fee, set_paid
from tournaments.forms.club import BillForm
from tournaments.models import Role, Tournament
from tournaments.models.fees import Payment
from tournaments.models.info import Info
from tournaments.views.club.cash_book import CashBook, stamp_of
from tournaments.views.entries.attendance import posted_entry
from tournaments.views.entries.tables import entry_rows, without_empty_columns
from tournaments.views.outbox import for_outbox, is_unseen, problem, saved, state
from tournaments.views.public import answer_poll
from tournaments.views.staff import StaffRequest, staff_page


class FeeTable(LeanTable):
    player = Name(_("Name"))
    club = Text(_("Club"), css="wide quiet club")
    notes = Markup(_("Notes"))
    payment = Markup(_("Paid"), css="tick fee")


class FeeSheet(LeanTable):
    name = Text(_("Name"))
    club = Text(_("Club"))
    fee = Number(_("Fee"))
    paid = Number(_("Paid"))
    owed = Number(_("Owed"))


@staff_page(Role.ARBITER)
def fees(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    book, page = CashBook(tournament), reverse("fees", args=[tournament.slug])
    rows = sorted(entry_rows(tournament, tournament.competitors), key=lambda row: sort_key(row["name"]))
    table: LeanTable
    if "format" in request.GET:
        for row in rows:
            bill = book.bills[row["id"]]
            row.update({name: Decimal(getattr(bill, name)).scaleb(-2) for name in ("fee", "paid", "owed")})
        table = FeeSheet(rows)
    else:
        book.add_boxes(rows)
        for row in rows:
            row["player"] = Named(row["name"], f"{page}{row['id']}/")
        table = without_empty_columns(FeeTable, rows, attrs={"id": "bills"})
    context = {"tournament": tournament, "book": book, "on_entries": True}
    return table_page(request, "tournaments/club/fees.html", context, table, f"{tournament.slug} fees")


@staff_page(Role.ARBITER)
def one_fee(request: StaffRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry, info = get_object_or_404(tournament.competitors, pk=entry_id), Info.of(tournament)
    form = BillForm(Payment.of(entry), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"tournament": tournament, "entry": entry, "form": form, "usual": info.money(info.fee)}
        return render(request, "tournaments/club/one_fee.html", context | {"on_entries": True})
    changes = form.changes()
    with changing(tournament):
        if "fee" in changes:
            set_own_fee(tournament, request.user, entry, changes["fee"])
        if "paid" in changes:
            set_paid(tournament, request.user, entry, changes["paid"] or 0)
    messages.success(request, gettext("The amounts of %(name)s are saved.") % {"name": entry})
    return redirect("fees", tournament.slug)


@staff_page(Role.ARBITER)
@for_outbox
def fee_ticks(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    """Takes one payment, or tells of them all, whoever noted them."""
    if request.method == "POST":
        return _tick(request, tournament)
    if unchanged := answer_poll(request, stamp_of(tournament, tournament.siblings())):
        return unchanged
    book = CashBook(tournament)
    news = {"boxes": book.boxes(), "totals": book.totals()}
    return JsonResponse(news | {"revision": tournament.revision, "stamp": book.stamp})


def _tick(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    """The tick says the amount that its sender saw, which is what they took even if the fee has changed since."""
    wanted = whole_number(request.POST.get("paid", ""))
    if wanted is None:
        raise Refused(gettext("That is not an amount."))
    with changing(tournament):
        entry = posted_entry(tournament, request.POST.get("entry", ""))
        stored = Payment.of(entry).paid
        if is_unseen(request, str(stored), str(wanted)):
            values = {"name": entry, "amount": Info.of(tournament).money(stored)}
            text = gettext("Someone else has noted that %(name)s has paid %(amount)s.") % values
            return problem("conflict", text, stored=state(str(stored)))
        set_paid(tournament, request.user, entry, wanted)
    return saved(tournament, state(str(wanted)), str(stored))
