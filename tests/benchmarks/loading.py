"""Reading the games of nine rounds: as one JSON text for each round, beside a plain query for the same rows.

python -m tests.benchmarks.loading [PLAYERS ...]
"""

import sys
import time
from contextlib import contextmanager, nullcontext
from statistics import median
from threading import Event, Thread

from tests.benchmarks.in_process import own_site


@contextmanager
def another_thread_busy():
    """As when a server makes a page beside an arbiter's request."""
    done = Event()

    def spin():
        while not done.is_set():
            pass

    thread = Thread(target=spin)
    thread.start()
    yield
    done.set()
    thread.join()


def milliseconds(work, repeats=7):
    times = []
    for _repeat in range(repeats):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


def measure(size):
    from tests.factories import store
    from tests.generator import generate
    from tournaments.models import Game, turns

    tournament = store(generate(size, size, 9), rated_on="")
    rounds = list(tournament.rounds.values_list("id", flat=True))
    numbers = dict(tournament.entries.values_list("id", "number"))
    games = Game.objects.filter(round__in=rounds)

    def rows():
        list(games.values_list("round", "white", "black", "match__table", "result", "rated", "rated_as"))

    def unchanged():
        turns.turns_by_round(rounds, numbers, tournament.match_rules)

    def first_time():
        turns._turns.cache_clear()
        unchanged()

    for company, name in [(nullcontext, "alone"), (another_thread_busy, "beside a busy thread")]:
        with company():
            figures = " | ".join(f"{milliseconds(work):.1f}" for work in (rows, first_time, unchanged))
        print(f"| {size:,} players, {name} | {figures} |")


if __name__ == "__main__":
    sys.setswitchinterval(0.001)
    with own_site():
        print(
            "| Median, ms | Baseline: bare rows | Turns, first time | Turns, unchanged rounds |\n|---|---:|---:|---:|"
        )
        for size in map(int, sys.argv[1:] or (150, 1000)):
            measure(size)
