"""Ranks fresh tournaments with Arpad and with gacrux, and lists every value and rank in which they differ.

python -m tests.benchmarks.tiebreak_agreement [--tournaments 1200] [--first-seed N]
"""

import argparse
from collections import Counter

from tests.tiebreak_peer import case, differences


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=1200)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    tournaments, values, ranks, differing = Counter(), Counter(), Counter(), Counter()
    for seed in range(options.first_seed, options.first_seed + options.tournaments):
        table, after, lists = case(seed)
        tournaments[table.format.code] += 1
        for codes in lists:
            values[table.format.code] += len(codes) * len(table.players)
            ranks[table.format.code] += len(table.players)
            if found := list(differences(table, after, codes)):
                differing[table.format.code] += len(found)
                print(f"seed {seed}, {','.join(codes)}: {found[:3]}")
    print("| System | Tournaments | Values | Ranks | Differences |\n|---|---|---|---|---|")
    for system, count in tournaments.most_common():
        print(f"| {system} | {count:,} | {values[system]:,} | {ranks[system]:,} | {differing[system]} |")
    raise SystemExit(bool(differing))


if __name__ == "__main__":
    main()
