"""A hall of phones polls and reloads a 1,000-player event on loopback while five arbiters enter its last round.

The baseline is the first fifth of the results, entered at the same pace before any visitor comes. It runs on Linux.

python -m tests.benchmarks.hall_load
DATABASE_URL=postgresql://... python -m tests.benchmarks.hall_load --workers 2
python -m tests.benchmarks.hall_load --viewers 2000 --busy --stalled 300
"""

import argparse
import csv
import json
import multiprocessing
import os
import random
import re
import resource
import subprocess
import time
from bisect import bisect_right
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.benchmarks.hall_site import store_event
from tests.benchmarks.hall_visitors import POLL_SECONDS, Crowd
from tests.sites import Site, Visitor, empty_database

ARBITERS = 5
LABELS = {"10": "1–0", "==": "½–½", "01": "0–1"}
LANGUAGES = ["en-GB,en;q=0.9", "de-DE,de;q=0.9,en;q=0.5", "es-ES,es;q=0.9"]


class Desk:
    """The arbiters. Each enters a result about every `pause` seconds."""

    def __init__(self, visitor, path, pause):
        self.visitor, self.path, self.pause = visitor, path, pause
        self.saved, self.acknowledged, self.errors = {}, [], 0

    def enter(self, boards, meanwhile=lambda: None):
        """Gives the seconds that each save took, and calls `meanwhile` about six times."""
        with ThreadPoolExecutor(ARBITERS) as pool:
            arbiters = [pool.submit(self._arbiter, boards[first::ARBITERS]) for first in range(ARBITERS)]
            while wait(arbiters, self.pause * len(boards) / ARBITERS / 6).not_done:
                meanwhile()
        return [took for arbiter in arbiters for took in arbiter.result()]

    def _arbiter(self, boards):
        choose, times = random.Random(boards[0]["board"]), []
        for board in boards:
            time.sleep(max(0, self.pause * choose.uniform(0.5, 1.5) - (times[-1] if times else 0)))
            result, started = choose.choice(list(LABELS)), time.monotonic()
            answer = self.visitor.post(f"{self.path}manage/round/9/result/", board | {"result": result})
            times.append(time.monotonic() - started)
            if answer.status == 200:
                self.saved[str(board["board"])] = LABELS[result]
                self.acknowledged.append((json.loads(answer.body)["revision"], time.monotonic()))
            else:
                self.errors += 1
        return times

    def lost(self):
        table = self.visitor.get(f"{self.path}round/9/?format=csv").body.decode("utf-8-sig")
        stored = {row["Bd"]: row["Result"] for row in csv.DictReader(table.splitlines())}
        return sum(stored[board] != label for board, label in self.saved.items())

    def longest_lag(self, answers):
        """How long before a page was asked for a result that it lacks had been acknowledged."""
        revisions, times = zip(*sorted(self.acknowledged), strict=True)
        earliest = [*reversed(list(accumulate(reversed(times), min))), float("inf")]
        return max(0, *(asked - earliest[bisect_right(revisions, shown)] for asked, _took, shown in answers))


class Meter:
    """The server's processes together. PostgreSQL's are not among them."""

    def __init__(self, server):
        found = subprocess.check_output(["ps", "-o", "pid=", "-g", str(server.process.pid)], text=True)
        self.processes = [Path("/proc", pid) for pid in found.split()]

    def cpu_seconds(self):
        fields = [(process / "stat").read_text().rpartition(")")[2].split() for process in self.processes]
        return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")

    def megabytes(self):
        """A page of memory that several of them share counts once."""
        texts = [(process / "smaps_rollup").read_text() for process in self.processes]
        return sum(int(re.search(r"Pss: +(\d+)", text)[1]) for text in texts) // 1000


@contextmanager
def running(*jobs):
    processes = [multiprocessing.Process(target=job, args=arguments, daemon=True) for job, *arguments in jobs]
    for process in processes:
        process.start()
    try:
        yield
    finally:
        for process in processes:
            process.kill()


def spin():
    while multiprocessing.parent_process().is_alive():
        sum(range(10**6))


def measure(server, event, options):
    boards = event["boards"][: options.results]
    first, rest = boards[: len(boards) // 5], boards[len(boards) // 5 :]
    desk = Desk(Visitor(server.port).enter(), event["path"], options.seconds * ARBITERS / len(rest))
    desk.visitor.get(f"{event['path']}manage/round/9/")
    meter, sizes = Meter(server), []
    baseline = desk.enter(first)

    here, there = multiprocessing.Pipe()
    languages = LANGUAGES[: options.languages]
    for asked in languages:
        assert f'<html lang="{asked[:2]}' in Visitor(server.port).get(event["path"], Accept_Language=asked).text, asked
    crowd = Crowd(server.port, event, options.viewers, languages, options.stalled)
    with running((crowd.watch, there)):
        time.sleep(POLL_SECONDS)
        started, cpu = time.monotonic(), meter.cpu_seconds()
        saves = desk.enter(rest, lambda: sizes.append(meter.megabytes()))
        seconds, cpu = time.monotonic() - started, meter.cpu_seconds() - cpu
        here.send("stop")
        answers, faults, crowd_cpu = here.recv()

    views = [took for asked, took, _shown in answers if asked > started]
    print("| | Requests | Median | 99th percentile | Slowest |\n|---|--:|--:|--:|--:|")
    for kind, times in {"Arbiters, no visitors": baseline, "Arbiters": saves, "Viewers": views}.items():
        marks = [mark * 1000 for mark in quantiles(times, n=100, method="inclusive")]
        print(f"| {kind} | {len(times):,} | {marks[49]:.0f} ms | {marks[98]:.0f} ms | {max(times) * 1000:.0f} ms |")
    print(f"\n{faults['errors'] + desk.errors} errors, {desk.lost()} lost results.", end=" ")
    print(f"Pages lagged by at most {desk.longest_lag(answers):.1f} s.")
    print(f"The server used {cpu / seconds:.2f} cores, and the visitors {crowd_cpu / (seconds + POLL_SECONDS):.2f}.")
    print(f"The server's memory through the round, in MB: {', '.join(map(str, sizes))}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--viewers", type=int, default=5000)
    parser.add_argument("--results", type=int, help="stop after so many, short of the whole round")
    parser.add_argument("--seconds", type=float, default=20, help="in which they are entered before the full hall")
    parser.add_argument("--workers", default="1")
    parser.add_argument("--languages", type=int, choices=(1, 2, 3), default=1, help="that the viewers read")
    parser.add_argument("--busy", action="store_true", help="keep every core busy with another program")
    parser.add_argument("--stalled", type=int, default=0, metavar="N", help="uploads that stop halfway")
    options = parser.parse_args()
    sockets = options.viewers + options.stalled + 200
    resource.setrlimit(resource.RLIMIT_NOFILE, (sockets, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with TemporaryDirectory() as folder, empty_database() as url:
        site = Site(folder, url)
        site.run("migrate")
        event = json.loads(site.call(store_event, 1000))
        spinners = [(spin,)] * len(os.sched_getaffinity(0)) * options.busy
        with site.serving("--workers", options.workers) as server, running(*spinners):
            measure(server, event, options)


if __name__ == "__main__":
    main()
