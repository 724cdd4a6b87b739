"""Pairs fresh tournaments round by round with Arpad and with gacrux, and lists every round in which they differ.

python -m tests.benchmarks.pairing_agreement [--tournaments 3000] [--cache FOLDER]
"""

import argparse
import hashlib
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from tests.peer import gacrux_output, read_pairs
from tests.varied import our_pairs, positions, sort_of, varied
from tournaments.formats.trf import write_trf


def answer(table, cache):
    path = cache / hashlib.sha256(write_trf(table).encode()).hexdigest()
    if not path.exists():
        path.write_text(gacrux_output(table))
    return read_pairs(path.read_text())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, help="keeps gacrux's answers for the next run")
    options = parser.parse_args()
    counts, sizes = defaultdict(Counter), defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        cache = options.cache or Path(scratch)
        cache.mkdir(exist_ok=True)
        for seed in range(options.first_seed, options.first_seed + options.tournaments):
            table, sort = varied(seed), sort_of(seed)
            sizes[sort].append(len(table.players))
            for position in positions(table):
                ours, theirs = our_pairs(position), answer(position, cache)
                differs = theirs is None or ours != set(theirs)
                counts[sort].update(rounds=1, impossible=not ours, different=differs)
                if differs:
                    print(
                        f"seed {seed} ({sort}, {len(table.players)} players), round {position.rounds_paired + 1}",
                        flush=True,
                    )
    print("| Sort | Tournaments | Players | Rounds | With no legal pairing | Different |\n|---|--:|--:|--:|--:|--:|")
    for sort, count in counts.items():
        players = f"{min(sizes[sort])}–{max(sizes[sort])}"
        cells = sort, len(sizes[sort]), players, count["rounds"], count["impossible"], count["different"]
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
