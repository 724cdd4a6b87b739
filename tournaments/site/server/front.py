"""The front: one event loop that holds every connection, answers from memory what it can, and chooses a lane."""

import asyncio
import io
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from functools import lru_cache, partial
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils import translation

from players.shared.public import Sharing, page_language
from tournaments.models.recent import RecentlyUsed
from tournaments.site.server.answers import Answer, TurnedAway
from tournaments.site.server.bodies import Bodies, Receive
from tournaments.site.server.freshness import SiteFreshness, TournamentFreshness
from tournaments.site.server.kept_pages import NO_NEWS, KeptPage, KeptPages, PageKey, unless_seen
from tournaments.site.server.lanes import Environ, Lane
from tournaments.site.server.lookups import Lookup, data_version, signed_in
from tournaments.site.server.turns import Turns
from tournaments.views.public import WANTED, Wanted, public_revisions

Send = Callable[[dict[str, Any]], Awaitable[None]]

READING = ("GET", "HEAD")
LONGEST_GIVING_WAY = 1.0  # seconds; a long job of the staff's must not keep everyone else from signing in
SESSION_MEMORY = 60.0  # seconds for which a session that was signed in keeps its lane without a query


class Lanes(NamedTuple):
    staff: Lane  # everything from someone who is signed in, but a tournament's public pages
    forms: Lane  # what visitors send; apart from their pages, so that none is slowed while it holds a lock
    pages: Lane  # what visitors read


class Front:
    """An ASGI application."""

    def __init__(self, lanes: Lanes, when_stopped: Callable[[], None]) -> None:
        self._lanes, self._when_stopped = lanes, when_stopped
        self._bodies, self._page_turns, self._pages = Bodies(), Turns(), KeptPages()
        # A form may wait for the staff's saves, so in the forms lane each kind of request has a queue of its own.
        self._form_turns: defaultdict[Hashable, Turns] = defaultdict(Turns)
        self._signed_in, self._revisions = Lookup(signed_in), Lookup(public_revisions)
        self._data_version = Lookup(data_version)
        self._tournaments: defaultdict[str, TournamentFreshness] = defaultdict(TournamentFreshness)
        self._site = SiteFreshness()
        self._saves = Saves()
        self._staff_until: RecentlyUsed[float] = RecentlyUsed(1_000)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        environ = _environ(scope)
        request = WSGIRequest({**environ, "CONTENT_TYPE": "", "wsgi.input": io.BytesIO()})
        try:
            view = _view_at(request.path_info)
            answer = await self._from_memory(request, view) or await self._from_lane(request, view, environ, receive)
        except TurnedAway as refusal:
            with translation.override(page_language(request) or settings.LANGUAGE_CODE):
                answer = refusal.answer()
        await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
        await send({"type": "http.response.body", "body": answer.body})

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        for lane in self._lanes:
            await lane.connect()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._when_stopped()
        await send({"type": "lifespan.shutdown.complete"})

    async def _from_memory(self, request: WSGIRequest, view: ResolverMatch | None) -> Answer | None:
        """None if the answer is not one that everybody gets."""
        if request.method not in READING:
            return None
        if view is None:
            return await self._static_file(request)
        sharing = getattr(view.func, "sharing", None)
        if sharing is Sharing.TOURNAMENT:
            return await self._tournament_page(request, view)
        if sharing is Sharing.SITE and not await self._is_staff(request):
            return await self._site_page(request, view)
        return None

    async def _static_file(self, request: WSGIRequest) -> Answer | None:
        if settings.DEBUG or not request.path.startswith(settings.STATIC_URL):
            return None
        key = PageKey.of(request)._replace(query="", language="")

        async def make() -> KeptPage:
            async with self._form_turns["static files"].take():
                return KeptPage(0, await self._lanes.forms.ask(key.environ()))

        return unless_seen(await self._pages.get(key, 0, make), request)

    async def _tournament_page(self, request: WSGIRequest, view: ResolverMatch) -> Answer | None:
        slug, asked_at = view.kwargs["slug"], time.monotonic()
        seen = request.META.get("HTTP_ARPAD_REVISION", "")
        if not (revisions := await self._revisions.get(slug, poll=bool(seen))):
            return None
        freshness, key = self._tournaments[slug], PageKey.of(request)
        freshness.note(revisions, asked_at)
        # Whoever has just entered a result expects to see it.
        oldest = revisions.latest if settings.SESSION_COOKIE_NAME in request.COOKIES else freshness.oldest

        async def make() -> KeptPage:
            async with self._page_turns.take(_kind(view, key.query)):
                wanted = Wanted(revisions.tournament_id, max(oldest, freshness.oldest))
                return KeptPage(wanted.oldest, await self._lanes.pages.ask({**key.environ(), WANTED: wanted}))

        # Another worker may have given this browser a newer page than ours, which it should keep.
        if seen.isdecimal() and len(seen) < 20 and oldest <= int(seen) <= revisions.latest:
            return NO_NEWS
        return unless_seen(await self._pages.get(key, oldest, make), request)

    async def _site_page(self, request: WSGIRequest, view: ResolverMatch) -> Answer | None:
        if not (version := await self._data_version.get(poll="HTTP_ARPAD_REVISION" in request.META)):
            return None
        self._site.note(version, time.monotonic())
        key = PageKey.of(request)

        async def make() -> KeptPage:
            async with self._page_turns.take(_kind(view, key.query)):
                return KeptPage(self._site.oldest, await self._lanes.pages.ask(key.environ()))

        return unless_seen(await self._pages.get(key, self._site.oldest, make), request)

    async def _from_lane(
        self, request: WSGIRequest, view: ResolverMatch | None, environ: Environ, receive: Receive
    ) -> Answer:
        staff = await self._is_staff(request)
        ask = self._for_staff if staff else partial(self._for_visitor, view)
        if "CONTENT_LENGTH" not in environ and "HTTP_TRANSFER_ENCODING" not in environ:
            return await ask(environ, None)
        async with self._bodies.whole(receive, int(environ.get("CONTENT_LENGTH", 0)), staff=staff) as body:
            environ["CONTENT_LENGTH"] = str(body.tell())
            body.seek(0)
            return await ask(environ, body)

    async def _for_staff(self, environ: Environ, body: IO[bytes] | None) -> Answer:
        if environ["REQUEST_METHOD"] in READING:
            return await self._lanes.staff.ask(environ, body)
        async with self._saves.one_more():
            return await self._lanes.staff.ask(environ, body)

    async def _for_visitor(self, view: ResolverMatch | None, environ: Environ, body: IO[bytes] | None) -> Answer:
        reading = environ["REQUEST_METHOD"] in READING
        if reading and not (view and view.url_name == "health"):
            async with self._page_turns.take(_kind(view, environ["QUERY_STRING"])):
                return await self._lanes.pages.ask(environ, body)
        async with self._form_turns[view and view.route, reading].take():
            if not reading:
                await self._saves.give_way()
            return await self._lanes.forms.ask(environ, body)

    async def _is_staff(self, request: WSGIRequest) -> bool:
        """This only chooses the lane. What the sender may do is for the view to say."""
        session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if not session:
            return False
        if time.monotonic() < (self._staff_until.get(session) or 0):
            return True
        if staff := bool(await self._signed_in.get(session)):
            self._staff_until.put(session, time.monotonic() + SESSION_MEMORY, 1)
        return staff


class Saves:
    """SQLite has one lock for all writers and no queue for it, so visitors' forms let the staff's go first."""

    def __init__(self) -> None:
        self._count, self._none = 0, asyncio.Event()

    @asynccontextmanager
    async def one_more(self) -> AsyncIterator[None]:
        self._count += 1
        self._none.clear()
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self._none.set()

    async def give_way(self) -> None:
        if self._count:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._none.wait(), LONGEST_GIVING_WAY)


@lru_cache(maxsize=256)
def _view_at(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


def _kind(view: ResolverMatch | None, query: str) -> Hashable:
    """A view's plain page is one kind of request, and its searches, filters and downloads are another."""
    return view and view.route, bool(query)


def _environ(scope: dict[str, Any]) -> Environ:
    """The request as WSGI describes it (PEP 3333), without its body."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:  # X_Forwarded_For must not pass for X-Forwarded-For.
            continue
        name, value = raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
        if name in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[name] = value
        elif (name := f"HTTP_{name}") in environ:
            environ[name] += ("; " if name == "HTTP_COOKIE" else ",") + value
        else:
            environ[name] = value
    return environ
