"""Replacing the site's data with a backup."""

import shutil
import sqlite3
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Max

from players.shared.messages import Message
from players.shared.refusals import BadFile, Refused
from tournaments.models import Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.site.backup.archive import MEMBER, backup_path, scratch_database
from tournaments.site.backup.saving import save_backup
from tournaments.site.backup.transfer import opened, replace_rows, site_models
from tournaments.site.database import NewerData, is_damage, prepare_database

LOCK_NOT_AVAILABLE = "55P03"


def restore_backup(path: Path) -> Path:
    """Replace the site's data in one transaction. Returns where the data that it replaced is kept."""
    with scratch_database() as unpacked:
        _unpack(path, unpacked)
        with opened(unpacked) as backup:
            _check(backup, path)
            return _replace_site(backup)


def _unpack(path: Path, target: Path) -> None:
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive, archive.open(MEMBER) as packed, target.open("wb") as unpacked:
                if archive.getinfo(MEMBER).file_size > shutil.disk_usage(target.parent).free:
                    raise Refused(
                        Message(
                            "The data folder's disk has no room to unpack %(file)s. Nothing was changed.",
                            file=str(path),
                        )
                    )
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
    return BadFile(
        Message("%(file)s is not an Arpad backup, or it is damaged or cut short. Nothing was changed.", file=str(path))
    )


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
            _lock_tables(site)
        save_backup(kept)
        newest = Tournament.objects.aggregate(newest=Max("revision", default=0))["newest"]
        replace_rows(backup, site)
        # Open pages must see a higher revision than any before, even if the clock has been set back meanwhile.
        Tournament.objects.filter(revision__lt=newest).update(revision=newest)
        raise_revisions(Tournament.objects.all())
    return kept


def _lock_tables(site: BaseDatabaseWrapper) -> None:
    """Writers take their tables in any order, so to wait for one table while holding another would invite a deadlock.

    This waits only for the first, and takes the others if they are free. If one is busy, it lets go of them all and
    starts again by waiting for that one.
    """
    tables = [Tournament._meta.db_table, *(model._meta.db_table for model in site_models())]
    while True:
        place = 0
        try:
            with transaction.atomic(), site.cursor() as cursor:
                for place, table in enumerate(tables):
                    cursor.execute(f'LOCK "{table}" IN EXCLUSIVE MODE {"NOWAIT" if place else ""}')
            return
        except OperationalError as error:
            if not place or getattr(error.__cause__, "sqlstate", "") != LOCK_NOT_AVAILABLE:
                raise
            tables.insert(0, tables.pop(place))


def _move_aside(site: BaseDatabaseWrapper) -> Path:
    """Keep, as they are, the files of an SQLite database that this version cannot read."""
    site.close()
    name = Path(site.settings_dict["NAME"])
    folder = backup_path("restore").with_suffix("")
    folder.mkdir()
    for file in name.parent.glob(f"{name.name}*"):
        file.rename(folder / file.name)
    return folder
