"""Writing many rows at once, from plain tuples.

`bulk_create` needs a model instance for each row and `bulk_update` builds a CASE for each value, which takes ten to a
hundred times as long. Columns are named as in the database ("entry_id"), and values must be what its driver takes.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby, islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Rows = Iterable[Sequence[Any]]

SQLITE_PARAMETERS = 999  # the fewest that any build of SQLite allows in a statement


def insert_rows(model: type[Model], columns: Sequence[str], rows: Rows, using: str = DEFAULT_DB_ALIAS) -> None:
    """A field that is not among the columns gets its default, the same one in every row."""
    database = connections[using]
    defaults = {
        field.column: field.get_db_prep_save(field.get_default(), database)
        for field in model._meta.concrete_fields
        if field.column not in columns and not field.primary_key and (field.has_default() or not field.null)
    }
    names = [f'"{column}"' for column in (*columns, *defaults)]
    target = f'"{model._meta.db_table}" ({", ".join(names)})'
    rest = tuple(defaults.values())
    remaining = ((*row, *rest) for row in rows) if rest else iter(rows)
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in remaining:
                    copy.write_row(row)
            return
        marks = f"({', '.join(['%s'] * len(names))})"
        size = SQLITE_PARAMETERS // len(names)
        batches = iter(lambda: list(islice(remaining, size)), [])
        for count, alike in groupby(batches, len):
            statement = f"INSERT INTO {target} VALUES {', '.join([marks] * count)}"
            cursor.executemany(statement, [list(chain.from_iterable(batch)) for batch in alike])


def update_rows(model: type[Model], columns: Sequence[str], rows: Rows) -> None:
    """Each row holds the columns' new values, and then its id."""
    assignments = ", ".join(f'"{column}" = %s' for column in columns)
    _for_each(f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE id = %s', list(rows))


def delete_rows(model: type[Model], ids: Iterable[int]) -> None:
    """For rows that no other row refers to: nothing cascades."""
    _for_each(f'DELETE FROM "{model._meta.db_table}" WHERE id = %s', [(pk,) for pk in ids])


def _for_each(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(statement, rows)
