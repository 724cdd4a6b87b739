"""The pages that the front answers from memory."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Self

from django.http import HttpRequest

from players.shared.public import page_language, page_query
from tournaments.models.recent import RecentlyUsed
from tournaments.site.server.answers import Answer
from tournaments.site.server.lanes import Environ

MEMORY = 48_000_000
OVERHEAD = 2_000  # bytes that a page's headers and bookkeeping take


class PageKey(NamedTuple):
    """A kept page is made from its key alone. No cookie reaches its view, so it holds only what anyone may see."""

    scheme: str
    host: str
    path: str
    query: str
    language: str
    encoding: str

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        meta = request.META
        host = meta.get("HTTP_HOST") or f"{meta['SERVER_NAME']}:{meta['SERVER_PORT']}"
        encoding = "gzip" if "gzip" in meta.get("HTTP_ACCEPT_ENCODING", "") else ""
        return cls(request.scheme or "", host, request.path, page_query(request), page_language(request), encoding)

    def environ(self) -> Environ:
        return {
            "REQUEST_METHOD": "GET",
            "REMOTE_ADDR": "",
            "wsgi.url_scheme": self.scheme,
            "HTTP_HOST": self.host,
            "PATH_INFO": self.path.encode().decode("latin-1"),
            "QUERY_STRING": self.query,
            "HTTP_ACCEPT_LANGUAGE": self.language,
            "HTTP_ACCEPT_ENCODING": self.encoding,
        }


class KeptPage(NamedTuple):
    stamp: int
    answer: Answer


class KeptPages:
    def __init__(self) -> None:
        self._pages: RecentlyUsed[KeptPage] = RecentlyUsed(MEMORY)
        self._being_made: dict[PageKey, asyncio.Task[KeptPage]] = {}

    async def get(self, key: PageKey, oldest: int, make: Callable[[], Awaitable[KeptPage]]) -> Answer:
        """A page whose stamp is at least `oldest`. However many ask for it, it is made once."""
        page = self._pages.get(key)
        while page is None or page.stamp < oldest:
            if key not in self._being_made:
                self._being_made[key] = asyncio.create_task(self._make(key, make))
            page = await asyncio.shield(self._being_made[key])
        return page.answer

    async def _make(self, key: PageKey, make: Callable[[], Awaitable[KeptPage]]) -> KeptPage:
        try:
            page = await make()
        finally:
            del self._being_made[key]
        # A cookie that was meant for one browser must not be handed to all.
        page.answer.headers[:] = [header for header in page.answer.headers if header[0] != b"set-cookie"]
        if page.answer.status < 500:
            self._pages.put(key, page, len(page.answer.body) + sum(map(len, key)) + OVERHEAD)
        return page


def unless_seen(answer: Answer, request: HttpRequest) -> Answer:
    """Spares a browser the page that it already has."""
    if answer.status != 200:
        return answer
    if (seen := request.META.get("HTTP_ARPAD_REVISION")) and seen == answer.header(b"arpad-revision"):
        return NO_NEWS
    if (tag := request.META.get("HTTP_IF_NONE_MATCH")) and tag == answer.header(b"etag"):
        return Answer(304, [header for header in answer.headers if not header[0].startswith(b"content-")])
    return answer


NO_NEWS = Answer(204, [(b"cache-control", b"no-store")])
