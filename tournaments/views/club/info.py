"""The Info page, which can serve as an event's invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.actions.info import change_info
from tournaments.forms.club import InfoForm
from tournaments.models import Role, Tournament
from tournaments.models.info import Info, fees_by_section
from tournaments.models.prize import PrizeRules, prize_categories
from tournaments.views.public import public_page
from tournaments.views.staff import StaffRequest, staff_page


@public_page
def info_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    info, rules, fees = Info.of(tournament), PrizeRules.of(tournament), fees_by_section(tournament)
    context = {
        "tournament": tournament,
        "info": info,
        "fee": info.fee and info.money(info.fee),
        "sections": [(section, fee and info.money(fee)) for section, fee in fees] if len(fees) > 1 else [],
        "times": tournament.round_times.filter(number__lte=tournament.rounds_planned),
        "prizes": [
            {"name": str(each), "prizes": list(map(rules.worth, each.prizes))} for each in prize_categories(tournament)
        ],
    }
    return render(request, "tournaments/club/info.html", context)


@staff_page(Role.ARBITER)
def manage_info(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    form = InfoForm(tournament, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "tournaments/club/manage_info.html", {"tournament": tournament, "form": form})
    changes = form.changes()
    change_info(tournament, request.user, **changes)
    messages.success(request, _("The Info page is saved."))
    if changes["same_fee"] and "fee" in changes:
        fee = Info.of(tournament).money(changes["fee"])
        messages.success(request, _("The entry fee is now %(fee)s in every section.") % {"fee": fee})
    return redirect("manage-info", tournament.slug)
