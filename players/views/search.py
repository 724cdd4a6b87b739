"""The list of players: the public ones for everyone, and for an organiser also their own who are not public."""

from datetime import date

from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from players.models import PERSON_FIELDS, Player
from players.models.player import PlayerQuerySet
from players.rules.minors import public_birth_year
from players.shared.access import UserRequest, organiser_page
from players.shared.public import site_page
from players.shared.tables import LeanTable, Name, Named, Number, Text, table_page
from players.shared.widgets import is_ticked

PER_PAGE = 50


class PlayerTable(LeanTable):
    player = Name(_("Name"))
    club = Text(_("Club"), css="player-club")
    federation = Text(_("Fed"), title=_("Federation"))
    born = Number(_("Born"))
    fide_id = Number(_("FIDE ID"), css="wide")


def matching(players: PlayerQuerySet, query: str) -> QuerySet[Player]:
    players = players.search(query) if query.strip() else players.filter(anonymised=False)
    return players.alphabetical()


@site_page
def players(request: HttpRequest) -> HttpResponse:
    return _list(request, Player.objects.public(), for_staff=False)


@organiser_page
@require_safe
def registry(request: UserRequest) -> HttpResponse:
    return _list(request, Player.objects.known_to(request.user), for_staff=True)


def _list(request: HttpRequest, among: PlayerQuerySet, *, for_staff: bool) -> HttpResponse:
    query = request.GET.get("q", "")[:100]
    found = matching(among, query)
    if is_ticked(request.GET, "namesakes"):
        shared = among.values("name_key").annotate(records=Count("pk")).filter(records__gt=1)
        found = found.filter(name_key__in=shared.values("name_key")).order_by("name_key", "pk")
    empty = _("No player matches. Try the first letters of the surname.") if query else _("No players yet.")
    table = PlayerTable(found.values("pk", *PERSON_FIELDS), empty_text=empty)
    if "format" not in request.GET:
        table.turn_to(request.GET.get("page"), PER_PAGE)
    start, end = reverse("player", args=[0]).rsplit("0", 1)
    today = date.today()
    for row in table.paginated_rows.data:
        row["player"] = Named(row["name"], f"{start}{row['pk']}{end}", row["title"])
        row["born"] = row["birth_year"] if for_staff else public_birth_year(row["birth_year"], today)
    context = {"query": query, "namesakes": is_ticked(request.GET, "namesakes"), "for_staff": for_staff}
    return table_page(request, "players/search.html", context, table, "players")
