"""Work that is done once per revision of a tournament."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from threading import Lock
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from tournaments.models.tournament import Tournament, revision_now

T = TypeVar("T")
P = ParamSpec("P")

# Django's atomic() takes SQLite's write lock, and on PostgreSQL it gives each query a snapshot of its own.
BEGIN_READING = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
_reading = ContextVar("reading", default=False)


def raise_revisions(tournaments: QuerySet[Tournament]) -> None:
    tournaments.update(revision=Greatest(F("revision") + 1, revision_now()))


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same moment, and no writer waits for it."""
    if connection.in_atomic_block or _reading.get():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_READING[connection.vendor])
        token = _reading.set(True)
        try:
            yield
        finally:
            _reading.reset(token)
            cursor.execute("ROLLBACK")


class _Slot:
    def __init__(self) -> None:
        self.lock = Lock()
        self.revision = -1
        self.value: Any = None
        self.weight = 0


class RevisionCache(Generic[T]):
    """Keeps the newest value under each key. It is computed once, however many threads ask at the same moment."""

    def __init__(self, capacity: int, weigh: Callable[[T], int] = lambda _value: 1) -> None:
        self._capacity, self._weigh = capacity, weigh
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._weight = 0
        self._lock = Lock()

    def get(self, key: Hashable, revision: int, compute: Callable[[], T]) -> T:
        with self._lock:
            slot = self._slots.get(key) or self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
        with slot.lock:
            if slot.revision != revision:
                try:
                    slot.value, slot.revision = compute(), revision
                finally:
                    self._account_for(key, slot)
            value: T = slot.value
        return value

    def _account_for(self, key: Hashable, slot: _Slot) -> None:
        with self._lock:
            if self._slots.get(key) is not slot:
                return
            if slot.value is None:
                self._weight -= self._slots.pop(key).weight
                return
            weight = self._weigh(slot.value)
            self._weight += weight - slot.weight
            slot.weight = weight
            while self._weight > self._capacity:
                self._weight -= self._slots.popitem(last=False)[1].weight


def per_revision(compute: Callable[Concatenate[Tournament, P], T]) -> Callable[Concatenate[Tournament, P], T]:
    """Remembers a function of a tournament until its revision rises. For pages only: an action is mid-change."""
    cache: RevisionCache[T] = RevisionCache(capacity=16)

    @wraps(compute)
    def remembered(tournament: Tournament, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (tournament.pk, args, tuple(kwargs.items()))
        return cache.get(key, tournament.revision, lambda: compute(tournament, *args, **kwargs))

    return remembered
