"""The staff's side of players' reports: turning them on, the codes on paper, and deciding on what comes in."""

from typing import Any

import segno
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.actions import reporting
from tournaments.models import Role, Tournament
from tournaments.models.report_codes import codes_by_table
from tournaments.models.result_report import open_reports
from tournaments.rules.crosstable import Result
from tournaments.views.addresses import address_for_phones, link_to_share
from tournaments.views.staff import StaffRequest, back_address, staff_page


@staff_page(Role.ARBITER)
def manage_reports(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if "player_reports" in request.POST:
        reporting.set_player_reports(tournament, request.user, request.POST["player_reports"], request.confirmed)
        messages.success(request, _("The settings are saved."))
    elif "kiosk" in request.POST:
        reporting.set_kiosk(tournament, request.user, is_open=request.POST["kiosk"] == "open")
    elif "renew" in request.POST:
        reporting.renew_codes(tournament, request.user, request.confirmed)
        messages.success(request, _("There are new codes. Print the slips or cards again."))
    else:
        key = next(filter(None, (section.kiosk_key for section in (tournament, *tournament.siblings()))), "")
        link = key and link_to_share(request, reverse("open-kiosk", args=[key]))
        context = {
            "tournament": tournament,
            "choices": Tournament.Reports.choices,
            "reachable": address_for_phones(request),
            "kiosk_link": link,
            "kiosk_picture": link and _qr_code(link),
        }
        return render(request, "tournaments/reporting/manage.html", context)
    return redirect("manage-reports", tournament.slug)


@staff_page(Role.HELPER)
@require_safe
def reports_news(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    """The desk's list of reports, unless it already has this revision."""
    if request.GET.get("revision") == str(tournament.revision):
        return HttpResponse(status=204)
    context = {"tournament": tournament, "reports": open_reports(tournament)}
    return render(request, "tournaments/reporting/on_desk.html", context)


@staff_page(Role.HELPER)
@require_POST
def decide_reports(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    sent, arbiter = request.POST, request.role >= Role.ARBITER
    if "reject" in sent:
        reporting.reject_report(tournament, request.user, sent["reject"])
    elif sent.get("result") in list(Result):
        if not arbiter:
            raise PermissionDenied
        result = Result(sent["result"])
        reporting.settle_dispute(tournament, request.user, sent.get("dispute", ""), result, request.confirmed)
    else:
        reporting.accept_reports(
            tournament, request.user, sent.get("accept", "").split(), arbiter and request.confirmed
        )
    return redirect(back_address(request, tournament.slug))


def printed_codes(request: HttpRequest, tournament: Tournament, number: int) -> dict[int, dict[str, Any]]:
    """By table: the code, where to type it and its QR code. Without an address for phones there is nothing to print."""
    site = address_for_phones(request)
    if not (tournament.takes_reports and site):
        return {}
    typed = site.partition("://")[2]
    return {
        table: {"code": code, "site": typed, "picture": _qr_code(site + reverse("report-result", args=[code]))}
        for table, code in codes_by_table(tournament, number).items()
    }


def _qr_code(link: str) -> str:
    # Any mask is valid, and trying all eight would take most of the time that a round's slips need.
    return segno.make(link, error="m", mask=2).svg_data_uri(light="white", omitsize=True)
