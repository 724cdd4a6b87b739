import os
import sqlite3
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection, connections
from django.db.models import F
from django.urls import reverse

from players.models import Player
from players.shared.refusals import Refused
from ratings.models.fide_list import FideList
from tests.playing import enter_on
from tests.sample_site import fill, summary
from tournaments.accounts.models import Invitation, Purpose
from tournaments.actions import rounds
from tournaments.models import Tournament
from tournaments.rules.crosstable import Result
from tournaments.site.backup import restoring
from tournaments.site.backup.archive import MEMBER
from tournaments.site.backup.restoring import restore_backup
from tournaments.site.backup.saving import keep_backup, save_backup
from tournaments.site.backup.transfer import site_models

pytestmark = pytest.mark.django_db(transaction=True)
sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="automatic backups are SQLite's")


@pytest.fixture(autouse=True)
def backup_folder(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    return settings.BACKUP_DIR


@pytest.fixture
def backup(tmp_path, request):
    fill(demo=getattr(request, "param", False))
    save_backup(tmp_path / "site.arpad")
    return tmp_path / "site.arpad"


def rows():
    """Every stored value but the revisions, which a restore must raise."""
    found = {model: list(model._base_manager.order_by("pk").values()) for model in site_models()}
    return found | {Tournament: [row | {"revision": 0, "urgent_revision": 0} for row in found[Tournament]]}


def finish_the_running_game():
    enter_on(Tournament.objects.get(slug="club-league"), None, 2, 2, Result.DRAW)


@contextmanager
def inside(backup):
    """The backup's database, with any change to it packed again."""
    with ZipFile(backup) as archive:
        path = archive.extract(MEMBER, backup.parent)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        yield database
    with ZipFile(backup, "w") as archive:
        archive.write(path, MEMBER)


@pytest.mark.parametrize("backup", [True], ids=["with the demo"], indirect=True)
def test_a_restore_brings_back_every_value_and_keeps_what_it_replaced(backup):
    before = rows()
    finish_the_running_game()
    dropped = Player.objects.create(name="Late, Lars")
    after = rows()
    kept = restore_backup(backup)
    assert rows() == before != after
    restore_backup(kept)
    assert rows() == after
    restore_backup(backup)
    assert Player.objects.create(name="Later, Lena").pk > dropped.pk


@pytest.mark.parametrize("hours_set_back", [0, 1])
def test_a_restore_while_serving_leaves_no_stale_page(backup, client, hours_set_back):
    Tournament.objects.update(revision=F("revision") + hours_set_back * 3_600_000_000)
    page = reverse("round", args=["club-league", 2])
    before = client.get(page).text.count("½–½")
    finish_the_running_game()
    assert client.get(page).text.count("½–½") == before + 1
    revision = Tournament.objects.get(slug="club-league").revision
    restore_backup(backup)
    assert Tournament.objects.get(slug="club-league").revision > revision
    assert client.get(page).text.count("½–½") == before


def test_a_restore_that_fails_half_way_changes_nothing(backup, monkeypatch):
    finish_the_running_game()
    before = rows()
    monkeypatch.setattr(restoring, "raise_revisions", lambda _tournaments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        restore_backup(backup)
    assert rows() == before


def test_a_bad_file_is_refused_and_changes_nothing(backup, backup_folder):
    whole, before = backup.read_bytes(), rows()
    middle = len(whole) // 2

    def refused(cause="not an Arpad backup"):
        with pytest.raises(Refused, match=cause):
            restore_backup(backup)
        backup.write_bytes(whole)

    for content in (b"", b"012 Spring Open\n", whole[:middle], whole[:middle] + b"\0\1\2\3" + whole[middle + 4 :]):
        backup.write_bytes(content)
        refused()
    for name, content in (("other.txt", b"text"), (MEMBER, b"text" * 100), (MEMBER, b"")):
        with ZipFile(backup, "w") as archive:
            archive.writestr(name, content)
        refused()
    for change in ("DELETE FROM players_player WHERE name LIKE 'Okafor%'", "DROP TABLE tournaments_seat"):
        with inside(backup) as database:
            database.execute(change)
        refused()
    with inside(backup) as database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'tournaments', '9999_later', '2040-01-01')")
    refused("newer version")
    assert rows() == before
    assert not backup_folder.exists()


def test_a_backup_replaces_only_another_backup(backup, tmp_path):
    save_backup(backup)
    assert sys.platform == "win32" or stat.S_IMODE(backup.stat().st_mode) == 0o600
    (tmp_path / "open.trf").write_text("012 Spring Open")
    for path, cause in (("open.trf", "is not a backup"), (".", "is a folder"), ("no/site.arpad", "no folder")):
        with pytest.raises(Refused, match=cause):
            save_backup(tmp_path / path)
    assert (tmp_path / "open.trf").read_text() == "012 Spring Open"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes among its files")
def test_a_backup_leaves_links_and_pipes_alone(tmp_path):
    save_backup(tmp_path / "older.arpad")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to(tmp_path / "older.arpad")
    (tmp_path / "dangling").symlink_to(tmp_path / "nothing")
    for name in ("pipe", "link", "dangling"):
        before = (tmp_path / name).lstat()
        with pytest.raises(Refused, match="link, pipe or device"):
            save_backup(tmp_path / name)
        assert (tmp_path / name).lstat()[:2] == before[:2]


def test_a_backup_from_a_site_with_a_later_django_axes_restores(backup):
    before = rows()
    with inside(backup) as database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'axes', '9999_later', '2040-01-01')")
    finish_the_running_game()
    restore_backup(backup)
    assert rows() == before


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all tables")
@pytest.mark.parametrize("order", [(Tournament, Player), (Player, Tournament)])
def test_a_restore_waits_for_a_writer_whatever_tables_it_takes_next(backup, order):
    def restore():
        with closing(connections["default"]):
            return restore_backup(backup)

    before = rows()
    first, second = (f"UPDATE {model._meta.db_table} SET name = 'Renamed'" for model in order)
    with ThreadPoolExecutor(1) as pool, closing(connections.create_connection("default")) as other:
        writer = other.cursor()
        writer.execute(f"BEGIN; {first}")
        restored = pool.submit(restore)
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        while not writer.execute(waiting).fetchone() and not restored.done():
            time.sleep(0.01)
        writer.execute(f"{second}; COMMIT")
        kept = restored.result()
    assert rows() == before
    restore_backup(kept)
    assert {row.name for model in order for row in model.objects.all()} == {"Renamed"}


def test_the_download_holds_the_site_but_no_way_in_and_no_fide_list(admin_client, tmp_path):
    fill()
    token = Invitation.objects.issue(Purpose.ORGANISER).token
    FideList.objects.create(file_name="standard_rating_list.zip")
    before, file = summary(), tmp_path / "download.arpad"
    file.write_bytes(admin_client.post(reverse("backups")).getvalue())
    with ZipFile(file) as archive:
        content = archive.read(MEMBER)
    for secret in (token, admin_client.session.session_key, "standard_rating_list"):
        assert secret.encode() not in content
    finish_the_running_game()
    kept = restore_backup(file)
    assert summary() == before
    assert FideList.objects.exists()
    assert kept.name in admin_client.get(reverse("backups")).text
    assert admin_client.get(reverse("kept-backup", args=[kept.stem])).getvalue() == kept.read_bytes()


def test_backups_leave_out_only_what_nothing_else_refers_to():
    left_out = set(apps.get_models()) - set(site_models())
    ours = {model.__name__ for model in left_out if model._meta.app_label not in ("axes", "sessions")}
    assert ours == {"FideList", "FidePlayer", "FideNames"}
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            assert not field.related_model or (field.related_model in left_out) == (model in left_out), field


@sqlite_only
def test_each_pairing_is_preceded_by_a_backup_and_old_ones_go(settings, backup_folder):
    settings.AUTOMATIC_BACKUPS = 2
    keep_backup("upgrade")
    fill()
    league = Tournament.objects.get(slug="club-league")
    rounds.discard(league, None, 3)
    before = rows()
    rounds.pair(league, None, 3)
    files = sorted(backup_folder.iterdir())
    assert [file.stem.split("-")[-1] for file in files] == ["upgrade", "pairing", "pairing"]
    restore_backup(files[-1])
    assert rows() == before
