"""Queries written by hand, for what runs on every request or every result.

The ORM takes about ten times as long to build a small query as the database takes to answer it. Use it everywhere else.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


def fetch(query: str, values: Sequence[Any]) -> list[Any]:
    """All the rows of a statement that returns some."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def find(model: type[M], clauses: str, values: Sequence[Any]) -> M | None:
    """The object that `SELECT ... FROM its_table` finds with these clauses, which join and filter."""
    found = find_joined((model,), clauses, values)
    return cast(M, found[0]) if found else None


def find_joined(models: tuple[type[Model], ...], clauses: str, values: Sequence[Any]) -> list[Any]:
    """An object of each model from the first row, or none. The clauses join the others' tables to the first one's."""
    database = connections[DEFAULT_DB_ALIAS]
    select, converters = _reading(models, database.vendor)
    row: list[Any] = []
    with database.cursor() as cursor, suppress(OverflowError):  # No row has an id that is too large for SQLite.
        cursor.execute(f"{select} {clauses} LIMIT 1", values)
        row += cursor.fetchone() or ()
    if not row:
        return []
    for index, convert, column in converters:
        row[index] = convert(row[index], column, database)
    objects = []
    for model in models:
        names = _names(model)
        objects.append(_stored(model, zip(names, row, strict=False)))
        del row[: len(names)]
    return objects


def reload(stale: Model) -> None:
    """As `refresh_from_db`."""
    model = type(stale)
    if not (fresh := find(model, "WHERE id = %s", [stale.pk])):
        raise model.DoesNotExist  # type: ignore[attr-defined]
    vars(stale).update(vars(fresh))  # This replaces `_state` too, and with it the related objects that were read.
    vars(stale).pop("_prefetched_objects_cache", None)


def save_fields(changed: Model, names: Sequence[str]) -> None:
    """As `save` with `update_fields`."""
    database, meta = connections[DEFAULT_DB_ALIAS], changed._meta
    fields = [cast("Field[Any, Any]", meta.get_field(name)) for name in names]
    assignments = ", ".join([f'"{field.column}" = %s' for field in fields])
    values = [field.get_db_prep_save(field.pre_save(changed, False), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(f'UPDATE "{meta.db_table}" SET {assignments} WHERE id = %s', [*values, changed.pk])


def _stored(model: type[M], values: Iterable[tuple[str, Any]]) -> M:
    """Made as `pickle` would make it. `Model.__init__` takes longer than the query."""
    made = model.__new__(model)
    vars(made).update(values, _state=ModelState())
    made._state.adding, made._state.db = False, DEFAULT_DB_ALIAS
    return made


class _Converter(NamedTuple):
    """Turns what the driver gives into a field's value, such as text into JSON."""

    index_in_row: int
    convert: Callable[..., Any]
    column: Any


@cache
def _reading(models: tuple[type[Model], ...], _vendor: str) -> tuple[str, list[_Converter]]:
    database = connections[DEFAULT_DB_ALIAS]
    columns = [field.get_col(model._meta.db_table) for model in models for field in model._meta.concrete_fields]
    names = ", ".join(f'"{column.alias}"."{column.target.column}"' for column in columns)
    converters = [
        _Converter(index, convert, column)
        for index, column in enumerate(columns)
        for convert in (*database.ops.get_db_converters(column), *column.get_db_converters(database))
    ]
    return f'SELECT {names} FROM "{models[0]._meta.db_table}"', converters


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]
