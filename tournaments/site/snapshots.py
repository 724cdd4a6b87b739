"""Backup files, and the automatic ones taken from SQLite while the site runs.

A backup is a ZIP archive that holds one SQLite database, whichever database the site uses. So an old backup is brought
up to date by the ordinary migrations, and the archive's checksum shows any damage.
"""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection

MEMBER = "arpad.sqlite3"
UNFINISHED = ".unfinished-"
# These are starts of table names. A restore leaves the tables as they are: who is signed in or locked out, and FIDE's
# list, which is many times larger than all the rest and can be loaded again.
LOCAL_TABLES = ("django_session", "axes_", "ratings_fide")
# An unused invitation would let the reader of a backup into the site.
TABLES_LEFT_EMPTY = (*LOCAL_TABLES, "tournaments_invitation")


def take_automatic_backup(occasion: str) -> None:
    """On SQLite, put what has been committed so far in the backups folder, and prune the occasion's older backups."""
    if connection.vendor != "sqlite" or not settings.AUTOMATIC_BACKUPS:
        return
    with new_file(backup_path(occasion)) as file, archived_into(file) as database:
        copy_sqlite(database)
    for old in sorted(settings.BACKUP_DIR.glob(f"*-before-{occasion}.arpad"))[: -settings.AUTOMATIC_BACKUPS]:
        with suppress(OSError):  # Windows keeps a file while it is being downloaded.
            old.unlink()


def backup_path(occasion: str) -> Path:
    settings.BACKUP_DIR.mkdir(exist_ok=True)
    return settings.BACKUP_DIR / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-before-{occasion}.arpad"


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """A private file to write, which takes the place of `path` only when all of it is on the disk."""
    with TemporaryDirectory(dir=path.parent, prefix=UNFINISHED) as folder:
        unfinished = Path(folder) / path.name
        unfinished.touch(mode=0o600)
        with unfinished.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)


@contextmanager
def scratch_database() -> Iterator[Path]:
    """It is in the data folder, as the system's temporary folder may be too small."""
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=UNFINISHED) as folder:
        yield Path(folder) / MEMBER


@contextmanager
def archived_into(file: IO[bytes]) -> Iterator[Path]:
    """A path at which to make a database, which then goes into `file` as a backup."""
    with scratch_database() as database:
        yield database
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(database, MEMBER)


def sweep_unfinished() -> None:
    """Remove what a crash left half written. Anything recent may belong to a command that is still running."""
    for folder in (*settings.DATA_DIR.glob(f"{UNFINISHED}*"), *settings.BACKUP_DIR.glob(f"{UNFINISHED}*")):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > 3600:
                shutil.rmtree(folder)


def copy_sqlite(target: Path) -> None:
    """Copy one moment of the site's database, without holding up its writers."""
    with closing(sqlite3.connect(target, isolation_level=None)) as copy:
        copy.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        copy.execute("ATTACH ? AS site", [str(connection.settings_dict["NAME"])])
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
