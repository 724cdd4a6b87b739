"""The settings of the own lists, and changes to one player's rating."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from players.models import Player
from players.shared.access import UserRequest, administrator_page
from players.shared.refusals import Refused
from players.views.records import record_page
from ratings.actions.by_hand import adjust_rating, set_facts, type_fide_rating
from ratings.forms import AdjustmentForm, FactsForm, FideRatingForm, ListSettingsForm
from ratings.models import LISTS, Line, ListSettings, queries
from ratings.rules.ledger import Kind, is_fide
from ratings.views.pieces import chosen_list, list_context


@administrator_page
def list_settings(request: UserRequest) -> HttpResponse:
    code = chosen_list(request) or "own-standard"
    if is_fide(code):
        raise Http404
    form = ListSettingsForm(request.POST if request.method == "POST" else None, instance=ListSettings.of(code))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved. Tournaments that have started keep their settings."))
        return redirect(request.get_full_path())
    own = [other for other in LISTS if not is_fide(other)]
    return render(request, "ratings/settings.html", list_context(code, own) | {"form": form})


@record_page
def player_rating(request: UserRequest, user: User, player: Player) -> HttpResponse:
    code = chosen_list(request) or "own-standard"
    lines = queries.lines_of([player.pk])
    career = queries.career_of(lines, code)
    known = {"games": career.experience, "reached_2400": max(career.peak, career.reached) >= 2400}
    sent = request.POST.get("change")
    facts = FactsForm(request.POST if sent == "facts" else None, initial=known | {"k": career.set_k or None})
    rating_form = FideRatingForm if is_fide(code) else AdjustmentForm
    rating = rating_form(request.POST if sent == "rating" else None, auto_id="rating_%s")
    for form in (facts, rating):
        if form.is_valid():
            try:
                _apply(user, player, code, form)
            except Refused as refusal:
                form.add_error(None, str(refusal))
            else:
                messages.success(request, _("Saved. Tournaments that have started keep their ratings and K."))
                return redirect(request.get_full_path())
    by_hand = Line.objects.filter(player=player, rating_list=code, event=None).exclude(kind=Kind.PUBLISHED, by=None)
    context = {
        "player": player,
        "career": career,
        "fide": is_fide(code),
        "facts": facts,
        "rating": rating,
        "log": by_hand.select_related("by").order_by("-pk"),
    }
    return render(request, "ratings/player_rating.html", list_context(code) | context)


def _apply(user: User, player: Player, code: str, form: FactsForm | FideRatingForm | AdjustmentForm) -> None:
    data = form.cleaned_data
    if isinstance(form, FactsForm):
        set_facts(user, player, code, data["k"] or 0, data["games"], data["reached_2400"])
    elif isinstance(form, FideRatingForm):
        type_fide_rating(user, player, code, data["month"], data["rating"] or 0, data["k"] or 0)
    else:
        adjust_rating(user, player, code, data["rating"], data["note"])
