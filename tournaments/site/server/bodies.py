"""A request's body is read whole before any view sees it. Until then it holds no thread."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from tournaments.site.database import describe_trouble
from tournaments.site.middleware import LARGEST_VISITOR_REQUEST, SIGN_IN_FIRST
from tournaments.site.server.answers import TurnedAway
from tournaments.site.server.turns import BUSY

Receive = Callable[[], Awaitable[dict[str, Any]]]

LONGEST_SILENCE = 20.0  # seconds
SLOWEST_UPLOAD = 5_000  # bytes in a second, on average
# Once visitors' bodies fill their share of the memory, only those of an ordinary form's size are taken.
VISITORS_MEMORY = 32 * 2**20
ORDINARY_FORM = 8_000

INCOMPLETE = _("Not saved. Only a part of the form arrived. Check your connection and send it again.")


class Bodies:
    def __init__(self) -> None:
        self._visitors_bytes = 0

    @asynccontextmanager
    async def whole(self, receive: Receive, announced: int, *, staff: bool) -> AsyncIterator[IO[bytes]]:
        """Gives the body in a file, positioned at its end. `announced` is its Content-Length, or 0."""
        if not staff and announced > LARGEST_VISITOR_REQUEST:
            raise TurnedAway(413, SIGN_IN_FIRST)
        counted = 0
        with SpooledTemporaryFile(LARGEST_VISITOR_REQUEST, dir=str(settings.DATA_DIR)) as body:
            try:
                async for part in _parts(receive):
                    if not staff:
                        counted += len(part)
                        self._visitors_bytes += len(part)
                        self._check_room(counted)
                    _write(body, part)
                if body.tell() < announced:
                    raise TurnedAway(400, INCOMPLETE)
                yield body
            finally:
                self._visitors_bytes -= counted

    def _check_room(self, size: int) -> None:
        if size > LARGEST_VISITOR_REQUEST:
            raise TurnedAway(413, SIGN_IN_FIRST)
        if size > ORDINARY_FORM and self._visitors_bytes > VISITORS_MEMORY:
            raise TurnedAway(503, BUSY)


async def _parts(receive: Receive) -> AsyncIterator[bytes]:
    clock = asyncio.get_running_loop().time
    deadline, more = clock() + LONGEST_SILENCE, True
    while more:
        try:
            async with asyncio.timeout_at(deadline):
                event = await receive()
        except TimeoutError:
            raise TurnedAway(408, INCOMPLETE) from None
        if event["type"] == "http.disconnect":
            raise TurnedAway(400, INCOMPLETE)
        part, more = event.get("body", b""), event.get("more_body", False)
        # Each part earns time in proportion to its size, so a trickle of single bytes runs out of time too.
        deadline = min(deadline + len(part) / SLOWEST_UPLOAD, clock() + LONGEST_SILENCE)
        yield part


def _write(body: IO[bytes], part: bytes) -> None:
    try:
        body.write(part)
    except OSError as error:
        if trouble := describe_trouble(error):
            raise TurnedAway(503, trouble) from error
        raise
