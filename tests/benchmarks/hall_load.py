"""A hall of phones polls and reloads a 1,000-player event on loopback while five arbiters enter a whole round.

python -m tests.benchmarks.hall_load [--viewers 2000] [--seconds 100] [--workers 1]
"""

import argparse
import asyncio
import csv
import json
import random
import re
import resource
import subprocess
import time
import zlib
from collections import Counter, defaultdict
from statistics import quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from tests.benchmarks.hall_site import store_event
from tests.sites import Site, Visitor

ARBITERS = 5
POLL_SECONDS = 8  # as the pages do
PAGES = {"": 45, "round/9/": 40, "find/": 10, "crosstable/": 5}
RELOADING, FOLLOWING = 0.1, 0.5
LABELS = {"10": "1–0", "==": "½–½", "01": "0–1"}


class Hall:
    def __init__(self, port, event, seconds):
        self.port, self.event, self.seconds = port, event, seconds
        self.times, self.faults, self.saved = defaultdict(list), Counter(), {}
        self.revision = 0  # of the last result that was acknowledged
        self.random = random.Random(1)
        self.open = True

    async def ask(self, line, kind, path, headers, body=None):
        reader, writer = line
        started = time.perf_counter()
        headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", "Content-Length": len(body or ""), **headers}
        lines = [
            f"{'POST' if body else 'GET'} {self.event['path']}{path} HTTP/1.1",
            *map("{0[0]}: {0[1]}".format, headers.items()),
        ]
        writer.write("\r\n".join([*lines, "", body or ""]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        status, length = int(head[9:12]), re.search(r"content-length: (\d+)", head)
        content = await reader.readexactly(int(length[1])) if length and status != 204 else b""
        self.times[kind].append((time.perf_counter() - started) * 1000)
        if status not in (200, 204):
            self.faults["errors"] += 1
        return status, zlib.decompressobj(31).decompress(content, 3000) if "content-encoding: gzip" in head else content

    async def viewer(self):
        [page] = self.random.choices(list(PAGES), list(PAGES.values()))
        follows = self.random.choice(self.event["people"]) if self.random.random() < FOLLOWING else None
        await asyncio.sleep(self.random.uniform(0, POLL_SECONDS))
        line, seen = await asyncio.open_connection("127.0.0.1", self.port), 0
        while self.open:
            acknowledged = self.revision
            polling = seen and self.random.random() > RELOADING
            status, start = await self.ask(line, "Viewers", page, {"Arpad-Revision": seen} if polling else {})
            if status == 200:
                seen = int(re.search(rb'data-revision="(\d+)', start)[1])
                if follows:
                    await self.ask(line, "Viewers", f"followed/?players={follows}", {})
            self.faults["stale pages"] += seen < acknowledged
            await asyncio.sleep(POLL_SECONDS * self.random.uniform(0.75, 1.25))

    async def arbiter(self, cookies, boards):
        line = await asyncio.open_connection("127.0.0.1", self.port)
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
        }
        for board in boards:
            pause = asyncio.create_task(asyncio.sleep(self.seconds / len(boards) * self.random.uniform(0.5, 1.5)))
            result = self.random.choice(list(LABELS))
            form = urlencode(board | {"result": result})
            status, answer = await self.ask(line, "Arbiters", "manage/round/9/result/", headers, form)
            if status == 200:
                self.saved[str(board["board"])] = LABELS[result]
                self.revision = max(self.revision, json.loads(answer)["revision"])
            await pause

    async def play(self, viewers, cookies, memory):
        phones = [asyncio.create_task(self.viewer()) for _ in range(viewers)]
        await asyncio.sleep(POLL_SECONDS)
        boards = self.event["boards"]
        desk = asyncio.gather(*(self.arbiter(cookies, boards[first::ARBITERS]) for first in range(ARBITERS)))
        sizes = []
        while not desk.done():
            await asyncio.wait([desk], timeout=self.seconds / 5)
            sizes.append(memory())
        await desk
        self.open = False
        self.faults["errors"] += sum(map(bool, await asyncio.gather(*phones, return_exceptions=True)))
        return sizes


def total(server, measure):
    """A column of `ps`, added up over the server's processes."""
    return sum(map(int, subprocess.check_output(["ps", "-o", f"{measure}=", "-g", str(server.process.pid)]).split()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--viewers", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=100, help="in which the 500 results are entered")
    parser.add_argument("--workers", default="1")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (options.viewers + 200, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with TemporaryDirectory() as folder:
        site = Site(folder)
        site.run("migrate")
        event = json.loads(site.call(store_event, 1000))
        with site.serving("--workers", options.workers) as server:
            arbiter, hall = Visitor(server.port).enter(), Hall(server.port, event, options.seconds)
            playing = hall.play(options.viewers, arbiter.cookies, lambda: total(server, "rss") // 1000)
            sizes = asyncio.run(asyncio.wait_for(playing, options.seconds * 3 + 60))
            seconds = total(server, "cputimes")
            rows = csv.DictReader(
                arbiter.get(event["path"] + "round/9/?format=csv").body.decode("utf-8-sig").splitlines()
            )
            stored = {row["Bd"]: row["Result"] for row in rows}
    hall.faults["lost results"] = sum(stored[board] != label for board, label in hall.saved.items())
    print("| | Requests | Median | 99th percentile | Slowest |\n|---|--:|--:|--:|--:|")
    for kind, times in hall.times.items():
        marks = quantiles(times, n=100)
        print(f"| {kind} | {len(times):,} | {marks[49]:.0f} ms | {marks[98]:.0f} ms | {max(times):.0f} ms |")
    print("\n" + ", ".join(f"{count} {fault}" for fault, count in hall.faults.items()) + ".")
    print(f"The server used {seconds} s of CPU. Its memory through the round, in MB: {', '.join(map(str, sizes))}.")


if __name__ == "__main__":
    main()
