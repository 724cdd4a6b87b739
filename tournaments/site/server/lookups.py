"""What the front must know of the database. All the requests that wait at one moment share one query."""

import asyncio
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.utils import timezone

T = TypeVar("T")
Read = Callable[[list[str]], Mapping[str, T]]

# Each of these changes whenever another connection has committed; on PostgreSQL, to any database of that server.
DATA_VERSION = {"sqlite": "PRAGMA data_version", "postgresql": "SELECT pg_current_snapshot()::text"}

GATHERING = 0.02  # seconds

_thread = ThreadPoolExecutor(1)


class Lookup(Generic[T]):
    """Answers from a query that began after the question, so it knows what any process has committed by then."""

    def __init__(self, read: Read[T]) -> None:
        self._read = read
        self._waiting: list[tuple[str, asyncio.Future[T | None]]] = []
        self._task: asyncio.Task[None] | None = None
        self._polled = False

    async def get(self, key: str = "", *, poll: bool = False) -> T | None:
        """None if there is no such key, or if the database is in trouble, which a lane will then put into words."""
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, answer))
        self._polled |= poll
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._answer_all())
        return await answer

    async def _answer_all(self) -> None:
        while self._waiting:
            batch, polled = self._waiting, self._polled
            self._waiting, self._polled = [], False
            found: Mapping[str, T] = {}
            try:
                found = await asyncio.wrap_future(_thread.submit(self._query, list(dict(batch))))
            finally:
                for key, answer in batch:
                    if not answer.done():
                        answer.set_result(found.get(key))
            if polled and len(batch) > 1:
                # Polls that overlap mean a full hall. Letting its requests gather spares nine queries in ten.
                await asyncio.sleep(GATHERING)

    def _query(self, keys: list[str]) -> Mapping[str, T]:
        for _attempt in range(2):  # The first fails if the database server has been restarted.
            try:
                return self._read(keys)
            except Error:
                connection.close()
        return {}


def signed_in(session_keys: list[str]) -> dict[str, bool]:
    # A malformed key could make the query fail for everyone in it.
    keys = [key for key in session_keys if re.fullmatch("[a-z0-9]{32}", key)]
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    return {session.pk: SESSION_KEY in session.get_decoded() for session in sessions}


def data_version(keys: list[str]) -> dict[str, object]:
    with connection.cursor() as cursor:
        cursor.execute(DATA_VERSION[connection.vendor])
        # SQLite counts afresh on each connection.
        return dict.fromkeys(keys, (connection.connection, cursor.fetchone()))
