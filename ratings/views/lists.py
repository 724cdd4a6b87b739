"""The rating list and its records."""

from datetime import date
from functools import cache
from html import escape
from typing import Any

from django.core.paginator import InvalidPage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django_tables2 import LazyPaginator

from players.shared.public import site_page
from players.shared.tables import Cell, Change, LeanTable, Markup, Name, Named, Number, Text, table_page
from ratings.forms import FilterForm
from ratings.models import LedgerRow, queries
from ratings.rules.elo import change_figure
from ratings.rules.ledger import Kind, is_fide
from ratings.views.pieces import chosen_list, list_context, named, named_event

PAGE = 100


class RatingTable(LeanTable):
    rank = Number(_("Rank"), css="tight")
    name = Name(_("Name"))
    federation = Text(_("Fed."), css="wide", title=_("Federation"))
    club = Text(_("Club"), css="wide")
    rating = Number(_("Rating"), css="strong")
    gain = Change(_("Change"), title=_("The latest change"))
    published = Number(_("Published"), css="wide")
    games = Number(_("Games"), title=_("Rated games on this site"))
    peak = Number(_("Peak"), css="wide")
    last_played = Markup(_("Last played"), css="n wide")


class PeakTable(LeanTable):
    name = Name(_("Name"))
    rating = Number(_("Rating"), css="strong")
    day = Text(_("Reached"), css="n")


class GainTable(LeanTable):
    name = Name(_("Name"))
    event = Name(_("Tournament"))
    change = Change(_("Change"), decimals=1)


class EventTable(LeanTable):
    event = Name(_("Tournament"))
    year = Number(_("Year"))
    players = Number(_("Players"), css="wide")
    mean = Number(_("Mean"), title=_("Mean rating"))
    category = Number(_("Category"), css="strong")


@site_page
def rating_list(request: HttpRequest) -> HttpResponse:
    return _list_page(request, "ratings/list.html")


@xframe_options_exempt
@site_page
def embedded_list(request: HttpRequest) -> HttpResponse:
    """For a frame on the club's own web site."""
    return _list_page(request, "ratings/embedded.html")


def _list_page(request: HttpRequest, template: str) -> HttpResponse:
    code = chosen_list(request) or queries.first_list_in_use()
    form = FilterForm(request.GET)
    day = form.cleaned_data["on"] if form.is_valid() else None
    rows = queries.ranking(code, day, form.filters) if form.is_valid() else LedgerRow.objects.none()
    values = rows.values_list(
        *("player", "player__name", "player__title", "player__federation", "player__club", "kind"),
        *("rating", "published", "gain", "total_games", "peak", "last_played"),
        named=True,
    )
    page = None if "format" in request.GET else _page(values, request.GET.get("page", "1"))
    shown = list(values if page is None else page)
    table = RatingTable(
        _cells(shown, 1 if page is None else (page.number - 1) * PAGE + 1, day or date.today()),
        exclude=() if is_fide(code) else ("published",),
        empty_text=_("Nobody matches.") if form.has_changed() else _("Nobody has a rating on this list yet."),
    )
    context = list_context(code) | {
        "form": form,
        "day": day,
        "expected": is_fide(code) and any(row.kind == Kind.EVENT or row.rating != row.published for row in shown),
        "page": page,
    }
    return table_page(request, template, context, table, f"ratings {code} {day or date.today()}")


@site_page
def records(request: HttpRequest) -> HttpResponse:
    code = chosen_list(request) or queries.first_list_in_use()
    peaks = [
        {"name": named(peak.player), "rating": peak.rating, "day": date_format(peak.day, gettext("M Y"))}
        for peak in queries.highest_ratings(code)
    ]
    gains = [
        {"name": named(row.player), "event": named_event(row.event, 30), "change": change_figure(row.change)}
        for row in queries.biggest_gains(code)
    ]
    events = [
        {"event": named_event(e), "year": e.start.year, "players": e.players, "mean": e.mean, "category": e.category}
        for e in queries.strongest_events(code)
    ]
    tables = {"peaks": PeakTable(peaks), "gains": GainTable(gains), "events": EventTable(events)}
    return render(request, "ratings/records.html", list_context(code) | tables)


def _page(rows: Any, number: str) -> Any:
    """The lazy paginator does not count the rows, which would mean reading the whole list."""
    if not (number.isdecimal() and len(number) < 7):
        raise Http404
    try:
        return LazyPaginator(rows, PAGE).page(number)
    except InvalidPage:
        raise Http404 from None


def _cells(rows: list[Any], first_rank: int, day: date) -> list[dict[str, Any]]:
    @cache
    def activity(last_played: date) -> Cell:
        tag = f'<span class="tag">{escape(gettext("inactive"))}</span> ' * (last_played < day - queries.ACTIVE_FOR)
        return Cell(last_played.isoformat(), tag + date_format(last_played, gettext("M Y")))

    profile = reverse("player", args=[0]).replace("0", "{}")
    return [
        {
            "rank": rank,
            "name": Named(row.player__name, profile.format(row.player), row.player__title),
            "federation": row.player__federation,
            "club": row.player__club,
            "rating": row.rating,
            "gain": row.gain or None,
            "published": row.published or None,
            "games": row.total_games,
            "peak": row.peak or None,
            "last_played": row.last_played and activity(row.last_played),
        }
        for rank, row in enumerate(rows, first_rank)
    ]
