"""Writing a backup: where the administrator asks for it, or to the backups folder before a risky step."""

from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.models.reading import read_only
from tournaments.site.backup.archive import archived_into, backup_path, is_backup, new_file
from tournaments.site.backup.transfer import copy_postgresql, copy_sqlite


def write_backup(file: IO[bytes]) -> None:
    site = connections[DEFAULT_DB_ALIAS]
    with archived_into(file) as path:
        if site.vendor == "sqlite":
            copy_sqlite(site, path)
        else:
            with read_only():
                copy_postgresql(site, path)


def save_backup(path: Path) -> None:
    """Replaces an older backup or an empty file, and nothing else."""
    name = str(path)
    if not path.parent.is_dir():
        raise Refused(Message("There is no folder %(folder)s.", folder=str(path.parent)))
    if path.is_dir():
        example = str(path / "site.arpad")
        raise Refused(Message("%(name)s is a folder. Name a file, such as %(example)s.", name=name, example=example))
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise Refused(Message("%(name)s is a link, pipe or device, so it was left alone. Name a file.", name=name))
    if path.exists() and path.stat().st_size and not is_backup(path):
        raise Refused(
            Message("%(name)s exists and is not a backup, so it was left alone. Choose another name.", name=name)
        )
    with new_file(path) as file:
        write_backup(file)


def keep_backup(occasion: str) -> None:
    """Put what has been committed so far in the backups folder, and prune the occasion's older backups."""
    save_backup(backup_path(occasion))
    if settings.AUTOMATIC_BACKUPS:
        for old in sorted(settings.BACKUP_DIR.glob(f"*-before-{occasion}.arpad"))[: -settings.AUTOMATIC_BACKUPS]:
            with suppress(OSError):  # Windows keeps a file while it is being downloaded.
                old.unlink()


def backs_up_pairings() -> bool:
    """On PostgreSQL a backup takes too long to make an arbiter wait for it."""
    return connection.vendor == "sqlite" and settings.AUTOMATIC_BACKUPS > 0
