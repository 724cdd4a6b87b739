"""How long an import holds SQLite's write lock, beside the same import made without a rehearsal.

python -m tests.benchmarks.import_lock [PLAYERS ...]
"""

import sys
import time
from collections import defaultdict
from itertools import count, product
from statistics import median
from unittest.mock import patch

from tests.benchmarks.in_process import own_site

SEEDS = count()


def timed(action, *arguments, **options):
    """Milliseconds from the start of the longest transaction to its commit, and for the whole action."""
    from django.db import connection

    begin, commit, held = connection._start_transaction_under_autocommit, connection.commit, []

    def begun():
        begin()
        held.append([time.perf_counter()] * 2)  # The rehearsal's own transaction is never committed.

    def committed():
        commit()
        held[-1][1] = time.perf_counter()

    with patch.multiple(connection, _start_transaction_under_autocommit=begun, commit=committed):
        began = time.perf_counter()
        action(*arguments, **options)
        return 1000 * max(end - start for start, end in held), 1000 * (time.perf_counter() - began)


def imports(size, user):
    from tests.generator import generate
    from tournaments.actions.creating import create_tournament
    from tournaments.actions.entry_lists import enter_list
    from tournaments.actions.importing import describe
    from tournaments.actions.uploading import import_tournament

    seed = next(SEEDS)
    table = generate(seed, size, 9)
    people = [person._replace(name=f"{person.name} {'x' * (seed + 2)}", fide_id=0) for person in describe(table)]
    yield "A tournament", timed(import_tournament, table.after(8), None, [None] * size, rated_on="own")
    yield "Replacing it", timed(import_tournament, table, None, None, replace=True, rated_on="own")
    yield "An entry list", timed(enter_list, create_tournament(user, name="Open"), user, people, {}, confirmed=True)


def run():
    from django.contrib.auth.models import User

    from players.shared import rehearsal

    user = User.objects.create_superuser("olga")
    print("| Import | Players | Lock, ms | Unrehearsed | In all, ms | Unrehearsed |\n|---|--:|--:|--:|--:|--:|")
    for size in map(int, sys.argv[1:] or (1000, 9999)):
        times = defaultdict(lambda: defaultdict(list))
        for _repeat, large in product(range(3), (rehearsal.LARGE, sys.maxsize)):
            with patch.object(rehearsal, "LARGE", large):
                for name, taken in imports(size, user):
                    times[name][large].append(taken)
        for name, both in times.items():
            cells = [f"{median(run[part] for run in runs):,.0f}" for part in (0, 1) for runs in both.values()]
            print(f"| {name} | {size:,} | {' | '.join(cells)} |")


if __name__ == "__main__":
    with own_site():
        run()
