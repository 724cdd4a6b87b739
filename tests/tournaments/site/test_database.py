"""Upgrades, moves between the two kinds of database, and storage that fails."""

import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import pytest
from django.db import connection, connections, transaction
from django.urls import reverse

from players.models import Player
from tests.factories import field, store
from tests.sample_site import prepare_and_fill, print_summary
from tests.sites import Site
from tournaments.accounts.models import Invitation
from tournaments.models import Role, Tournament
from tournaments.site.backup.archive import MEMBER
from tournaments.site.database import prepare_database
from tournaments.site.sqlite.base import LOG_LIMIT


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("laptop"))
    site.call(prepare_and_fill, True)
    site.run("backup", site.folder / "site.arpad")
    with closing(sqlite3.connect(site.folder / "arpad.sqlite3")) as database:
        counts = [
            database.execute(f"SELECT count(*) FROM {model._meta.db_table}").fetchone()[0]
            for model in (Tournament, Player)
        ]
    site.contents = "Tournaments: {}. Players: {}.".format(*counts)
    return site


def test_an_event_moves_from_a_laptop_to_a_server_and_back(laptop, site):
    before = json.loads(laptop.call(print_summary))
    assert laptop.contents in site.run("restore", laptop.folder / "site.arpad").stdout
    assert json.loads(site.call(print_summary)) == before
    if site.variables["DATABASE_URL"]:
        site.run("backup", site.folder / "back.arpad")
        laptop.run("restore", site.folder / "back.arpad")
        assert json.loads(laptop.call(print_summary)) == before


@pytest.mark.parametrize("upgrade", [("migrate", "--skip-checks"), ("reset-password", "olga")])
def test_an_upgrade_begins_with_a_backup_that_restores(laptop, site, upgrade):
    site.variables["ARPAD_AUTOMATIC_BACKUPS"] = "0"
    site.run("restore", laptop.folder / "site.arpad")
    site.run("migrate", "auth", "0011", "--skip-checks")
    earlier = set(site.folder.glob("backups/*"))
    site.run(*upgrade)
    [backup] = set(site.folder.glob("backups/*-before-upgrade.arpad")) - earlier
    with ZipFile(backup) as archive, closing(sqlite3.connect(archive.extract(MEMBER, site.folder / "seen"))) as copy:
        assert copy.execute("SELECT max(name) FROM django_migrations WHERE app = 'auth'").fetchone()[0][:4] == "0011"
    assert laptop.contents in site.run("restore", backup).stdout


def fail_to_create_the_tables():
    with patch("django.db.migrations.AddConstraint.database_forwards", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        prepare_database()
    print(connection.introspection.table_names())


def test_migrations_that_fail_leave_nothing_half_done(tmp_path, database_url):
    assert Site(tmp_path, database_url).call(fail_to_create_the_tables) == "[]\n"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the write-ahead log is SQLite's")
def test_checkpoints_keep_the_log_short_and_shut_writers_out(transactional_db):
    name, writable = connection.settings_dict["NAME"], []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(name, timeout=0)) as other, suppress(sqlite3.OperationalError):
                writable.append(False)
                other.execute("BEGIN IMMEDIATE")
                writable[-1] = True

    assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    connection.connection.set_trace_callback(try_to_write)
    for _ in range(14):
        with transaction.atomic():
            Player.objects.create(name="Long, Lars", club="x" * 2**20)
    connection.connection.set_trace_callback(None)
    assert 2 <= len(writable) <= 7
    assert not any(writable)
    assert Path(f"{name}-wal").stat().st_size < 2 * LOG_LIMIT


@pytest.mark.parametrize("cause", ["newer version", "damaged"])
def test_a_database_that_cannot_be_opened_is_refused_and_kept_by_a_restore(laptop, cause):
    file = laptop.folder / "arpad.sqlite3"
    if cause == "damaged":
        file.write_bytes(b"overwritten by accident" * 1000)
    else:
        with closing(sqlite3.connect(file, isolation_level=None)) as database:
            database.execute("INSERT INTO django_migrations VALUES (999, 'tournaments', '9999_later', '2040-01-01')")
    unreadable = file.read_bytes()
    [line] = laptop.run("serve", status=2).stderr.splitlines()
    assert cause in line
    assert laptop.contents in laptop.run("restore", laptop.folder / "site.arpad").stdout
    assert max(laptop.folder.glob("backups/*-before-restore/arpad.sqlite3")).read_bytes() == unreadable


@pytest.fixture
def invite(desk, organiser, transactional_db):
    page = reverse("manage-staff", args=[store(field(2), organiser).slug])
    yield lambda: desk.post(page, {"invite": Role.HELPER.value})
    connection.close()  # with the limits that the test gave it


def test_a_locked_database_says_that_nothing_was_saved(invite, caplog):
    sqlite = connection.vendor == "sqlite"
    connection.cursor().execute("PRAGMA busy_timeout=1" if sqlite else "SET lock_timeout=1")
    with closing(connections.create_connection("default")) as other:
        other.cursor().execute("BEGIN IMMEDIATE" if sqlite else "BEGIN; LOCK tournaments_invitation")
        answer = invite()
        other.cursor().execute("ROLLBACK")
    assert (answer.status_code, answer.text[:34]) == (503, "Not saved. The database is locked ")
    assert "locked" in caplog.text
    assert not Invitation.objects.exists()
    assert invite().status_code == 302


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can be given a size limit")
def test_a_full_disk_says_that_nothing_was_saved(invite):
    connection.cursor().execute("VACUUM")
    connection.cursor().execute("PRAGMA max_page_count=1")  # SQLite takes it as "no larger than now"
    saved = 0
    while (answer := invite()).status_code == 302:
        saved += 1
    assert (answer.status_code, answer.text[:37]) == (503, "Not saved. The server's disk is full.")
    assert Invitation.objects.count() == saved
