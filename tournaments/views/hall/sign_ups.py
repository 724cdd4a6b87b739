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
from tournaments.forms.sign_ups import SheetForm, SignUpForm
from tournaments.models import Role, SignUpSheet, Tournament
from tournaments.views.audience import check_audience, marked
from tournaments.views.staff import StaffRequest, staff_page


@never_cache
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.visible(), slug=slug)
    check_audience(request, tournament)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    context: dict[str, object] = {"tournament": tournament, "form": form}
    status = 200
    if form.is_valid():
        try:
            context |= {
                "waiting": sign_ups.sign_up(tournament, form.sign_up(), request.META["REMOTE_ADDR"]),
                "sent": True,
            }
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, sign_ups.TooManySignUps) else 200
    free = sign_ups.free_places(tournament)
    full = free is not None and free <= tournament.sign_ups.filter(entry=None).count()
    context |= {"open": sign_ups.is_open(tournament), "full": full}
    return marked(render(request, "tournaments/hall/sign_up.html", context, status=status), tournament.visibility)


@staff_page(Role.ARBITER)
def manage_sign_ups(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    sheet = SignUpSheet.objects.filter(tournament=tournament).first()
    form = SheetForm(request.POST if "sheet" in request.POST else None, instance=sheet)
    pending = list(tournament.sign_ups.filter(entry=None))
    found = match_players([person.described() for person in pending], request.user)
    matches = list(zip(pending, found, strict=True))
    ticked, same = set(request.POST.getlist("ticked")), set(request.POST.getlist("same"))
    chosen = {
        person.pk: match.player if str(person.pk) in same else None
        for person, match in matches
        if str(person.pk) in ticked
    }
    if form.is_valid():
        sign_ups.set_up_sheet(tournament, request.user, **form.cleaned_data)
        messages.success(request, _("The form is open.") if form.cleaned_data["open"] else _("The form is closed."))
    elif "approve" in request.POST:
        count = sign_ups.approve(tournament, request.user, chosen)
        messages.success(request, ngettext("%d player entered.", "%d players entered.", count) % count)
    elif "decline" in request.POST:
        count = sign_ups.decline(tournament, request.user, list(chosen), confirmed="confirmed" in request.POST)
        messages.success(request, ngettext("%d sign-up declined.", "%d sign-ups declined.", count) % count)
    else:
        free = sign_ups.free_places(tournament)
        rows = [
            {
                "person": person,
                "known": match.player,
                "sure": match.sure_player,
                "waiting": free is not None and place > free,
            }
            for place, (person, match) in enumerate(matches, 1)
        ]
        context = {
            "tournament": tournament,
            "form": form,
            "rows": rows,
            "approved": tournament.sign_ups.exclude(entry=None),
        }
        return render(request, "tournaments/hall/sign_ups.html", context | {"on_entries": True})
    return redirect("manage-sign-ups", tournament.slug)
