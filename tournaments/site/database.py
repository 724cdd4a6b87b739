"""Getting a database ready for use, and saying what is wrong when it cannot be used."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.site.backup.saving import keep_backup

MIGRATION_LOCK = 0x41727061  # Any number that no other program on the database locks.


class NewerData(Refused):
    """The database has been through a migration that this version does not know."""


def prepare_database(alias: str = DEFAULT_DB_ALIAS) -> None:
    """Create the tables or bring them up to this version, after a backup. Data from a newer version is refused."""
    with _one_process_at_a_time(alias):
        executor = MigrationExecutor(connections[alias])
        _refuse_newer(executor.loader)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            back_up_before_migrating(alias)
            _migrate(alias)


def back_up_before_migrating(alias: str) -> None:
    """A new database has nothing to lose, and any other alias is a backup's scratch copy."""
    if alias == DEFAULT_DB_ALIAS and MigrationRecorder(connections[alias]).applied_migrations():
        keep_backup("upgrade")


def _refuse_newer(loader: MigrationLoader) -> None:
    """The version of django-axes depends on the installation, not on Arpad's, and its tables hold nothing of ours."""
    if any(app != "axes" for app, _name in loader.applied_migrations.keys() - loader.disk_migrations.keys()):
        raise NewerData(_("This data was written by a newer version of Arpad. Upgrade Arpad to open it."))


def _migrate(alias: str) -> None:
    """In one transaction, so that an upgrade that fails or is interrupted leaves the database as it was."""
    connection = connections[alias]

    def settle(step: str, *_details: object) -> None:
        # PostgreSQL will not alter a table whose changed rows still wait for their foreign keys to be checked.
        if step == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    # SQLite alters tables only with its foreign keys switched off, which cannot be done inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic(alias):
        # The plan is made anew, since another process may have migrated while this one waited for SQLite's lock.
        executor = MigrationExecutor(connection, settle)
        executor.migrate(executor.loader.graph.leaf_nodes())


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
        raise Refused(Message("%(trouble)s (%(error)s)", trouble=trouble, error=str(error))) from error
