"""Upgrades, moves between the two kinds of database, and storage that fails."""

import json
import sqlite3
from contextlib import closing

import pytest
from django.db import connection, connections
from django.urls import reverse

from tests.factories import field, store
from tests.sample_site import prepare_and_fill, print_summary
from tests.sites import Site
from tournaments.accounts.models import Invitation
from tournaments.models import Role


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("laptop"))
    site.call(prepare_and_fill)
    site.run("backup", site.folder / "site.arpad")
    return site


def test_an_event_moves_from_a_laptop_to_a_server_and_back(laptop, site):
    before = json.loads(laptop.call(print_summary))
    assert "Tournaments: 2. Players: 7." in site.run("restore", laptop.folder / "site.arpad").stdout
    assert json.loads(site.call(print_summary)) == before
    if site.variables["DATABASE_URL"]:
        site.run("backup", site.folder / "back.arpad")
        laptop.run("restore", site.folder / "back.arpad")
        assert json.loads(laptop.call(print_summary)) == before


def test_an_upgrade_begins_with_a_backup_that_restores(laptop):
    laptop.run("migrate", "axes", "0009", "--skip-checks")
    laptop.run("reset-password", "olga")
    [backup] = laptop.folder.glob("backups/*-before-upgrade.arpad")
    assert "Tournaments: 2." in laptop.run("restore", backup).stdout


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
    assert "Tournaments: 2." in laptop.run("restore", laptop.folder / "site.arpad").stdout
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


def print_tables():
    with connection.cursor() as cursor:
        look = connection.introspection
        for table in look.table_names(cursor):
            columns = sorted((c.name, c.type_code, c.null_ok) for c in look.get_table_description(cursor, table))
            rules = look.get_constraints(cursor, table).values()
            kinds = ("columns", "unique", "check", "foreign_key")
            print(table, columns, sorted(str([rule[kind] for kind in kinds]) for rule in rules))


def test_a_new_database_has_the_tables_that_the_migrations_give(laptop, tmp_path):
    migrated = Site(tmp_path)
    migrated.run("migrate", "--skip-checks")
    assert laptop.call(print_tables) == migrated.call(print_tables)
