"""Work that is done once per revision of a tournament."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from tournaments.models.shared_cache import SharedCache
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


def per_revision(compute: Callable[Concatenate[Tournament, P], T]) -> Callable[Concatenate[Tournament, P], T]:
    """Remembers a function of a tournament until its revision rises. For pages only: an action is mid-change."""
    cache: SharedCache[T] = SharedCache(capacity=16)

    @wraps(compute)
    def remembered(tournament: Tournament, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (tournament.pk, args, tuple(kwargs.items()))
        return cache.derived(key, tournament.revision, lambda: compute(tournament, *args, **kwargs))

    return remembered
