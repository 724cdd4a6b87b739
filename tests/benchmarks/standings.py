"""`arpad standings` beside gacrux's tie-break checker: whole processes on the same fresh file.

python -m tests.benchmarks.standings [--players 40 200 1000 9999] [--seed N]
"""

import argparse
import compileall
import csv
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.generator import generate
from tournaments.formats.trf import write_trf

ROOT = Path(__file__).parents[2]
LISTS = {
    "usual": "BH/C1,BH,SB,DE,WIN,WON,BPG,PS,ARO,TPR,APRO,KS",
    "costliest": "DE,BH/M1,SB/C1,AOB,ARO/C1,TPR,PTP,APRO,APPO,PS/C1,STD,FB/C1",
}
LARGEST_FOR_GACRUX = 2000


def measure(tries, *arguments):
    """The least processor time of some runs, and what the last one printed."""
    times = []
    for _ in range(tries):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, cwd=ROOT, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times), done.stdout.splitlines()


def compare(path, players, codes):
    ours, lines = measure(5, "manage.py", "standings", path, "--tiebreaks", codes, "--csv")
    if players > LARGEST_FOR_GACRUX:
        return ours, "not run | |"
    theirs, answer = measure(3, "-m", "gacrux.tiebreakchecker", "-i", path, "-s", "-dT", "-t", "PTS", *codes.split(","))
    ranks = {row["StartNo"]: row["Rank"] for row in csv.DictReader(answer, delimiter="\t")}
    same = sum(ranks[row["no"]] == row["rank"] for row in csv.DictReader(lines))
    return ours, f"{theirs:.3f} | {theirs / ours:.1f} | {same:,}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[40, 200, 1000, 9999])
    parser.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(2)))
    options = parser.parse_args()
    for package in ("players", "ratings", "tournaments"):  # as an installation has them
        compileall.compile_dir(ROOT / package, quiet=1)
    print(f"Seed {options.seed}, nine rounds, twelve tie-breaks, seconds of processor time.\n")
    print("| Players | List | Arpad | gacrux | Times faster | Same ranks |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        for players in options.players:
            path.write_bytes(write_trf(generate(options.seed, players, 9)).encode())
            for name, codes in LISTS.items():
                ours, peer = compare(str(path), players, codes)
                print(f"| {players:,} | {name} | {ours:.3f} | {peer} |", flush=True)


if __name__ == "__main__":
    main()
