"""The public tables as plain pages in a ZIP, for a club's own web site."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from players.shared.tables import LeanTable
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking
from tournaments.views.hall.pairing_tables import by_board
from tournaments.views.language import in_site_language
from tournaments.views.standings.crosstable import crosstable_table
from tournaments.views.standings.overall import standings_table
from tournaments.views.standings.prizes import prizes_table
from tournaments.views.standings.ranked import ranking_context
from tournaments.views.teams.matches import by_match
from tournaments.views.teams.players import boards_table, rosters_table

# Users' text is escaped by now, so this can only match the tables' own links, which lead to this server.
LINK = re.compile(r'<a href="/[^"]*"([^>]*)>(.*?)</a>')


@in_site_language
def static_site(tournament: Tournament) -> bytes:
    rounds = range(1, published_crosstable(tournament).rounds_paired + 1)
    pages, out = list(_pages(tournament, rounds)), io.BytesIO()
    more = [(name, own["heading"]) for name, _table, own in pages if name in ("teams", "boards", "prizes")]
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, table, own in pages:
            html = mark_safe(LINK.sub(r"<span\1>\2</span>", render_to_string("pieces/table.html", {"table": table})))
            context = {**own, "tournament": tournament, "page": name, "paired": rounds, "more": more, "html": html}
            archive.writestr(f"{name}.html", render_to_string("tournaments/files/static_page.html", context))
        archive.writestr("arpad.css", Path(finders.find("arpad.css") or "").read_bytes())
    return out.getvalue()


def _pages(tournament: Tournament, rounds: range) -> Iterator[tuple[str, LeanTable, dict[str, Any]]]:
    ranking, table = published_ranking(tournament), published_crosstable(tournament)
    context = ranking_context(tournament, ranking)
    yield "index", standings_table(tournament, ranking), context
    yield "crosstable", crosstable_table(tournament, ranking), context | {"heading": _("Crosstable")}
    if table.teams:
        yield "teams", rosters_table(tournament, ranking.round), {"heading": _("Teams and players")}
        yield "boards", boards_table(tournament, ranking.round), {"heading": _("Best by board")}
    if tournament.prize_categories.exists():
        yield "prizes", prizes_table(tournament), {"heading": _("Prizes")}
    for number in rounds:
        boards = (by_match if table.teams else by_board)(tournament, table, number, exclude=["why"])
        yield f"round-{number}", boards, {"heading": _("Round %d") % number, "number": number}
