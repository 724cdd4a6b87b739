"""Copies of the SQLite database, taken while the site runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection

# Who is signed in, and who failed to, is nothing to keep or to hand on.
PASSING_TABLES = ("django_session", "axes_")
# FIDE's list is many times larger than all the rest, and can be loaded again.
RELOADABLE_TABLES = ("ratings_fide",)


def take_automatic_backup(occasion: str) -> None:
    """On SQLite, copy what has been committed so far into the backups folder, and prune the occasion's older copies."""
    if connection.vendor != "sqlite" or not settings.AUTOMATIC_BACKUPS:
        return
    with new_file(backup_path(occasion)) as path:
        copy_sqlite(path, leave_empty=PASSING_TABLES + RELOADABLE_TABLES)
    for old in sorted(settings.BACKUP_DIR.glob(f"*-before-{occasion}.arpad"))[: -settings.AUTOMATIC_BACKUPS]:
        old.unlink(missing_ok=True)


def backup_path(occasion: str) -> Path:
    settings.BACKUP_DIR.mkdir(exist_ok=True)
    return settings.BACKUP_DIR / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-before-{occasion}.arpad"


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A private file to write, which takes the place of `path` only when it is complete."""
    with TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as folder:
        unfinished = Path(folder) / path.name
        unfinished.touch(mode=0o600)
        yield unfinished
        unfinished.replace(path)


def copy_sqlite(target: Path, leave_empty: tuple[str, ...]) -> None:
    """Copy one moment of the database, without holding up its writers. `leave_empty` holds starts of table names."""
    with closing(sqlite3.connect(target, isolation_level=None)) as copy:
        copy.execute("ATTACH ? AS site", [str(connection.settings_dict["NAME"])])
        copy.execute("BEGIN")
        schema = copy.execute(
            "SELECT type, name, sql FROM site.sqlite_master WHERE name NOT GLOB 'sqlite_*'"
        ).fetchall()
        for _kind, _name, definition in schema:
            copy.execute(definition)
        for kind, name, _definition in schema:
            if kind == "table" and not name.startswith(leave_empty):
                copy.execute(f'INSERT INTO main."{name}" SELECT * FROM site."{name}"')
        copy.execute("DELETE FROM main.sqlite_sequence")
        copy.execute("INSERT INTO main.sqlite_sequence SELECT * FROM site.sqlite_sequence")
        copy.execute("COMMIT")
