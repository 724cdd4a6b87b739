"""Where a tournament's ratings come from, and how FIDE rates it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from players.rules.names import sort_key
from players.shared.tables import LeanTable, Name, Number, Text
from tournaments.actions.rating_checks import answer_rating_check
from tournaments.actions.rating_lists import set_national, set_seeding, set_special_rules
from tournaments.forms.rating_lists import NationalForm, SeedingForm, SpecialRulesForm
from tournaments.models import Entry, Role, Tournament
from tournaments.models.other_lists import from_another_month, list_name, rating_source
from tournaments.models.rating_checks import rating_differences
from tournaments.views.entries.tables import entry_links, without_empty_columns
from tournaments.views.staff import StaffRequest, refusals_on, staff_page

DIFFERENCES_AT_ONCE = 500  # Django refuses a form of over 1,000 fields.


class SourceTable(LeanTable):
    number = Number(_("No."), title=_("Pairing number"), css="tight")
    player = Name(_("Name"))
    rating = Number(_("Start rating"))
    source = Text(_("Source"), css="quiet")
    national_id = Text(_("National ID"), css="wide quiet")
    national_rating = Number(_("National rating"), css="wide")
    seed = Number(_("Seeded as"))
    seed_source = Text(_("Seeded by"), css="wide quiet")


@staff_page(Role.ARBITER)
def rating_lists(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    entries = list(tournament.entries.filter(no_show=False))
    wish = request.POST.get("do", "")
    if wish == "check":
        seen, taken = request.POST.get("seen", "").split(), request.POST.getlist("take")
        answer_rating_check(tournament, request.user, seen, taken, request.confirmed)
        messages.success(request, _("Saved."))
        return redirect("rating-lists", tournament.slug)
    data = {wish: request.POST}
    shown: dict[str, forms.Form] = {
        "seeding": SeedingForm(tournament, data.get("seeding")),
        "national": NationalForm(sorted(entries, key=lambda entry: sort_key(entry.name)), data.get("national")),
        "special": SpecialRulesForm(tournament, data.get("special")),
    }
    if wish in shown and shown[wish].is_valid():
        with refusals_on(shown[wish]):
            _save(request, tournament, shown[wish])
            messages.success(request, _("Saved."))
            return redirect("rating-lists", tournament.slug)
    context = {
        "tournament": tournament,
        "on_entries": True,
        "differences": sorted(rating_differences(tournament), key=lambda each: each.declined)[:DIFFERENCES_AT_ONCE],
        "other_month": from_another_month(tournament),
        "table": without_empty_columns(SourceTable, _rows(tournament, entries)) if entries else None,
    }
    return render(request, "tournaments/entries/rating_lists.html", context | shown)


def _save(request: StaffRequest, tournament: Tournament, form: forms.Form) -> None:
    given, user = form.cleaned_data, request.user
    if isinstance(form, SeedingForm):
        set_seeding(tournament, user, form.lists(), given["by"], given["national_list"], request.confirmed)
    elif isinstance(form, NationalForm):
        set_national(tournament, user, given["entry"], given["national_id"], given["rating"], request.confirmed)
    else:
        set_special_rules(tournament, user, [rule for rule, ticked in given.items() if ticked])


def _rows(tournament: Tournament, entries: list[Entry]) -> list[dict[str, Any]]:
    link = entry_links(tournament)
    return [
        {
            "number": entry.number,
            "player": link(entry.pk, entry.name, entry.title),
            "rating": entry.rating or None,
            "source": str(rating_source(tournament, entry)) or None,
            "national_id": entry.national_id or None,
            "national_rating": entry.national_rating or None,
            "seed": entry.seed_rating or None,
            "seed_source": str(list_name(tournament, entry.seed_source)) if entry.seed_rating else None,
        }
        for entry in entries
    ]
