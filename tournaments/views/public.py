"""Public pages: computed once per revision, served compressed, and the same for everyone."""

import gzip
import hashlib
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple

from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tournaments.models import Tournament
from tournaments.models.reading import read_only
from tournaments.models.recent import RecentlyUsed
from tournaments.models.revisions import revision_of
from tournaments.models.visibility import Visibility
from tournaments.views.audience import check_audience, marked

# Plain SQL, because building this query with the ORM costs more than all the rest of a poll.
REVISION = "SELECT revision, visibility FROM tournaments_tournament WHERE slug = %s AND deleted_at IS NULL"


class Page(NamedTuple):
    status: int
    headers: dict[str, str]
    gzipped: bytes


_pages: RecentlyUsed[tuple[int, Page]] = RecentlyUsed(64_000_000)
# Pages are made one at a time: threads that take turns at Python's global lock all finish later.
_rendering = Lock()


def public_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Calls `view(request, tournament, ...)` for the address's slug.

    The answer is shared, so it may depend on the address and the tournament alone: no user, session, cookie or host.
    """

    @wraps(view)
    @require_safe
    def shared(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        revision, visibility = _revision(slug)
        if visibility == Visibility.STAFF:
            # Such a page is never stored, so the cache holds nothing that needs a permission.
            with read_only():
                tournament = revision_of(get_object_or_404(Tournament.objects.visible(), slug=slug)).tournament
                check_audience(request, tournament)
                page = answer_poll(request, str(revision)) or view(request, tournament, **arguments)
            return marked(page, visibility)
        if unchanged := answer_poll(request, str(revision)):
            return unchanged

        key = (request.path, request.META.get("QUERY_STRING", ""))
        if not (kept := _pages.get(key)) or kept[0] < revision:
            with _rendering, read_only():
                if not (kept := _pages.get(key)) or kept[0] < revision:
                    for_anyone = Tournament.objects.visible().exclude(visibility=Visibility.STAFF)
                    tournament = revision_of(get_object_or_404(for_anyone, slug=slug)).tournament
                    page = marked(view(request, tournament, **arguments), tournament.visibility)
                    kept = tournament.revision, _packed(page)
                    _pages.put(key, kept, len(kept[1].gzipped) + len(key[1]) + 4_000)
        return _serve(request, kept[1])

    return shared


def answer_poll(request: HttpRequest, revision: str) -> HttpResponse | None:
    """Says "no news" to an open page that already shows this revision."""
    if request.META.get("HTTP_ARPAD_REVISION") == revision:
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return None


def _revision(slug: str) -> tuple[int, str]:
    with connection.cursor() as cursor:
        cursor.execute(REVISION, [slug])
        row: tuple[int, str] | None = cursor.fetchone()
    if row is None:
        raise Http404
    return row


def _packed(response: HttpResponse) -> Page:
    # Taken from the content and not the revision, so that a new version of Arpad is not answered with "not modified".
    etag = f'W/"{hashlib.sha256(response.content).hexdigest()[:32]}"'
    headers = {**response.headers, "ETag": etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    headers.pop("Content-Length", None)
    return Page(response.status_code, headers, gzip.compress(response.content, compresslevel=5))


def _serve(request: HttpRequest, page: Page) -> HttpResponse:
    if page.status == 200 and request.META.get("HTTP_IF_NONE_MATCH") == page.headers["ETag"]:
        return HttpResponse(status=304, headers=page.headers)
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(page.gzipped, status=page.status, headers={**page.headers, "Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(page.gzipped), status=page.status, headers=page.headers)
