"""The "why" pages of a round with a 40% club kept apart, beside that round's pairings page.

python -m tests.benchmarks.explanations [--players 1000] [--seed N]

A result is entered before each view, so every page is made afresh. Times are processor milliseconds. A single
view is noisy, so all is done on three copies of the tournament, and each view counts with its least time.
"""

import argparse
import gc
import random
import time
from statistics import median

from tests.benchmarks.in_process import own_site
from tests.generator import generate, with_round
from tournaments.rules.crosstable import Result, Separation
from tournaments.rules.pairing import pair_round

ROUND = 8
READING = 2  # seconds from the first view of the pairings to the first tap on a board


def round_in_play(seed, players):
    """The club's members are the stronger for the most part, so that many of them float a long way."""
    club = random.Random(seed).sample(range(1, players // 2), players * 2 // 5)
    table = generate(seed, players, 9, played=ROUND - 1, separations=[Separation(frozenset(club))])
    pairing = pair_round(table)
    return with_round(table, pairing, [Result.PENDING] * len(pairing.boards)), len(pairing.boards)


def measure(table, boards):
    from django.test import Client
    from django.urls import reverse

    from tests.factories import store
    from tests.playing import enter_on

    tournament, client = store(table), Client(SERVER_NAME="localhost")
    open_boards = iter(range(1, boards + 1))

    def view(name, *arguments):
        enter_on(tournament, None, ROUND, next(open_boards), Result.DRAW)
        started = time.process_time()
        response = client.get(reverse(name, args=[tournament.slug, *arguments]), HTTP_ACCEPT_ENCODING="gzip")
        assert response.status_code == 200
        return 1000 * (time.process_time() - started)

    view("round", 1), view("why-pairing", 1, 1)  # These load the templates.
    gc.freeze()  # The server's processes set the collector up in this way.
    gc.set_threshold(50_000)
    view("round", ROUND)
    started = time.process_time()
    time.sleep(READING)
    ahead = 1000 * (time.process_time() - started)
    first = view("why-pairing", ROUND, boards // 3)
    pages = [(view("round", ROUND), view("why-pairing", ROUND, board)) for board in range(1, boards, boards // 40)]
    return [page for page, _ in pages], [ahead], [first], [why for _, why in pages]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with own_site():
        table, boards = round_in_play(options.seed, options.players)
        copies = [measure(table, boards) for _copy in range(3)]
    pages, [ahead], [first], later = (list(map(min, *times)) for times in zip(*copies, strict=True))
    pairings = median(pages)
    print("| Players | Pairings page | Done ahead, once | First “why” page | Later ones, median | Later ones, worst |")
    print("|--:|--:|--:|--:|--:|--:|")
    cells = [f"{took:.0f} ms ({took / pairings:.1f}x)" for took in (first, median(later), max(later))]
    print(f"| {options.players:,} | {pairings:.0f} ms | {ahead:.0f} ms | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
