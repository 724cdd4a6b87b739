"""Blocks that save nothing: one for reading, one for trying a change out, and one that sends no query at all."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import NoReturn

from django.db import ProgrammingError, connection, transaction

# Django's atomic() takes SQLite's write lock, and on PostgreSQL it lets each query see a different moment.
BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
_written_before: ContextVar[int | None] = ContextVar("written_before", default=None)  # None unless reading


@contextmanager
def read_only() -> Iterator[None]:
    """Every query inside sees the same moment, and no writer waits for it. Writing is an error."""
    if connection.in_atomic_block or _written_before.get() is not None:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        token = _written_before.set(_rows_written())
        try:
            yield
            if _rows_written() != _written_before.get():
                raise ProgrammingError("Rows were written in a read-only transaction, and are not saved.")
        finally:
            _written_before.reset(token)
            cursor.execute("ROLLBACK")


@contextmanager
def rolled_back() -> Iterator[None]:
    """Whatever is written inside is undone. A read-only transaction ends before it, and a new one begins after it."""
    with connection.cursor() as cursor:
        written_before, written_now = _written_before.get(), _rows_written()
        if written_before is not None:
            cursor.execute("ROLLBACK")
        try:
            with transaction.atomic():
                yield
                transaction.set_rollback(True)
        finally:
            if written_before is not None:
                cursor.execute(BEGIN[connection.vendor])
                _written_before.set(written_before + _rows_written() - written_now)


class _Queried(BaseException):
    """Not an Exception, since Django's templates would swallow that in a condition."""


@contextmanager
def until_first_query() -> Iterator[None]:
    """The block is left where it first needs the database, and that query is not sent."""

    def leave(*_query: object) -> NoReturn:
        raise _Queried

    with suppress(_Queried), connection.execute_wrapper(leave):
        yield


def _rows_written() -> int:
    """SQLite has no read-only transaction, but it counts the rows written. PostgreSQL refuses the write itself."""
    return int(connection.connection.total_changes) if connection.vendor == "sqlite" else 0
