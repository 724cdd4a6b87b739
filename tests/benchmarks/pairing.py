"""`arpad pair` beside gacrux: whole processes on the same file, for every round of fresh tournaments.

python -m tests.benchmarks.pairing [--players 150 400 1000 2000] [--hard] [--seed N] [--alone]
python -m tests.benchmarks.pairing --players 6000 9998 --kept-apart
python -m tests.benchmarks.pairing --players 400 --matches

Needs a system with `os.wait4`, which reports a child's processor time and memory.
"""

import argparse
import compileall
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.generator import THREE_ONE_ZERO, generate
from tests.peer import MODULE, pairing_arguments, read_pairs
from tests.varied import positions
from tournaments.formats.trf import write_trf
from tournaments.rules.crosstable import Separation
from tournaments.rules.format import DOUBLE_SWISS

ROOT = Path(__file__).parents[2]
# A child's peak memory is never below that of its parent, so a bare interpreter starts it.
MEASURE = """
import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(used.ru_utime + used.ru_stime, megabytes, int(os.WIFSIGNALED(status)), file=sys.stderr)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    pairs: set
    stopped: bool = False


def run(*arguments, limit=0):
    """With a `limit`, the system stops the command after so many processor seconds."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, "-S", "-c", MEASURE, *arguments]
    limited = (lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))) if limit else None
    done = subprocess.run(
        command, capture_output=True, text=True, cwd=ROOT, env=environment, check=True, preexec_fn=limited
    )
    seconds, megabytes, stopped = map(float, done.stderr.splitlines()[-1].split())
    return Run(seconds, megabytes, set(read_pairs(done.stdout) or ()), bool(stopped))


def best_run(*arguments, limit=0):
    """Short runs are noisy, so a command is repeated until it has had a second."""
    runs = [run(*arguments, limit=limit)]
    while sum(each.seconds for each in runs) < 1:
        runs.append(run(*arguments))
    return min(runs)


def ordinary(seed, players):
    """Some players are absent in each round, so that odd and even fields both occur."""
    yield "ordinary", generate(seed, players, 9)


def top_third(players):
    return [Separation(frozenset(range(1, players // 3)))]


def hard(seed, players):
    shuffled = random.Random(seed).sample(range(1, players + 1), players)
    two_halves = [Separation(frozenset(shuffled[start::2][: players * 9 // 20])) for start in (0, 1)]
    yield (
        "everyone drawing",
        generate(seed, players + 1, 9, draws=1, rating_range=(2000, 2003), forfeits=0, byes=0, withdrawals=0),
    )
    yield "two groups of 45% kept apart", generate(seed, players, 9, separations=two_halves)
    yield "top third kept apart", generate(seed, players, 9, separations=top_third(players))
    yield "a third forfeited", generate(seed, players, 9, forfeits=0.33)
    yield "Baku acceleration", generate(seed, players, 9, baku=True)
    yield "3-1-0", generate(seed, players, 9, scoring=THREE_ONE_ZERO)
    if players <= 60:
        yield "nearly all play all", generate(seed, players, players - 2, byes=0, withdrawals=0)


def span(runs):
    return f"{min(runs).seconds:.2f}–{max(runs).seconds:.2f} | {max(one.megabytes for one in runs):.0f}"


def compare(sort, table, path, alone):
    ours, theirs = [], []
    for position in positions(table):
        path.write_bytes(write_trf(position).encode())
        ours.append(best_run("manage.py", "pair", str(path)))
        if not alone:
            theirs.append(best_run("-m", MODULE, *pairing_arguments(path, position)))

    cells = [f"{len(table.players):,}", sort, span(ours), "not run | | | |"]
    if theirs:
        ratios = [peer.seconds / own.seconds for own, peer in zip(ours, theirs, strict=True)]
        same = sum(own.pairs == peer.pairs for own, peer in zip(ours, theirs, strict=True))
        worst = f"{min(ratios):.1f} (round {ratios.index(min(ratios)) + 1})"
        cells[-1:] = span(theirs), worst, f"{max(ratios):.0f}", f"{same} of {len(ours)}"
    print("|", " | ".join(cells), "|", flush=True)


def compare_with_plain(seed, players, path, **variant):
    """Each round of a variant, beside the same round of a plain Swiss with the same field."""
    plain, varied = [], []
    tournaments = generate(seed, players, 9), generate(seed, players, 9, **variant)
    for both in zip(*map(positions, tournaments), strict=True):
        for runs, position in zip((plain, varied), both, strict=True):
            path.write_bytes(write_trf(position).encode())
            runs.append(best_run("manage.py", "pair", str(path)))
    ratios = [hard.seconds / easy.seconds for easy, hard in zip(plain, varied, strict=True)]
    worst = f"{max(ratios):.1f} (round {ratios.index(max(ratios)) + 1})"
    print(f"| {players:,} | {span(plain)} | {span(varied)} | {worst} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[150, 400])
    parser.add_argument("--hard", action="store_true", help="hard tournaments instead of ordinary ones")
    parser.add_argument("--alone", action="store_true", help="without gacrux, for fields that it cannot hold")
    parser.add_argument("--kept-apart", action="store_true", help="the top third kept apart, beside the plain round")
    parser.add_argument("--matches", action="store_true", help="the double Swiss, beside the plain round")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    for package in ("players", "ratings", "tournaments"):  # as installing does, and did for gacrux
        compileall.compile_dir(ROOT / package, quiet=1)
    print(f"Seed {options.seed}. Processor seconds for one round, and peak megabytes.\n")
    if options.kept_apart or options.matches:
        variant = "Double Swiss" if options.matches else "Top third kept apart"
        print(f"| Players | Plain, s | MB | {variant}, s | MB | Times slower, worst |")
        print("|--:|--:|--:|--:|--:|--:|")
    else:
        print("| Players | Tournament | Arpad, s | MB | gacrux, s | MB | Times faster, worst | Best | Same pairing |")
        print("|--:|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "round.trf")
        for players in options.players:
            if options.matches:
                compare_with_plain(options.seed, players, path, format=DOUBLE_SWISS)
            elif options.kept_apart:
                compare_with_plain(options.seed, players, path, separations=top_third(players))
            else:
                for sort, table in (hard if options.hard else ordinary)(options.seed, players):
                    compare(sort, table, path, options.alone)


if __name__ == "__main__":
    main()
