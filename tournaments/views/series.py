"""A series: its public table, and the organiser's form."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from players.shared.access import UserRequest, organiser_page
from players.shared.languages import localised
from players.shared.public import site_page
from players.shared.tables import Cell, LeanTable, Markup, Name, Named, Number, Text, table_page
from tournaments.actions.series import delete_series, save_series
from tournaments.forms.groups import GroupForm, group_query
from tournaments.forms.series import SeriesForm
from tournaments.models import Tournament
from tournaments.models.reading import read_only
from tournaments.models.revisions import per_revision
from tournaments.models.series import Series
from tournaments.models.standings import published_ranking
from tournaments.models.tournament import with_progress
from tournaments.rules.crosstable import POINT, Player, points_text
from tournaments.rules.groups import EVERYBODY
from tournaments.rules.series import SeriesStanding, series_points, series_table
from tournaments.views.standings.overall import USUAL_GROUPS


@site_page
def series_page(request: HttpRequest, slug: str) -> HttpResponse:
    form = GroupForm(request.GET)
    group = form.group() if form.is_valid() else EVERYBODY
    with read_only():
        series = get_object_or_404(Series, slug=slug)
        tournaments = with_progress(series.counting())
        results = [_results(tournament, tuple(series.by_place)) for tournament in tournaments]
        counted = [(tournament, published_ranking(tournament).round) for tournament in tournaments]
    # Ages and ratings are those with which each player joined the series, so nobody changes group on the way.
    joined = {person: player for each in reversed(results) for person, (player, _points) in each.items()}
    latest = {person: player for each in results for person, (player, _points) in each.items()}
    year = tournaments[0].start_date.year if tournaments else 0
    standings = series_table([{person: got[1] for person, got in each.items()} for each in results], series.best)
    shown = [each for each in standings if group.includes(joined[each.who], year)]
    offered = [g for g in USUAL_GROUPS if 0 < sum(g.includes(player, year) for player in joined.values()) < len(joined)]
    context = {
        "series": series,
        "tournaments": counted,
        "form": form,
        "group_name": "" if group == EVERYBODY else group.name,
        "groups": [(each.name, group_query(each), each == group) for each in (EVERYBODY, *offered)],
    }
    table = _table(shown, latest, tournaments)
    return table_page(request, "tournaments/series/table.html", context, table, series.slug)


@organiser_page
def edit_series(request: UserRequest, slug: str = "") -> HttpResponse:
    series = get_object_or_404(Series, slug=slug) if slug else Series(owner=request.user)
    if not series.may_be_changed_by(request.user):
        raise PermissionDenied
    if slug and "delete" in request.POST:
        delete_series(series)
        return redirect("my-tournaments")
    form = SeriesForm(series, request.POST if request.method == "POST" else None)
    if form.is_valid():
        save_series(series, **form.cleaned_data)
        return redirect(series)
    return render(request, "tournaments/series/edit.html", {"series": series, "form": form})


@per_revision
def _results(tournament: Tournament, by_place: tuple[int, ...]) -> dict[int, tuple[Player, Fraction]]:
    """By the player's id in the registry."""
    ranking, people = published_ranking(tournament), dict(tournament.entries.values_list("id", "player"))
    players = ranking.table.players
    return {people[players[n].id]: (players[n], points) for n, points in series_points(ranking, by_place).items()}


def _table(shown: list[SeriesStanding[int]], players: dict[int, Player], tournaments: list[Tournament]) -> LeanTable:
    rows: list[dict[str, Any]] = []
    ranks: dict[int, int] = {}
    for place, each in enumerate(shown, 1):
        player = players[each.who]
        row = {
            "rank": ranks.setdefault(each.rank, place),
            "name": Named(player.name, reverse("player", args=[each.who]), player.title),
            "club": player.club or None,
            "total": _points(each.total),
        }
        rows.append(row | {f"result{n}": _points(got, n in each.counted) for n, got in each.results.items()})
    columns = [
        ("rank", Number(_("Rk"), title=_("Rank"), css="tight")),
        ("name", Name(_("Name"))),
        ("club", Text(_("Club"), css="wide quiet")),
        ("total", Markup(_("Total"), css="n strong")),
        *((f"result{n}", Markup(str(n + 1), title=str(each), css="n")) for n, each in enumerate(tournaments)),
    ]
    return LeanTable(rows, extra_columns=columns, attrs={"id": "standings"})


def _points(points: Fraction, counts: bool = True) -> Cell:
    tenths, rounded = points * POINT, round(Decimal(points.numerator) / points.denominator, 2)
    text = points_text(int(tenths)) if tenths.denominator == 1 else localised(str(rounded))
    return Cell(rounded, text if counts else f'<span class="quiet">({text})</span>')
