"""Getting a database ready for use, and saying what is wrong when it cannot be used."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from players.shared.refusals import Refused
from tournaments.site.snapshots import take_automatic_backup

MIGRATION_LOCK = 0x41727061  # Any number that no other program on the database locks.


class NewerData(Refused):
    """The database has been through a migration that this version does not know."""


def prepare_database(alias: str = DEFAULT_DB_ALIAS) -> None:
    """Create the tables or bring them up to this version, after a backup. Data from a newer version is refused."""
    with _one_process_at_a_time(alias):
        executor = MigrationExecutor(connections[alias])
        applied = executor.loader.applied_migrations
        if applied.keys() - executor.loader.disk_migrations.keys():
            raise NewerData(_("This data was written by a newer version of Arpad. Upgrade Arpad to open it."))
        targets = executor.loader.graph.leaf_nodes()
        if not applied:
            _create_tables(executor)
        elif executor.migration_plan(targets):
            if alias == DEFAULT_DB_ALIAS:
                take_automatic_backup("upgrade")
            executor.migrate(targets)


def _create_tables(executor: MigrationExecutor) -> None:
    """From the models, in a tenth of the time that replaying every migration takes. No migration adds rows."""
    with executor.connection.schema_editor() as editor:
        if executor.recorder.applied_migrations():  # another process was quicker
            return
        if not executor.recorder.has_table():
            editor.create_model(executor.recorder.Migration)
        for model in apps.get_models():
            editor.create_model(model)
        for app, name in executor.loader.disk_migrations:
            executor.recorder.record_applied(app, name)


@contextmanager
def _one_process_at_a_time(alias: str) -> Iterator[None]:
    """Servers that share a PostgreSQL database may all start at once."""
    if connections[alias].vendor != "postgresql":
        yield
        return
    with connections[alias].cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def describe_trouble(error: BaseException) -> str | None:
    """What to tell the user if the error is the storage's fault, or None if it is ours."""
    cause = error.__cause__ or error
    sqlite = _sqlite_code(error)
    postgres = getattr(cause, "sqlstate", None) or ""
    if sqlite == sqlite3.SQLITE_FULL or postgres == "53100" or getattr(error, "errno", None) == errno.ENOSPC:
        return _("The server's disk is full. Free some space, then try again.")
    if sqlite in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) or postgres in ("55P03", "40001", "40P01"):
        return _("The database is locked by another program or a long job. Try again in a moment.")
    if sqlite in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
        return _("The database cannot be written. Check that the data folder's disk is connected and has space.")
    if is_damage(error):
        return _("The database is damaged. Stop the server and run `arpad restore` with the latest backup.")
    # PostgreSQL gives no state when it was never reached, class 08 for a lost connection and 57P when it shuts down.
    if isinstance(error, OperationalError) and hasattr(cause, "sqlstate") and postgres[:2] in ("", "08", "57"):
        return _("The database server cannot be reached. Check that it is running and that DATABASE_URL is right.")
    return None


def is_damage(error: BaseException) -> bool:
    return _sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _sqlite_code(error: BaseException) -> int:
    """SQLite's extended result codes keep the primary code in their low byte."""
    return int(getattr(error.__cause__ or error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def trouble_as_refusal() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, Refused) or (trouble := describe_trouble(error)) is None:
            raise
        raise Refused(f"{trouble} ({error})") from error
