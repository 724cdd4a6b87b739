"""The public sign-up form, and the organiser's list of who sent it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from players.actions.matching import match_players
from players.shared.refusals import Refused
from tournaments.actions import sign_ups
from tournaments.actions.entries import kept_ratings
from tournaments.forms.sign_ups import SheetForm, SignUpForm
from tournaments.models import Entry, Role, Tournament
from tournaments.models.info import Info
from tournaments.models.sign_up import queue
from tournaments.views.audience import check_audience, marked
from tournaments.views.entries.adding import mention_check_in
from tournaments.views.staff import StaffRequest, staff_page


@never_cache
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.visible(), slug=slug)
    check_audience(request, tournament)
    form = SignUpForm(tournament, request.POST if request.method == "POST" else None)
    context: dict[str, object] = {"tournament": tournament, "form": form}
    status = 200
    if form.is_valid():
        section, person = form.chosen_section(), form.sign_up()
        try:
            context["receipt"] = sign_ups.sign_up(section, person, request.META["REMOTE_ADDR"])
            info = Info.of(section)
            context |= {
                "section": section,
                "also": sign_ups.also_signed_up_for(section, person),
                "info": info,
                "fee": info.money(info.fee) if info.fee and not section.for_teams else "",
            }
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, sign_ups.TooManySignUps) else 200
    if "receipt" not in context:
        context |= {"full": [section for section in form.sections if sign_ups.is_full(section)]}
    return marked(render(request, "tournaments/hall/sign_up.html", context, status=status), tournament.visibility)


@staff_page(Role.ARBITER)
def manage_sign_ups(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    form = SheetForm(tournament, request.POST if "sheet" in request.POST else None)
    pending = queue(tournament)
    found = match_players([each.sign_up.described() for each in pending], request.user)
    matches = list(zip(pending, found, strict=True))
    ticked, same = set(request.POST.getlist("ticked")), set(request.POST.getlist("same"))
    chosen = {
        each.sign_up.pk: match.player if str(each.sign_up.pk) in same else None
        for each, match in matches
        if str(each.sign_up.pk) in ticked
    }
    if form.is_valid():
        sign_ups.set_up_sheet(tournament, request.user, **form.cleaned_data)
        messages.success(request, _("The form is open.") if form.cleaned_data["open"] else _("The form is closed."))
    elif "approve" in request.POST:
        seen = request.POST["seen"].split() if "seen" in request.POST else None
        count = sign_ups.approve(tournament, request.user, chosen, seen=seen, confirmed=request.confirmed)
        messages.success(request, ngettext("%d player entered.", "%d players entered.", count) % count)
        if count:
            mention_check_in(request, tournament)
    elif "decline" in request.POST:
        count = sign_ups.decline(tournament, request.user, list(chosen), confirmed=request.confirmed)
        messages.success(request, ngettext("%d sign-up declined.", "%d sign-ups declined.", count) % count)
    else:
        kept = kept_ratings(tournament, [match.player for match in found])
        rows = [
            {
                "person": each.sign_up,
                "waiting": each.waiting,
                "duplicate": each.duplicate_of,
                "entered": isinstance(each.duplicate_of, Entry),
                "known": match.player,
                "known_rating": match.player and kept.get(match.player.pk),
                "sure": match.sure_player,
            }
            for each, match in matches
        ]
        context = {
            "tournament": tournament,
            "form": form,
            "rows": rows,
            "info": Info.of(tournament),
            "approved": tournament.sign_ups.exclude(entry=None),
        }
        return render(request, "tournaments/hall/sign_ups.html", context | {"on_entries": True})
    return redirect("manage-sign-ups", tournament.slug)
