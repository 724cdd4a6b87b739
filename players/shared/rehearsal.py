"""Keeps a large import from holding SQLite's one write lock while Python works.

The import is first made on a private copy, and its statements are noted. Under the lock they are only sent again. If
every query gets the same answer as on the copy, the import would have done just the same here. If not, it is made anew.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial, wraps
from inspect import signature
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import IntegrityError, connection, transaction

P = ParamSpec("P")
T = TypeVar("T")

LARGE = 300  # lines; fewer hold the lock for less than a tenth of a second, which does not repay the copy
SPARE_IDS = 10_000  # left free in each table, for the rows that others add during the rehearsal

_WRITTEN_TABLE = re.compile(r'\s*(?:INSERT[A-Z ]* INTO|UPDATE|DELETE FROM) "?(\w+)')


class _Statement(NamedTuple):
    sql: str
    values: Any
    many: bool = False
    answer: list[Any] | None = None  # of a query


class _Overtaken(Exception):
    """Someone has changed what the rehearsal read."""


def rehearsed(lines: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """For an action that opens its own transaction and may be called twice. `lines` names the list that it imports."""

    def decorate(action: Callable[P, T]) -> Callable[P, T]:
        @wraps(action)
        def importing(*args: P.args, **kwargs: P.kwargs) -> T:
            large = len(signature(action).bind(*args, **kwargs).arguments[lines]) >= LARGE
            if large and connection.vendor == "sqlite" and not connection.in_atomic_block:
                return _rehearse(partial(action, *args, **kwargs))
            return action(*args, **kwargs)

        return importing

    return decorate


def _rehearse(change: Callable[[], T]) -> T:
    with _on_a_copy() as statements:
        outcome = change()
        afterwards = list(connection.run_on_commit)
    try:
        _repeat(statements)
    except (_Overtaken, IntegrityError):
        return change()
    for _savepoints, call, robust in afterwards:
        transaction.on_commit(call, robust=robust)
    return outcome


@contextmanager
def _on_a_copy() -> Iterator[list[_Statement]]:
    """SQLite looks for a table in the copy first and then in the site, so only those that are written get copied."""
    statements: list[_Statement] = []

    def note(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
        answer, values = None, list(values) if many else values
        with connection.wrap_database_errors:
            if written := _WRITTEN_TABLE.match(sql):
                statements.extend(_copy_table(written[1]))
            elif "SELECT" in sql:
                answer = context["cursor"].cursor.execute(sql, values).fetchall()
        result = execute(sql, values, many, context)
        statements.append(_Statement(sql, values, many, answer))
        return result

    # A database without a name is a temporary file, which even a crash does not leave behind.
    # A statement that was prepared before its table was copied would go on reading the site's, so none is kept.
    described = connection.get_connection_params() | {"database": "", "cached_statements": 0, "isolation_level": None}
    site = connection.connection
    with closing(connection.get_new_connection(described)) as copy:
        copy.execute("PRAGMA foreign_keys = OFF")
        connection.connection = copy
        try:
            with transaction.atomic(), connection.execute_wrapper(note):
                # Only now, because beginning a transaction locks every database that is attached.
                copy.execute("ATTACH ? AS site", [str(connection.settings_dict["NAME"])])
                yield statements
                transaction.set_rollback(True)
        finally:
            connection.connection = site


def _copy_table(table: str) -> list[_Statement]:
    """Returns the statements that make the site give new rows the same ids as the copy will."""
    copy = connection.connection
    if copy.execute("SELECT 1 FROM main.sqlite_master WHERE name = ?", [table]).fetchone():
        return []
    schema = "SELECT sql FROM site.sqlite_master WHERE tbl_name = ? AND sql NOT NULL ORDER BY type = 'index'"
    definitions = [sql for (sql,) in copy.execute(schema, [table])]
    for definition in definitions:
        copy.execute(definition)
    copy.execute(f'INSERT INTO main."{table}" SELECT * FROM site."{table}"')
    if "AUTOINCREMENT" not in definitions[0]:
        return []
    [(last_id,)] = copy.execute("SELECT TOTAL(seq) FROM site.sqlite_sequence WHERE name = ?", [table])
    start = [table, int(last_id) + SPARE_IDS]
    setting = [
        _Statement("DELETE FROM sqlite_sequence WHERE name = %s", [table]),
        _Statement("INSERT INTO sqlite_sequence VALUES (%s, %s)", start),
    ]
    for statement in setting:
        connection.create_cursor().execute(statement.sql, statement.values)
    return [_Statement("SELECT 1 FROM sqlite_sequence WHERE name = %s AND seq > %s", start, answer=[]), *setting]


def _repeat(statements: list[_Statement]) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        for sql, values, many, answer in statements:
            (cursor.executemany if many else cursor.execute)(sql, values)
            rows = cursor.fetchall()
            if answer is not None and rows != answer:
                raise _Overtaken
