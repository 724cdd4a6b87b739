"""Has gacrux check every round of fresh team Swisses that Arpad paired, and lists those in which it differs.

python -m tests.benchmarks.team_agreement [--tournaments 2000] [--first-seed N] [--tiebreaks]
"""

import argparse
from collections import Counter

from tests.team_generator import varied_teams
from tests.team_peer import gacrux_confirms_pairings, tiebreak_case
from tests.tiebreak_peer import differences


def compare_pairings(seed):
    """Most fields are small, since that is where the rules run out of easy choices. Every 50th may be large."""
    table = varied_teams(seed, 60 if seed % 50 == 0 else 16)
    return table, [] if gacrux_confirms_pairings(table) else ["pairings"]


def compare_tiebreaks(seed):
    table, lists = tiebreak_case(seed)
    return table, sorted({found[0] for codes in lists for found in differences(table, table.rounds_paired, codes)})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--tiebreaks", action="store_true", help="compare tie-breaks and ranks instead")
    options = parser.parse_args()
    count, sizes = Counter(), []
    for seed in range(options.first_seed, options.first_seed + options.tournaments):
        table, different = (compare_tiebreaks if options.tiebreaks else compare_pairings)(seed)
        sizes.append(len(table.teams.by_number))
        count.update(rounds=table.rounds_paired, different=bool(different))
        if different:
            print(f"seed {seed} ({sizes[-1]} teams):", *different, flush=True)
    print("| Tournaments | Teams | Rounds | Different |\n|--:|--:|--:|--:|")
    print(f"| {len(sizes):,} | {min(sizes)}–{max(sizes)} | {count['rounds']:,} | {count['different']} |")


if __name__ == "__main__":
    main()
