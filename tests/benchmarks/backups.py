"""`python -m tests.benchmarks.backups` times backups of a growing site, beside SQLite's own copy of the whole file."""

import os
import sqlite3
import tempfile
import time
from contextlib import closing

import django

from tests.sites import Site

FIDE_ROWS = 2_000_000


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def add_events(seeds):
    from tests.factories import store_tournament
    from tests.generator import generate

    for seed in seeds:
        store_tournament(generate(seed, 200, 9), None, name=f"Open {seed}")


def add_fide_list():
    from django.db import connection

    from ratings.models.fide_list import FidePlayer

    columns = [field.column for field in FidePlayer._meta.concrete_fields]
    values = ", ".join({"name": "'Surname' || n || ', Given'", "id": "n", "fide_id": "n"}.get(c, "1") for c in columns)
    numbers = f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {FIDE_ROWS})"
    with connection.cursor() as cursor:
        cursor.execute(f"{numbers} INSERT INTO ratings_fideplayer ({', '.join(columns)}) SELECT {values} FROM numbers")


def measure(label, folder):
    from tournaments.site.backup.restoring import restore_backup
    from tournaments.site.backup.saving import keep_backup

    def plain_copy():
        (folder / "copy").unlink(missing_ok=True)
        with (
            closing(sqlite3.connect(folder / "arpad.sqlite3")) as site,
            closing(sqlite3.connect(folder / "copy")) as to,
        ):
            site.backup(to)

    plain = min(seconds(plain_copy) for _ in range(2))
    ours = min(seconds(lambda: keep_backup("pairing")) for _ in range(3))
    file = max(folder.glob("backups/*-pairing.arpad"))
    restore = seconds(lambda: restore_backup(file))
    times = " | ".join(f"{1000 * each:,.0f} ms" for each in (plain, ours, restore))
    print(f"| {label} | {times} | {file.stat().st_size / 1e6:.2f} MB |", flush=True)


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        site = Site(folder)
        os.environ.update(site.variables)
        django.setup()
        from tournaments.site.database import prepare_database

        prepare_database()
        print("| Events of 200 players and 9 rounds | SQLite's copy | Backup | Restore | File |\n|---|---|---|---|---|")
        for seeds in (range(1), range(1, 10), range(10, 100)):
            add_events(seeds)
            measure(seeds.stop, site.folder)
        add_fide_list()
        measure(f"100, and {FIDE_ROWS:,} FIDE players", site.folder)


if __name__ == "__main__":
    main()
