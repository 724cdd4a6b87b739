"""An arbiter's requests through the last two rounds of nine, over HTTP against `arpad serve` as shipped.

python -m tests.benchmarks.results [PLAYERS ...]
"""

import json
import re
import sys
import tempfile
import time
from collections import defaultdict
from statistics import median

from tests.sites import PASSWORD, Site, Visitor

REPEATS = 3


def prepare(sizes):
    from django.contrib.auth.models import User

    from tests.generator import generate
    from tournaments.actions.importing import store_tournament

    owner = User.objects.create_user("olga", password=PASSWORD)
    for size in sizes:
        table = generate(size, size, 9, played=7, byes=0, withdrawals=0)
        store_tournament(table, owner, [None] * size, name=f"Open {size}", rated_on="own")


def measure(arbiter, size):
    times = defaultdict(list)
    manage = f"/t/open-{size}/manage/"

    def timed(what, path, form=None):
        began = time.perf_counter()
        answer = arbiter.get(path) if form is None else arbiter.post(path, form)
        times[what].append(1000 * (time.perf_counter() - began))
        assert answer.status in (200, 302), answer.text
        return answer

    for _repeat in range(REPEATS):
        for number in (8, 9):
            here = f"{manage}round/{number}/"
            assert timed("Pair a round, backup included", f"{here}pair/", {}).status == 302
            timed("Show the draft", here)
            assert timed("Publish it", f"{here}publish/", {}).status == 302
            page = timed("Show the result page", here).text
            boards = re.findall(r"data-game=(\d+) data-board=(\d+)", page)
            games = json.loads(arbiter.get(f"{here}news/").body)["games"]
            for game, board in boards:
                what = "Save a result"
                if board == boards[-1][1]:
                    what = "Save a round's last result, with Elo" if number == 8 else "Save the event's last result"
                result = ("10", "==", "01")[int(board) % 3]
                sent = {"game": game, "seen": games[game]["stamp"], "result": result}
                assert json.loads(timed(what, f"{here}result/", sent).body)["stored"]["code"] == result
                if int(board) % 10 == 0:
                    timed("Fetch the others' results", f"{here}news/")
                    timed("Baseline: the health check", "/health/")
        timed("Preview a correction", f"{manage}round/8/board/1/?to=10")
        timed("Show the log", f"{manage}log/")
        for number in (9, 8):
            timed("Take back a round", f"{manage}round/{number}/take-back/", {"confirmed": "yes"})
    return {what: median(each) for what, each in times.items()}


def main(sizes):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        site.run("migrate")
        site.run("shell", "--no-imports", "-c", f"from {__spec__.name} import prepare; prepare({sizes})")
        with site.serving() as server:
            arbiter = Visitor(server.port).enter()
            figures = {size: measure(arbiter, size) for size in sizes}
    print("| Median, ms | " + " | ".join(f"{size:,} players" for size in sizes) + " |")
    print("|---|" + "---:|" * len(sizes))
    for what in sorted(figures[sizes[-1]], key=lambda what: not what.startswith("Save")):
        print(f"| {what} | " + " | ".join(f"{figures[size][what]:.1f}" for size in sizes) + " |")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [40, 200, 1000])
