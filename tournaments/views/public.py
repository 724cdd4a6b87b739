"""A tournament's public pages: made once for each revision and language, and the same for everyone."""

import gzip
import hashlib
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from players.shared.plain_sql import fetch
from players.shared.public import Sharing, drop_other_parameters, page_language, page_query
from tournaments.models import Tournament
from tournaments.models.reading import read_only, until_first_query
from tournaments.models.recent import RecentlyUsed
from tournaments.models.revisions import Revisions, kept_tournament, tournament_as_of
from tournaments.models.visibility import Visibility
from tournaments.views.audience import check_audience, marked
from tournaments.views.language import language_for

View = Callable[..., HttpResponse]

# The server's front puts a `Wanted` under this name in a request's environment, once it has found the tournament open
# to the public. No header can set it, since their names all begin with HTTP_.
WANTED = "arpad.wanted"
# Plain SQL, because building this query with the ORM costs more than all the rest of a poll.
REVISIONS = """
    SELECT slug, id, revision, urgent_revision FROM tournaments_tournament
    WHERE deleted_at IS NULL AND visibility <> %s AND slug IN ({})
"""
MEMORY = 32_000_000
OVERHEAD = 2_000  # bytes that a page's headers and bookkeeping take


class Wanted(NamedTuple):
    tournament_id: int
    oldest: int  # the oldest revision that the page may show


class Page(NamedTuple):
    revision: int
    status: int
    headers: dict[str, str]
    gzipped: bytes


_pages: RecentlyUsed[Page] = RecentlyUsed(MEMORY)
# Where a server runs views in several threads, those who want the same page wait for the first to make it.
_making = Lock()


def public_page(view: View) -> View:
    """Calls `view(request, tournament, ...)` for the address's slug.

    The answer is shared, so it may depend on the address, the language and the tournament alone: no user, session,
    cookie or host.
    """

    @wraps(view)
    @require_safe
    def shared(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        wanted = request.META.get(WANTED)
        if wanted is None:
            if not (revisions := public_revisions([slug]).get(slug)):
                return _for_staff_only(view, request, slug, arguments)
            if unchanged := answer_poll(request, str(revisions.latest)):
                return unchanged
            wanted = Wanted(revisions.tournament_id, revisions.latest)
        key = request.path, page_query(request), page_language(request)
        if not (page := _kept(key, wanted.oldest)):
            with _making:
                page = _kept(key, wanted.oldest) or _make(view, request, slug, wanted, arguments)
                _pages.put(key, page, len(page.gzipped) + sum(map(len, key)) + OVERHEAD)
        return _serve(request, page)

    shared.sharing = Sharing.TOURNAMENT  # type: ignore[attr-defined]
    return shared


def mostly_from_memory(view: View) -> View:
    """Goes under `public_page`, for a small view that a full hall asks for hundreds of times a second.

    It is first tried without the database, because a transaction on PostgreSQL costs more than such a view.
    """
    view.mostly_from_memory = True  # type: ignore[attr-defined]
    return view


def public_revisions(slugs: list[str]) -> dict[str, Revisions]:
    """Only for tournaments that anyone with the address may see. No other's page is ever kept."""
    rows = fetch(REVISIONS.format(", ".join(["%s"] * len(slugs))), [Visibility.STAFF.value, *slugs])
    return {slug: Revisions(*numbers) for slug, *numbers in rows}


def answer_poll(request: HttpRequest, revision: str) -> HttpResponse | None:
    """Says "no news" to an open page that already shows this revision."""
    if request.META.get("HTTP_ARPAD_REVISION") == revision:
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return None


def _for_staff_only(view: View, request: HttpRequest, slug: str, arguments: dict[str, Any]) -> HttpResponse:
    drop_other_parameters(request)
    with read_only(), translation.override(language_for(request)):
        tournament = get_object_or_404(Tournament.objects.visible(), slug=slug)
        check_audience(request, tournament)
        response = answer_poll(request, str(tournament.revision)) or view(request, tournament, **arguments)
    response["Arpad-Revision"] = tournament.revision
    return marked(response, tournament.visibility)


def _kept(key: tuple[str, ...], oldest: int) -> Page | None:
    page = _pages.get(key)
    return page if page and page.revision >= oldest else None


def _make(view: View, request: HttpRequest, slug: str, wanted: Wanted, arguments: dict[str, Any]) -> Page:
    drop_other_parameters(request)
    if hasattr(view, "mostly_from_memory") and (tournament := kept_tournament(*wanted)):
        with until_first_query():
            return _page(view, request, tournament, arguments)
    with read_only():
        # Asked again, because the tournament may have been closed to the public while this request waited.
        if not (revisions := public_revisions([slug]).get(slug)):
            raise Http404
        return _page(view, request, tournament_as_of(revisions, wanted.oldest), arguments)


def _page(view: View, request: HttpRequest, tournament: Tournament, arguments: dict[str, Any]) -> Page:
    with translation.override(language_for(request)):
        response = marked(view(request, tournament, **arguments), tournament.visibility)
    gzipped = gzip.compress(response.content, compresslevel=5, mtime=0)
    # Taken from the content and not the revision, so that a new version of Arpad is not answered with "not modified".
    response["ETag"] = f'W/"{hashlib.sha256(gzipped).hexdigest()[:32]}"'
    response["Arpad-Revision"] = tournament.revision
    response["Cache-Control"] = "no-cache"
    patch_vary_headers(response, ["Accept-Encoding"])
    del response["Content-Length"]
    return Page(tournament.revision, response.status_code, dict(response.headers), gzipped)


def _serve(request: HttpRequest, page: Page) -> HttpResponse:
    if page.status == 200 and request.META.get("HTTP_IF_NONE_MATCH") == page.headers["ETag"]:
        return HttpResponse(status=304, headers=page.headers)
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(page.gzipped, status=page.status, headers={**page.headers, "Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(page.gzipped), status=page.status, headers=page.headers)
