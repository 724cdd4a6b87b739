"""A transaction for reading."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import ProgrammingError, connection

# Django's atomic() takes SQLite's write lock, and on PostgreSQL it lets each query see a different moment.
BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
_reading = ContextVar("reading", default=False)


@contextmanager
def read_only() -> Iterator[None]:
    """Every query inside sees the same moment, and no writer waits for it. Writing is an error."""
    if connection.in_atomic_block or _reading.get():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        token, written = _reading.set(True), _rows_written()
        try:
            yield
        finally:
            _reading.reset(token)
            cursor.execute("ROLLBACK")
        if _rows_written() != written:
            raise ProgrammingError("Rows were written in a read-only transaction, and are not saved.")


def _rows_written() -> int:
    """SQLite has no read-only transaction, but it counts the rows written. PostgreSQL refuses the write itself."""
    return int(connection.connection.total_changes) if connection.vendor == "sqlite" else 0
