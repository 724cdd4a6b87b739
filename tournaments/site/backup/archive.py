"""The files that hold backups, and the scratch files from which they are made."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.conf import settings

MEMBER = "arpad.sqlite3"
UNFINISHED = ".unfinished-"


def backup_path(occasion: str) -> Path:
    settings.BACKUP_DIR.mkdir(exist_ok=True)
    return settings.BACKUP_DIR / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-before-{occasion}.arpad"


def is_backup(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return archive.namelist() == [MEMBER]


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
    """A path in the data folder, since the system's temporary folder may be too small for a database."""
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
