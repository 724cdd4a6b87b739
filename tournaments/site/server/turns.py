"""Whose turn it is, where visitors' requests go on one at a time."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress

from django.utils.translation import gettext_lazy as _

from tournaments.site.server.answers import TurnedAway

MOST_WAITING = 1_000  # requests of one kind
LONGEST_WAIT = 20.0  # seconds
MOST_SHARES = 4
BUSY = _("The server is busy. Try again in a moment.")


class Turns:
    """The kinds of request share the time, so a flood of one kind holds up no other.

    If they merely took turns, hundreds of small requests would each wait for a large page of every other kind.
    A kind has a share for each of its requests, up to MOST_SHARES.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._taken = clock, False
        self._waiting: defaultdict[Hashable, deque[asyncio.Future[None]]] = defaultdict(deque)
        self._used: defaultdict[Hashable, float] = defaultdict(float)  # seconds for each share
        self._least_used = 0.0  # by the kind that had the last turn, when that began

    @asynccontextmanager
    async def take(self, kind: Hashable = None) -> AsyncIterator[None]:
        # A kind cannot save up time while nobody asks for it.
        self._used[kind] = max(self._used[kind], self._least_used)
        if self._taken:
            await self._wait(self._waiting[kind])
        self._taken, self._least_used, began = True, self._used[kind], self._clock()
        try:
            yield
        finally:
            shares = min(1 + len(self._waiting[kind]), MOST_SHARES)
            self._used[kind] += (self._clock() - began) / shares
            self._pass_on()

    async def _wait(self, queue: deque[asyncio.Future[None]]) -> None:
        if len(queue) >= MOST_WAITING:
            raise TurnedAway(503, BUSY)
        turn = asyncio.get_running_loop().create_future()
        queue.append(turn)
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await turn
        except (TimeoutError, asyncio.CancelledError) as error:
            if not turn.cancelled():  # Its turn came at that very moment.
                self._pass_on()
            with suppress(ValueError):
                queue.remove(turn)
            if isinstance(error, TimeoutError):
                raise TurnedAway(503, BUSY) from None
            raise

    def _pass_on(self) -> None:
        while kinds := [kind for kind, queue in self._waiting.items() if queue]:
            turn = self._waiting[min(kinds, key=self._used.__getitem__)].popleft()
            if not turn.cancelled():
                turn.set_result(None)
                return
        self._taken = False
