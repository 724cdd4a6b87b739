"""Every import and export, through the command line and through the pages, on invented nine-round tournaments.

python -m tests.benchmarks.files [--players 40 1000 9999] [--cpu]

Each figure is the best of three runs, or a single run where that takes over two seconds. Every import gets a new site.
"""

import argparse
import compileall
import json
import os
import random
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.generator import generate
from tests.sites import ROOT, Site
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.trf import write_trf

BY_CPU = "ARPAD_BENCHMARK_BY_CPU"
SYLLABLES = ("an", "ber", "cor", "dal", "est", "fin", "gor", "hol", "ivo", "jan", "kov", "lind", "mar", "nov", "son")
DOWNLOADS = {
    "TRF": "downloads/tournament.trf",
    "rating report": "manage/report.trf",
    "PGN": "downloads/games.pgn",
    "CSV": "?format=csv",
    "XLSX": "?format=xlsx",
    "web pages": "downloads/pages.zip",
}


def tournament(size):
    chance, table = random.Random(size), generate(size, size, 9, unrated=0.05)

    def word(syllables):
        return "".join(chance.choices(SYLLABLES, k=syllables)).title()

    players = {
        n: player._replace(name=f"{word(3)}, {word(2)}", fide_id=91_000_000 + n, birth_year=chance.randint(1950, 2015))
        for n, player in table.players.items()
    }
    return table._replace(players=players, details=table.details._replace(name="Open"))


def clock():
    children = sum(os.times()[2:4])
    return time.process_time() + children if os.environ.get(BY_CPU) else time.perf_counter()


def seconds(job):
    start = clock()
    job()
    return clock() - start


def best(measure):
    runs = [measure()]
    while len(runs) < 3 and max(runs[0].values()) < 2:
        runs.append(measure())
    return {name: min(run[name] for run in runs) for name in runs[0]}


def through_pages(path):
    """Runs in the site's process, and prints its times."""
    from django.contrib.auth.models import User
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from players.shared.previews import Upload
    from tournaments.models import Tournament
    from tournaments.models.revisions import raise_revisions

    client, data, times = Client(headers={"Host": "127.0.0.1"}), Path(path).read_bytes(), {}
    client.force_login(User.objects.create_superuser("olga"))
    client.get("/manage/import/")

    def ask(name, status, request, *arguments):
        start = clock()
        answer = request(*arguments)
        times[name] = clock() - start
        assert answer.status_code == status, name

    ask("Page: preview of a TRF", 200, client.post, "/manage/import/", {"file": SimpleUploadedFile("open.trf", data)})
    form = {
        "name": "Open",
        "start_date": "2026-05-01",
        "end_date": "2026-05-09",
        "rated_on": "fide",
        "speed": "standard",
    }
    form |= {"carried": Upload("", data).carried, "encoding": "utf_8", "read_as": "utf_8", "store": "new"}
    ask("Page: import", 302, client.post, "/manage/import/", form)
    for name, address in DOWNLOADS.items():
        raise_revisions(Tournament.objects.all())  # so that nothing is remembered from the download before
        ask(f"Page: {name}", 200, client.get, f"/t/open/{address}")
    print(json.dumps(times))


def measure(size, folder, empty):
    table = tournament(size)
    files = {"TRF": folder / "open.trf", "PGN": folder / "open.pgn"}
    files["TRF"].write_bytes(write_trf(table).encode())
    files["PGN"].write_bytes(write_pgn(table).encode())

    def new_site():
        return Site(shutil.copytree(empty, tempfile.mkdtemp(dir=folder), dirs_exist_ok=True))

    def command(name, site, *arguments, **options):
        return best(lambda: {name: seconds(partial((site or new_site()).run, *arguments, **options))})

    stored = new_site()
    stored.run("import", files["TRF"])
    times = command("A command that finds nothing to do", stored, "export", "none", status=2)
    for kind, path in files.items():
        times |= command(f"`arpad import`, {kind}", None, "import", path)
    for kind in ("trf", "pgn", "csv", "xlsx", "zip"):
        times |= command(f"`arpad export`, {kind}", stored, "export", "open", "--output", folder / f"out.{kind}")
    code = f"from tests.benchmarks.files import through_pages; through_pages({str(files['TRF'])!r})"
    return times | best(lambda: json.loads(new_site().run("shell", "--no-imports", "-c", code).stdout))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[40, 1000, 9999])
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    sizes, os.environ[BY_CPU] = options.players, "yes" * options.cpu
    for app in ("players", "ratings", "tournaments"):
        compileall.compile_dir(ROOT / app, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        empty = Site(Path(folder, "empty"))
        empty.run("migrate")
        columns = {size: measure(size, Path(folder), empty.folder) for size in sizes}
    print("| Seconds |", " | ".join(f"{size:,} players" for size in sizes), "|")
    print("|---|" + "---:|" * len(sizes))
    for name in columns[sizes[0]]:
        print(f"| {name} |", " | ".join(f"{columns[size][name]:.2f}" for size in sizes), "|")


if __name__ == "__main__":
    main()
