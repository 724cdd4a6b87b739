"""Backups for the administrator to download."""

from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.shared.access import administrator_page
from tournaments.site.backup.saving import backs_up_pairings, write_backup

OCCASIONS = {"pairing": _("Before a pairing"), "upgrade": _("Before an upgrade"), "restore": _("Before a restore")}


@administrator_page
def backups(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 (the response closes it)
        write_backup(file)
        file.seek(0)
        return FileResponse(file, as_attachment=True, filename=f"arpad-{timezone.localtime():%Y-%m-%d-%H%M}.arpad")
    kept = [
        (path.stem, datetime.fromtimestamp(stat.st_mtime, UTC), OCCASIONS.get(path.stem.split("-")[-1]), stat.st_size)
        for path in _kept()
        for stat in [path.stat()]
    ]
    automatic = backs_up_pairings() and settings.AUTOMATIC_BACKUPS
    context = {"kept": kept, "automatic": automatic, "folder": settings.BACKUP_DIR}
    return render(request, "accounts/backups.html", context)


@administrator_page
def download_kept(request: HttpRequest, name: str) -> HttpResponseBase:
    for path in _kept():
        if path.stem == name:
            return FileResponse(path.open("rb"), as_attachment=True)
    raise Http404


def _kept() -> list[Path]:
    return sorted(settings.BACKUP_DIR.glob("*-before-*.arpad"), reverse=True)
