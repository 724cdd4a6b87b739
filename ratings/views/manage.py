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
from ratings.actions.by_hand import adjust_rating, changes_by_hand, set_facts, type_fide_rating, withdraw_change
from ratings.forms import AdjustmentForm, FactsForm, FideRatingForm, ListSettingsForm
from ratings.models import LISTS, ListSettings, history
from ratings.rules.ledger import is_fide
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
    if row_id := request.POST.get("withdraw"):
        _withdraw(request, player, code, row_id)
        return redirect(request.get_full_path())
    rows = history.rows_of([player.pk])
    career = history.career_of(rows, code)
    known = {"games": career.experience, "reached_2400": max(career.peak, career.reached_elsewhere) >= 2400}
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
    context = {
        "player": player,
        "career": career,
        "fide": is_fide(code),
        "facts": facts,
        "rating": rating,
        "log": changes_by_hand(player, code).select_related("by", "withdrawn_by").order_by("-pk"),
    }
    return render(request, "ratings/player_rating.html", list_context(code) | context)


def _withdraw(request: UserRequest, player: Player, code: str, row_id: str) -> None:
    if not (row_id.isdecimal() and len(row_id) < 18):
        raise Http404
    try:
        withdraw_change(request.user, player, code, int(row_id))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("Withdrawn. Tournaments that have started keep their ratings and K."))


def _apply(user: User, player: Player, code: str, form: FactsForm | FideRatingForm | AdjustmentForm) -> None:
    data = form.cleaned_data
    if isinstance(form, FactsForm):
        set_facts(user, player, code, data["k"] or 0, data["games"], data["reached_2400"])
    elif isinstance(form, FideRatingForm):
        type_fide_rating(user, player, code, data["month"], data["rating"] or 0, data["k"] or 0)
    else:
        adjust_rating(user, player, code, data["rating"], data["note"])
