"""A Keizer season beside a plain Swiss of the same size: the standings page made from nothing, and `arpad pair`.

python -m tests.benchmarks.keizer
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.in_process import own_site
from tests.benchmarks.standings import measure
from tests.generator import generate
from tournaments.formats.trf.notes import write_notes
from tournaments.formats.trf.writer import write_trf
from tournaments.rules.format import KEIZER, SWISS

FORMATS = SWISS, KEIZER, KEIZER.with_options(until_settled=True)


def first_view(table):
    from django.test import Client

    from tests.factories import store
    from tournaments.models import Tournament, revisions

    tournament, times = store(table), []
    for attempt in range(7):
        # A new name leaves no part of the last ranking to be reused.
        tournament.entries.filter(number=1).update(name=f"Renamed {attempt}")
        revisions.raise_revisions(Tournament.objects.filter(pk=tournament.pk))
        started = time.process_time()
        assert Client().get(tournament.get_absolute_url(), headers={"host": "localhost"}).status_code == 200
        times.append(time.process_time() - started)
    return min(times)


def pair_command(table):
    with TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        path.write_bytes((write_trf(table) + write_notes(table, "standard", "own")).encode())
        return measure(5, "manage.py", "pair", str(path))[0]


def row(label, time_of, players, rounds):
    tables = [generate(1, players, rounds + 2, played=rounds, format=each, withdrawals=0) for each in FORMATS]
    assert [table.rounds_paired for table in tables] == [rounds] * len(FORMATS)
    swiss, *others = map(time_of, tables)
    cells = " | ".join(f"{took * 1000:.0f} ms ({took / swiss:.1f}×)" for took in others)
    print(f"| {label}, {players} players, {rounds} rounds | {swiss * 1000:.0f} ms | {cells} |", flush=True)


def main():
    print("| Processor time | Swiss | Keizer | Keizer, scored until it stands still |\n|---|--:|--:|--:|")
    with own_site():
        row("Standings page", first_view, 200, 40)
    row("`pair`", pair_command, 400, 8)
    row("`pair`", pair_command, 400, 39)


if __name__ == "__main__":
    main()
