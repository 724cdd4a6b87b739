"""The list of tournaments."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from players.rules.names import searcher
from players.shared.public import site_page
from players.shared.tables import LeanTable, Name, Named, Number, Text, table_page
from tournaments.models import Tournament
from tournaments.models.series import Series
from tournaments.models.tournament import with_progress


class TournamentTable(LeanTable):
    tournament = Name(_("Tournament"), css="strong")
    start = Text(_("First day"), css="wide n")
    place = Text(_("Place"), css="wide")
    system = Text(_("System"), css="wide")
    players = Number(_("Players"), css="wide")
    mean = Number(_("Mean"), title=_("Mean rating"))
    category = Number(_("Cat."), title=_("Category"))
    status = Text(_("Status"), css="n")


@site_page
def home(request: HttpRequest) -> HttpResponse:
    tournaments = Tournament.objects.listed().order_by("-end_date", "-id")
    query = request.GET.get("q", "").replace("\0", "")[:100]
    if query.strip():
        # SQLite cannot ignore accents, so the names are searched here.
        finds, names = searcher(query), tournaments.values_list("pk", "name", "section", "place")
        tournaments = tournaments.filter(pk__in=[pk for pk, *texts in names if finds(" ".join(texts))])
    page = Paginator(tournaments, 40).get_page(request.GET.get("page"))
    shown = with_progress(tournaments if "format" in request.GET else page.object_list)
    table = TournamentTable([_row(tournament) for tournament in shown])
    context = {"page": page, "query": query, "series": Series.objects.all()}
    return table_page(request, "tournaments/home.html", context, table, "tournaments")


def _row(tournament: Tournament) -> dict[str, Any]:
    strength = tournament.progress.strength
    return {
        "tournament": Named(str(tournament), tournament.get_absolute_url()),
        "start": date_format(tournament.start_date, "j M Y"),
        "place": tournament.place,
        "system": tournament.get_system_display(),
        "players": tournament.progress.players,
        "mean": strength.mean,
        "category": strength.category,
        "status": render_to_string("tournaments/status.html", {"tournament": tournament}).strip(),
    }
