"""Copying the site's rows from one database to another, of either kind."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, Model

from players.shared.bulk import PLAIN_FIELDS, insert_rows

# A restore leaves alone the tables whose names begin like this: who is signed in or locked out, and FIDE's list, which
# is many times larger than all the rest and can be loaded again.
LOCAL_TABLES = ("django_session", "axes_", "ratings_fide")
# An unused invitation would let the reader of a backup into the site.
TABLES_LEFT_EMPTY = (*LOCAL_TABLES, "tournaments_invitation")
BATCH = 5000


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A scratch SQLite file as one more of Django's databases, in this thread."""
    described = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    database = DatabaseWrapper(connections.configure_settings({"default": described})["default"], alias=str(path))
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def site_models(registry: Apps = apps) -> list[type[Model]]:
    models = registry.get_models(include_auto_created=True)
    return [model for model in models if not model._meta.db_table.startswith(LOCAL_TABLES)]


def copy_sqlite(site: BaseDatabaseWrapper, target: Path) -> None:
    """Copy one moment of the site's database, without holding up its writers."""
    with closing(sqlite3.connect(target, isolation_level=None)) as copy:
        copy.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        copy.execute("ATTACH ? AS site", [str(site.settings_dict["NAME"])])
        copy.execute("BEGIN")
        schema = copy.execute("SELECT type, name, sql FROM site.sqlite_master WHERE name NOT GLOB 'sqlite_*'")
        tables = []
        for kind, name, definition in schema.fetchall():
            copy.execute(definition)
            if kind == "table" and not name.startswith(TABLES_LEFT_EMPTY):
                tables.append(name)
        for table in (*tables, "sqlite_sequence"):
            copy.execute(f'DELETE FROM main."{table}"')
            copy.execute(f'INSERT INTO main."{table}" SELECT * FROM site."{table}"')
        copy.execute("COMMIT")


def copy_postgresql(site: BaseDatabaseWrapper, target: Path) -> None:
    """Copy the tables as the site's migrations have left them: before an upgrade they differ from the models."""
    loader = MigrationLoader(site)
    applied = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
    registry = loader.graph.make_state(applied).apps
    with opened(target) as copy:
        with copy.schema_editor() as editor:
            for model in registry.get_models():
                if model._meta.can_migrate(copy):
                    editor.create_model(model)
        recorder = MigrationRecorder(copy)
        # A squashed migration counts as applied only if those that it replaces are recorded, and the graph lacks them.
        for app, name in MigrationRecorder(site).applied_migrations():
            recorder.record_applied(app, name)
        with transaction.atomic(copy.alias):
            replace_rows(site, copy, registry)


def replace_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper, registry: Apps = apps) -> None:
    """Call it inside a transaction on `target`: foreign keys are checked when that commits, so any order will do."""
    for model in site_models(registry):
        table = model._meta.db_table
        with target.cursor() as cursor:
            cursor.execute(f'DELETE FROM "{table}"')
        if not table.startswith(TABLES_LEFT_EMPTY):
            _copy_table(model, source, target)
        if isinstance(model._meta.pk, AutoField):
            # The ID of a merged or deleted row must never be given out again: old links still hold it.
            _set_last_id(target, table, max(_last_id(source, table), _last_id(target, table)))


def _copy_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    fields = model._meta.concrete_fields
    special = [(n, field) for n, field in enumerate(fields) if not field.get_internal_type().endswith(PLAIN_FIELDS)]
    rows = model._base_manager.using(source.alias).order_by().values_list(*(field.attname for field in fields))
    remaining = rows.iterator(BATCH)
    while batch := [list(row) for row in islice(remaining, BATCH)]:
        for row in batch:
            for n, field in special:
                row[n] = field.get_db_prep_save(row[n], target)
        insert_rows(model, [field.column or "" for field in fields], batch, using=target.alias)


def _last_id(database: BaseDatabaseWrapper, table: str) -> int:
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return int(cursor.fetchone()[0] or 0)


def _set_last_id(database: BaseDatabaseWrapper, table: str, last: int) -> None:
    if not last:
        return
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
