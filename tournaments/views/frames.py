"""While results come in, a page's table or text changes and the frame around it does not. So that is rendered once."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from players.shared.tables import LeanTable, table_page
from tournaments.models import Tournament
from tournaments.models.revisions import carried_over, last_other_change

REVISION = 'data-revision="{}"'
# No user's text can look like these, since it is escaped.
GAPS = {name: mark_safe(f"<{name}-gap>") for name in ("title", "path", "content", "insert")}


class Frame(NamedTuple):
    """A page without its table's rows, or without its content."""

    revision: int
    above: str
    below: str

    def around(self, middle: str, tournament: Tournament) -> HttpResponse:
        above = self.above.replace(REVISION.format(self.revision), REVISION.format(tournament.revision))
        return HttpResponse("".join((above, middle, self.below)))


def framed_table_page(
    request: HttpRequest,
    tournament: Tournament,
    template: str,
    context: Callable[[], dict[str, Any]],
    table: LeanTable,
    name: str,
    variant: Hashable = None,
    insert: str = "",
) -> HttpResponse:
    """As `table_page`, for a public page on which a single result changes only the table and two more things.

    `variant` has few values, each with a frame of its own. `insert` is HTML that the template puts above the table.
    """
    if request.GET or not table.data:  # Filters are too many to keep a frame for each.
        return table_page(request, template, context() | {"insert": insert}, table, name)
    frames: dict[Hashable, Frame]
    frames = carried_over(tournament, ("frames", request.path, get_language()), last_other_change(tournament), dict)
    if (key := (*table.columns.names(), variant)) not in frames:
        page = render_to_string(template, context() | {"table": table, "insert": GAPS["insert"]}, request)
        above, _rows, below = page.partition(table.body)
        frames[key] = Frame(tournament.revision, above, below)
    frame = frames[key]
    return frame._replace(above=frame.above.replace(GAPS["insert"], insert)).around(table.body, tournament)


def framed_page(request: HttpRequest, tournament: Tournament, title: str, content: str, **tabs: bool) -> HttpResponse:
    """For hundreds of public pages that differ only in title and content, such as one for each board."""

    def render_frame() -> Frame:
        page = render_to_string("tournaments/frame.html", {"tournament": tournament, **GAPS, **tabs}, request)
        return Frame(tournament.revision, *page.split(GAPS["content"]))

    key = "frame", tuple(tabs.items()), get_language()
    frame = carried_over(tournament, key, last_other_change(tournament), render_frame)
    above = frame.above.replace(GAPS["title"], escape(title)).replace(GAPS["path"], escape(request.get_full_path()))
    return frame._replace(above=above).around(content, tournament)
