"""Backing up and restoring the whole site, while it runs, on either database."""

import shutil
import sqlite3
import zlib
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, is_zipfile

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Max

from players.shared.refusals import BadFile, Refused
from tournaments.models import Tournament
from tournaments.models.reading import read_only
from tournaments.models.revisions import raise_revisions
from tournaments.site.database import NewerData, is_damage, prepare_database
from tournaments.site.snapshots import MEMBER, archived_into, backup_path, copy_sqlite, new_file, scratch_database
from tournaments.site.transfer import opened, replace_rows, site_models


def write_backup(file: IO[bytes]) -> None:
    site = connections[DEFAULT_DB_ALIAS]
    with archived_into(file) as path:
        if site.vendor == "sqlite":
            copy_sqlite(path)
            return
        with opened(path) as copy:
            prepare_database(copy.alias)
            with read_only(), transaction.atomic(copy.alias):
                replace_rows(site, copy)


def save_backup(path: Path) -> None:
    if not path.parent.is_dir():
        raise Refused(f"There is no folder {path.parent}.")
    if path.is_dir():
        raise Refused(f"{path} is a folder. Name a file, such as {path / 'site.arpad'}.")
    if path.exists() and path.stat().st_size and not _is_backup(path):
        raise Refused(f"{path} exists and is not a backup, so it was left alone. Choose another name.")
    with new_file(path) as file:
        write_backup(file)


def restore_backup(path: Path) -> Path:
    """Replace the site's data in one transaction. Returns where the data that it replaced is kept."""
    with scratch_database() as unpacked:
        _unpack(path, unpacked)
        with opened(unpacked) as backup:
            _check(backup, path)
            return _replace_site(backup)


def _is_backup(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return archive.namelist() == [MEMBER]


def _unpack(path: Path, target: Path) -> None:
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive, archive.open(MEMBER) as packed, target.open("wb") as unpacked:
                if archive.getinfo(MEMBER).file_size > shutil.disk_usage(target.parent).free:
                    raise Refused(f"The data folder's disk has no room to unpack {path}. Nothing was changed.")
                shutil.copyfileobj(packed, unpacked)
        # RuntimeError covers an encrypted member and an unknown compression method.
        except (BadZipFile, KeyError, EOFError, RuntimeError, ValueError, zlib.error) as error:
            raise _unusable(path) from error


def _check(backup: BaseDatabaseWrapper, path: Path) -> None:
    try:
        with backup.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            if cursor.fetchall() != [("ok",)] or Tournament._meta.db_table not in backup.introspection.table_names():
                raise _unusable(path)
        prepare_database(backup.alias)
        backup.check_constraints()
        for model in site_models():
            model._base_manager.using(backup.alias).first()  # Fails if a table or a column is missing.
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise _unusable(path) from error


def _unusable(path: Path) -> BadFile:
    return BadFile(f"{path} is not an Arpad backup, or it is damaged or cut short. Nothing was changed.")


def _replace_site(backup: BaseDatabaseWrapper) -> Path:
    site = connections[DEFAULT_DB_ALIAS]
    try:
        prepare_database()
        return _swap_rows(backup, site)
    except (NewerData, DatabaseError, sqlite3.DatabaseError) as error:
        if site.vendor != "sqlite" or not (isinstance(error, NewerData) or is_damage(error)):
            raise
    kept = _move_aside(site)
    prepare_database()
    _swap_rows(backup, site).unlink()
    return kept


def _swap_rows(backup: BaseDatabaseWrapper, site: BaseDatabaseWrapper) -> Path:
    """Writers wait from before the old data is kept, so no result can fall between the two."""
    kept = backup_path("restore")
    with transaction.atomic():
        if site.vendor == "postgresql":
            tables = ", ".join(f'"{model._meta.db_table}"' for model in site_models())
            with site.cursor() as cursor:
                cursor.execute(f"LOCK {tables} IN EXCLUSIVE MODE")
        save_backup(kept)
        newest = Tournament.objects.aggregate(newest=Max("revision", default=0))["newest"]
        replace_rows(backup, site)
        # The clock alone will not do: it may have been set back, or the replaced data came from a faster one.
        Tournament.objects.filter(revision__lt=newest).update(revision=newest)
        raise_revisions(Tournament.objects.all())
    return kept


def _move_aside(site: BaseDatabaseWrapper) -> Path:
    """Keep, as they are, the files of an SQLite database that this version cannot read."""
    site.close()
    name = Path(site.settings_dict["NAME"])
    folder = backup_path("restore").with_suffix("")
    folder.mkdir()
    for file in name.parent.glob(f"{name.name}*"):
        file.rename(folder / file.name)
    return folder
