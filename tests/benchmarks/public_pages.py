"""The public pages through `arpad serve`: the first view after a change, a repeat view and a poll.

python -m tests.benchmarks.public_pages
"""

import gzip
import json
import re
import time
from http.client import HTTPConnection
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.hall_site import store_event
from tests.sites import Site, Visitor

PAGES = {"Standings": "", "Pairings": "round/9/", "Crosstable": "crosstable/"}
SIZES = (200, 1000)


def fetch(connection, path, **headers):
    started = time.perf_counter()
    connection.request("GET", path, headers={"Accept-Encoding": "gzip", **headers})
    response = connection.getresponse()
    body = response.read()
    assert response.status == (204 if "Arpad-Revision" in headers else 200), (path, response.status)
    return (time.perf_counter() - started) * 1000, body


def beside_empty(connection, path, **headers):
    pairs = [(fetch(connection, path, **headers)[0], fetch(connection, "/empty/")[0]) for _ in range(200)]
    return median(page for page, _ in pairs) / median(empty for _, empty in pairs)


def main():
    with TemporaryDirectory() as folder:
        site = Site(folder, DJANGO_SETTINGS_MODULE="tests.benchmarks.hall_settings")
        site.run("migrate")
        events = {players: json.loads(site.call(store_event, players)) for players in SIZES}
        with site.serving() as server:
            arbiter, connection = Visitor(server.port).enter(), HTTPConnection("127.0.0.1", server.port)
            session = arbiter.cookies["arpad-session"]  # A visitor who asks this often would be given the last page.
            print("| Page | Players | First view | Repeat ÷ empty | Poll ÷ empty | Size |")
            print("|---|--:|--:|--:|--:|--:|")
            for players, event in events.items():
                boards = iter(event["boards"])
                for name, page in PAGES.items():
                    path, times = event["path"] + page, []
                    for _ in range(15):
                        result = next(boards) | {"result": "10"}
                        assert arbiter.post(event["path"] + "manage/round/9/result/", result).status == 200
                        took, body = fetch(connection, path, Cookie=f"arpad-session={session}")
                        times.append(took)
                    html = gzip.decompress(body).decode()
                    poll = {"Arpad-Revision": re.search(r'data-revision="(\d+)', html)[1]}
                    print(
                        f"| {name} | {players:,} | {median(times):.0f} ms "
                        f"| {beside_empty(connection, path):.1f} | {beside_empty(connection, path, **poll):.1f} "
                        f"| {len(body) / 1000:.0f} kB |"
                    )
            body = fetch(connection, event["path"])[1]
            files = re.findall(r'"(/static/[^"]+)"', gzip.decompress(body).decode())
            size = len(body) + sum(len(fetch(connection, file)[1]) for file in files)
            print(
                f"\nA first visit to the standings of 1,000 players: {1 + len(files)} requests, {size / 1000:.0f} kB."
            )


if __name__ == "__main__":
    main()
