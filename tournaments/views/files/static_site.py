"""The public pages as plain files in a ZIP, for a club's own web site."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking
from tournaments.views.hall.bracket import bracket_parts
from tournaments.views.hall.pairing_tables import by_board
from tournaments.views.language import in_site_language
from tournaments.views.standings.crosstable import crosstable_table
from tournaments.views.standings.overall import standings_table
from tournaments.views.standings.prizes import prizes_table
from tournaments.views.standings.ranked import ranking_context
from tournaments.views.teams.matches import by_match
from tournaments.views.teams.players import boards_table, rosters_table
from tournaments.views.teams.team import team_context

# Users' text is escaped by now, so this can only match the pages' own links, which lead to this server.
LINK = re.compile(r'<a href="(/[^"#]*)(#[^"]*)?"([^>]*)>(.*?)</a>')
IN_THE_FOOTER = ("teams", "boards", "prizes")


class Page(NamedTuple):
    name: str  # of its file
    context: dict[str, Any]
    body: str = "pieces/table.html"
    address: str = ""  # on this server, where other pages link to it


@in_site_language
def static_site(tournament: Tournament) -> bytes:
    rounds = range(1, published_crosstable(tournament).rounds_paired + 1)
    pages, out = list(_pages(tournament, rounds)), io.BytesIO()
    files = {page.address: f"{page.name}.html" for page in pages}
    shared = {
        "tournament": tournament,
        "paired": rounds,
        "has_bracket": any(page.name == "bracket" for page in pages),
        "more": [(page.name, page.context["heading"]) for page in pages if page.name in IN_THE_FOOTER],
    }

    def relink(link: re.Match[str]) -> str:
        address, anchor, attributes, text = link.groups("")
        if address in files:
            return f'<a href="{files[address]}{anchor}"{attributes}>{text}</a>'
        return f"<span{attributes}>{text}</span>"

    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for page in pages:
            context = page.context | shared | {"page": page.name}
            context["html"] = mark_safe(LINK.sub(relink, render_to_string(page.body, context)))
            archive.writestr(f"{page.name}.html", render_to_string("tournaments/files/static_page.html", context))
        archive.writestr("arpad.css", Path(finders.find("arpad.css") or "").read_bytes())
    return out.getvalue()


def _pages(tournament: Tournament, rounds: range) -> Iterator[Page]:
    ranking, table = published_ranking(tournament), published_crosstable(tournament)
    context = ranking_context(tournament, ranking)
    yield Page("index", context | {"table": standings_table(tournament, ranking)})
    yield Page("crosstable", context | {"table": crosstable_table(tournament, ranking), "heading": _("Crosstable")})
    if parts := bracket_parts(tournament):
        yield Page("bracket", {"parts": parts, "heading": _("Bracket")}, "tournaments/hall/bracket_parts.html")
    if table.teams:
        yield Page("teams", {"table": rosters_table(tournament, ranking.round), "heading": _("Teams and players")})
        yield Page("boards", {"table": boards_table(tournament, ranking.round), "heading": _("Best by board")})
        for team in table.teams.by_number.values():
            own = team_context(tournament, team) | {"heading": team.name}
            address = reverse("team", args=[tournament.slug, team.id])
            yield Page(f"team-{team.id}", own, "tournaments/teams/team_card.html", address)
    if tournament.prize_categories.exists():
        yield Page("prizes", {"table": prizes_table(tournament), "heading": _("Prizes")})
    for number in rounds:
        boards = (by_match if table.teams else by_board)(tournament, table, number, exclude=["why"])
        own = {"table": boards, "heading": _("Round %d") % number, "number": number}
        yield Page(f"round-{number}", own, address=reverse("round", args=[tournament.slug, number]))
