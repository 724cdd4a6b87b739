"""Loads a generated FIDE list while results are entered, against a bare parse-and-insert loop, then searches it.

python -m tests.benchmarks.fide_list [--rows N] [--xml]
"""

import argparse
import io
import json
import os
import random
import sqlite3
import subprocess
import sys
import time
import zipfile
from functools import partial
from itertools import accumulate, count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from tests.sites import ROOT, Site

SYLLABLES = [c + v + end for c in [*"bcdfghjklmnprstvwyz", "ch", "sh", ""] for v in "aeiou" for end in ["", *"lnrsm"]]


def write_list(path, rows, xml):
    """As in FIDE's: in name order, scattered IDs, 59% unrated, and a few names very common (Zipf's law)."""
    from tests import fide_files

    lots = random.Random(1)

    def vocabulary(size):
        names = ["".join(lots.choices(SYLLABLES, k=lots.choice([2, 2, 3]))).title() for _ in range(size)]
        return lots.choices(names, cum_weights=list(accumulate(1 / (n + 3) for n in range(size))), k=rows)

    surnames, given_names, middle_names = map(vocabulary, (rows // 2, rows // 20, rows // 20))
    names = sorted(
        f"{surname}, {given} {middle}" if n % 3 == 0 else f"{surname}, {given}"
        for n, (surname, given, middle) in enumerate(zip(surnames, given_names, middle_names, strict=True))
    )
    start, one, end = (
        ("<playerslist>\n", fide_files.element, "</playerslist>")
        if xml
        else (fide_files.COMBINED + "\r\n", fide_files.line, "")
    )
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        io.TextIOWrapper(archive.open("list.xml" if xml else "list.txt", "w"), "ascii", newline="") as file,
    ):
        file.write(start)
        for fide_id, name in zip(lots.sample(range(100_000, 600_000_000), rows), names, strict=True):
            rating = 1400 + fide_id % 1200 if fide_id % 100 < 41 else 0
            file.write(one(fide_files.Listed(fide_id, name, rating, rating * (fide_id % 2), born=1940 + fide_id % 80)))
        file.write(end)
    print(json.dumps(lots.sample(names, 200)))


def bare_loop(path, database):
    """The same columns into one table: no index, no checks, one transaction."""

    def from_txt(file):
        next(file)
        for s in io.TextIOWrapper(file, "ascii"):
            numbers = (s[152:158], s[113:119], s[123:126], s[126:132], s[136:139], s[139:145], s[149:152])
            yield (
                int(s[:15]),
                s[15:76].strip(),
                s[76:79],
                s[80],
                s[84:89].strip(),
                *[int(n.strip() or 0) for n in numbers],
            )

    def from_xml(file):
        for _event, element in ElementTree.iterparse(file):
            if element.tag == "player":
                text = element.findtext
                numbers = ("birthday", "rating", "k", "rapid_rating", "rapid_k", "blitz_rating", "blitz_k")
                yield (
                    int(text("fideid")),
                    *map(text, ("name", "country", "sex", "title")),
                    *[int(text(n) or 0) for n in numbers],
                )
                element.clear()

    archive = zipfile.ZipFile(path)
    [name] = archive.namelist()
    with sqlite3.connect(database) as connection:
        connection.execute(f"CREATE TABLE players ({', '.join(f'c{n}' for n in range(12))})")
        rows = (from_xml if name.endswith("xml") else from_txt)(archive.open(name))
        connection.executemany(f"INSERT INTO players VALUES ({', '.join('?' * 12)})", rows)


def measure(command, site, meanwhile=None):
    """Wall seconds, CPU seconds and peak megabytes of a process. It needs Linux's accounting."""
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, command)], env=site.variables, cwd=ROOT, stdout=subprocess.DEVNULL
    )
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        time.sleep(0.1)
        if meanwhile:
            meanwhile()
    process.returncode = ended[1]
    assert process.returncode == 0
    return time.perf_counter() - began, ended[2].ru_utime + ended[2].ru_stime, ended[2].ru_maxrss / 1024


def cpu_time():
    return time.process_time() + os.times().children_user + os.times().children_system


def milliseconds(work, *arguments, clock=cpu_time):
    began = clock()
    work(*arguments)
    return 1000 * (clock() - began)


def spread(label, times):
    print(f"| {label} | {median(times):.1f} | {sorted(times)[len(times) * 99 // 100]:.0f} | {max(times):.0f} |")


def run(folder, rows, xml):
    site, path = Site(folder), str(Path(folder) / "players_list.zip")
    site.run("migrate")
    names = json.loads(
        site.run(
            "shell",
            "--no-imports",
            "-c",
            f"from tests.benchmarks.fide_list import *; write_list({path!r}, {rows}, {xml})",
        ).stdout
    )
    os.environ.update(site.variables)
    import django

    django.setup()
    from players.rules.people import PersonDetails
    from ratings.actions.suggestions import suggest
    from ratings.models.fide_list import FidePlayer
    from tournaments.actions.creating import create_tournament
    from tournaments.actions.entries import add_entries
    from tournaments.actions.results import enter_result
    from tournaments.actions.rounds import pair, publish
    from tournaments.rules.crosstable import Result

    tournament = create_tournament(None, name="Open")
    add_entries(tournament, None, [PersonDetails(f"Pat {n}", 1500 + n) for n in range(120)])
    pair(tournament, None, 1)
    publish(tournament, None, 1)
    games = [game.id for game in tournament.rounds.get().games.listed()]
    turns, waits = count(), []

    def enter():
        turn = next(turns)
        result = (Result.DRAW, Result.WHITE_WINS)[turn // 50 % 2]
        work = partial(enter_result, tournament, None, games[turn % 50], result, confirmed=True)
        waits.append(milliseconds(work, clock=time.perf_counter))

    bare = f"from tests.benchmarks.fide_list import bare_loop; bare_loop({path!r}, {path + '.db'!r})"
    load = ["manage.py", "fide-list", path]
    runs = {
        "Bare loop": measure(["-c", bare], site),
        "First list": measure(load, site, enter),
        "Replacing it": measure(load, site, enter),
    }
    assert FidePlayer.objects.count() == rows
    print(f"| {rows:,} rows, zipped {'XML' if xml else 'TXT'} | Seconds | × bare | CPU seconds | × bare | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|")
    for label, (wall, cpu, memory) in runs.items():
        bare_wall, bare_cpu, _ = runs["Bare loop"]
        print(f"| {label} | {wall:.1f} | {wall / bare_wall:.1f} | {cpu:.1f} | {cpu / bare_cpu:.1f} | {memory:.0f} |")

    print("\n| Milliseconds, of CPU unless stated | Median | 99th percentile | Slowest |\n|---|--:|--:|--:|")
    spread("Entering a result while it loads, by the clock", waits)
    assert all(name in [one.person.name for one in suggest(name, limit=3000, user=None)] for name in names[:20])
    for label, typed in {
        "three letters": lambda name: name[:3],
        "a surname": lambda name: name.split(",")[0],
        "a whole name": str,
    }.items():
        spread(f"Type-ahead, {label}", [milliseconds(partial(suggest, user=None), typed(name)) for name in names])
    spread(
        "A scan of the table for one name",
        [milliseconds(FidePlayer.objects.filter(name__icontains=name).count) for name in names[:3]],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=2_000_000)
    parser.add_argument("--xml", action="store_true")
    with TemporaryDirectory() as folder:
        run(folder, **vars(parser.parse_args()))
