"""While results come in, a page's table changes and the rest of the page does not. So the rest is rendered once."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language

from players.shared.tables import LeanTable, table_page
from tournaments.models import Tournament
from tournaments.models.revisions import carried_over, last_other_change

REVISION = 'data-revision="{}"'


class Frame(NamedTuple):
    """A page without its table's rows."""

    revision: int
    above: str
    below: str


def framed_table_page(
    request: HttpRequest,
    tournament: Tournament,
    template: str,
    context: Callable[[], dict[str, Any]],
    table: LeanTable,
    name: str,
    also_shown: object = None,
) -> HttpResponse:
    """As `table_page`, for a public page on which a single result changes only the table and `also_shown`."""
    if request.GET or not table.data:  # Filters are too many to keep a frame for each.
        return table_page(request, template, context(), table, name)

    def render_frame() -> Frame:
        above, _rows, below = render_to_string(template, context() | {"table": table}, request).partition(table.body)
        return Frame(tournament.revision, above, below)

    source = last_other_change(tournament), table.columns.names(), also_shown
    frame = carried_over(tournament, ("frame", request.path, get_language()), source, render_frame)
    above = frame.above.replace(REVISION.format(frame.revision), REVISION.format(tournament.revision))
    return HttpResponse("".join((above, table.body, frame.below)))
