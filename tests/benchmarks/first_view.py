"""Saving a changed result, and the first view of a public page after it, beside version 0.1.0 in the same run.

python -m tests.benchmarks.first_view [--baseline FOLDER] [PLAYERS ...]

Both versions run `arpad serve` on the same games and take turns. Without a folder, 0.1.0 is taken from Git's history.
"""

import argparse
import json
import re
import shutil
import subprocess
import time
from collections import defaultdict
from contextlib import ExitStack
from io import BytesIO
from itertools import cycle, product
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.generator import generate
from tests.sites import PASSWORD, ROOT, Site, Visitor
from tournaments.formats.trf import write_trf

BASELINE_COMMIT = "205ce50"
PAGES = {"Standings": "", "Pairings": "round/9/", "Crosstable": "crosstable/"}
STAGES = {"during a round": 10, "between rounds": 10, "finished": 9}  # with the number of rounds
WARM_UP, REPEATS = 2, 41


class Arbiter:
    """Changes the results of round 9, as today's result page sends them."""

    def __init__(self, visitor, path):
        self.visitor, self.path, self.round = visitor, path, f"{path}manage/round/9/"
        self.boards = cycle(self.read_boards())

    def read_boards(self):
        games = json.loads(self.visitor.get(f"{self.round}news/").body)["games"]
        return [{"game": game, "seen": state["stamp"], "result": state["code"]} for game, state in games.items()]

    def change_a_result(self):
        board = next(self.boards)
        board["result"] = "01" if board["result"] == "10" else "10"
        board["seen"] = self.send(board)["stored"]["stamp"]

    def send(self, form):
        answer = self.visitor.post(f"{self.round}result/", form)
        assert answer.status == 200, answer.text
        return json.loads(answer.body)


class BaselineArbiter(Arbiter):
    def read_boards(self):
        boards = re.findall(r"data-board=(\d+) data-white=(\d+) data-black=(\d+)", self.visitor.get(self.round).text)
        return [{"board": board, "white": white, "black": black, "seen": "??"} for board, white, black in boards]

    def change_a_result(self):
        board = next(self.boards)
        board["seen"] = self.send(board | {"verdict": "01" if board["seen"] == "10" else "10"})["stored"]


def prepare(site, sizes):
    """Imports an event for each size and stage, and leaves round 9 of each to be paired."""
    site.run("migrate")
    account = f"User.objects.create_superuser('olga', password={PASSWORD!r})"
    site.run("shell", "--no-imports", "-c", f"from django.contrib.auth.models import User; {account}")
    paths = {}
    for seed, (size, stage) in enumerate(product(sizes, STAGES)):
        table = generate(seed, size, STAGES[stage], played=8)
        file = site.folder / f"event-{seed}.trf"
        file.write_text(write_trf(table), encoding="utf-8")
        paths[size, stage] = site.run("import", file, "--list", "own", "--name", file.stem).stdout.split()[-1]
    return paths


def play_round_9(arbiter_class, visitor, path, stage):
    for step in ("pair", "publish"):
        assert visitor.post(f"{path}manage/round/9/{step}/", {"confirmed": "yes"}).status == 302
    arbiter = arbiter_class(visitor, path)
    if stage == "during a round":
        arbiter.boards = cycle(arbiter.read_boards()[:-1])  # The last game goes on, however many turns there are.
    else:
        for _board in arbiter.read_boards():
            arbiter.change_a_result()
    return arbiter


def timed(request, *arguments, **headers):
    began = time.perf_counter()
    answer = request(*arguments, **headers)
    assert answer is None or answer.status == 200
    return 1000 * (time.perf_counter() - began)


def measure(arbiters):
    """Milliseconds, for each arbiter's server. Every page is the first to be asked for after its change."""
    times = defaultdict(lambda: [[] for _arbiter in arbiters])
    for _repeat, (name, page), (index, arbiter) in product(
        range(WARM_UP + REPEATS), PAGES.items(), enumerate(arbiters)
    ):
        times["Save the result"][index].append(timed(arbiter.change_a_result))
        # The reader is signed in, so the page may not lag behind the result.
        times[name][index].append(timed(arbiter.visitor.get, arbiter.path + page, Accept_Encoding="gzip"))
    return {name: [taken[WARM_UP:] for taken in each] for name, each in times.items()}


def baseline_from_git(folder):
    command = ["git", "-C", ROOT, "archive", "--format=zip", BASELINE_COMMIT]
    ZipFile(BytesIO(subprocess.run(command, capture_output=True, check=True).stdout)).extractall(folder)
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--baseline", type=Path, help="a folder that holds version 0.1.0")
    parser.add_argument("sizes", metavar="PLAYERS", type=int, nargs="*", default=[150, 1000])
    options = parser.parse_args()
    with TemporaryDirectory() as folder, ExitStack() as servers:
        baseline = options.baseline or baseline_from_git(Path(folder, "baseline"))
        old, new = Site(Path(folder, "old"), program=baseline / "manage.py"), Site(Path(folder, "new"))
        paths = prepare(old, options.sizes)
        shutil.copytree(old.folder, new.folder)
        visitors = [Visitor(servers.enter_context(site.serving()).port).enter() for site in (old, new)]
        print("| Request | Event | Players | 0.1.0 | Today | Times as fast |\n|---|---|--:|--:|--:|--:|")
        for (size, stage), path in paths.items():
            versions = zip((BaselineArbiter, Arbiter), visitors, strict=True)
            arbiters = [play_round_9(arbiter_class, visitor, path, stage) for arbiter_class, visitor in versions]
            for name, (before, now) in measure(arbiters).items():
                # The machine's speed drifts, so each turn is compared with the other version's turn beside it.
                ratio = median(map(truediv, before, now))
                print(f"| {name} | {stage} | {size:,} | {median(before):.1f} ms | {median(now):.1f} ms | {ratio:.1f} |")


if __name__ == "__main__":
    main()
