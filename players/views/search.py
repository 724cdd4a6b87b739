"""The public list of players."""

from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from players.models import PERSON_FIELDS, Player
from players.shared.public import site_page
from players.shared.tables import LeanTable, Name, Named, Number, Text, table_page
from players.shared.widgets import is_ticked

PER_PAGE = 50


class PlayerTable(LeanTable):
    name = Name(_("Name"))
    club = Text(_("Club"), css="player-club")
    federation = Text(_("Fed"), title=_("Federation"))
    birth_year = Number(_("Born"))
    fide_id = Number(_("FIDE ID"), css="wide")


def listed_players(query: str = "") -> QuerySet[Player]:
    players = Player.objects.search(query) if query.strip() else Player.objects.filter(anonymised=False)
    return players.order_by("name", "pk")


@site_page
def players(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:100]
    found = listed_players(query)
    if is_ticked(request.GET, "namesakes"):
        shared = Player.objects.values("name_key").annotate(records=Count("pk")).filter(records__gt=1)
        found = found.filter(name_key__in=shared.values("name_key")).order_by("name_key", "pk")
    records = found.values("pk", *PERSON_FIELDS)
    page: Page = Paginator(records, PER_PAGE).get_page(request.GET.get("page"))  # type: ignore[type-arg]
    start, end = reverse("player", args=[0]).rsplit("0", 1)
    rows = [
        {**row, "name": Named(row["name"], f"{start}{row['pk']}{end}", row["title"])}
        for row in (records if "format" in request.GET else page)
    ]
    empty = _("No player matches. Try the first letters of the surname.") if query else _("No players yet.")
    context = {"query": query, "page": page, "namesakes": is_ticked(request.GET, "namesakes")}
    return table_page(request, "players/search.html", context, PlayerTable(rows, empty_text=empty), "players")
