"""Writing many rows at once, from plain tuples.

`bulk_create` needs a model instance for each row and `bulk_update` builds a CASE for each value, which takes ten to a
hundred times as long. Columns are named as in the database ("entry_id"), and values must be what its driver takes.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Rows = Iterable[Sequence[Any]]

SQLITE_PARAMETERS = 999  # the fewest that any build of SQLite allows in a statement
# Every driver takes the values of these fields as Python holds them.
PLAIN_FIELDS = ("IntegerField", "AutoField", "CharField", "TextField", "SlugField", "BooleanField", "ForeignKey")


def create_all(objects: Sequence[Model]) -> None:
    """Saves new objects of one model and gives them their ids, in a third of the time of `bulk_create`."""
    if not objects:
        return
    meta, database = objects[0]._meta, connections[DEFAULT_DB_ALIAS]
    columns, plain, special = _inserting(type(objects[0]))
    marks = f"({', '.join(['%s'] * len(columns))})"
    size = 32_000 // len(columns)  # Every SQLite that has RETURNING allows this many parameters.
    with database.cursor() as cursor:
        for start in range(0, len(objects), size):
            batch = objects[start : start + size]
            values: list[Any] = []
            for row in batch:
                values += plain(row)
                values += [field.get_db_prep_save(field.pre_save(row, True), database) for field in special]
            rows = ", ".join([marks] * len(batch))
            cursor.execute(f'INSERT INTO "{meta.db_table}" ({", ".join(columns)}) VALUES {rows} RETURNING id', values)
            # The ids rise in the order of the rows, but SQLite may return them in any order.
            for row, (pk,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


@cache
def _inserting(model: type[Model]) -> tuple[list[str], Callable[[Model], Any], list[Any]]:
    """The columns, a getter for the values of the plain ones, which come first, and the fields of the others."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    plain = [field for field in fields if field.get_internal_type().endswith(PLAIN_FIELDS)]
    special = [field for field in fields if field not in plain]
    return [f'"{field.column}"' for field in plain + special], attrgetter(*(field.attname for field in plain)), special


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
