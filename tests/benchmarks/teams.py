"""`arpad pair` on a team Swiss beside gacrux, and the teams' standings beside those of 1,000 players.

python -m tests.benchmarks.teams [--teams 50 180 500] [--rounds 2 6 11] [--seed N]

Whole processes on the same fresh file. gacrux takes minutes for a round of 500 teams, so choose the rounds there.
"""

import argparse
import compileall
import random
import tempfile
from pathlib import Path

from tests.benchmarks.pairing import ROOT, best_run, span
from tests.benchmarks.standings import measure
from tests.generator import generate
from tests.peer import MODULE, pairing_arguments
from tests.team_generator import generate_teams
from tests.team_peer import method
from tournaments.formats.trf import write_trf

ROUNDS = 11


def compare_pairing(seed, teams, rounds, path):
    ours, theirs = [], []
    for number in rounds:
        position = generate_teams(seed, teams, ROUNDS, played=number - 1)
        path.write_bytes(write_trf(position).encode())
        ours.append(best_run("manage.py", "pair", str(path)))
        theirs.append(best_run("-m", MODULE, *pairing_arguments(path, position), *method(position)))
    ratios = [peer.seconds / own.seconds for own, peer in zip(ours, theirs, strict=True)]
    same = sum(bool(own.pairs) and own.pairs == peer.pairs for own, peer in zip(ours, theirs, strict=True))
    worst = f"{min(ratios):.1f} (round {rounds[ratios.index(min(ratios))]})"
    print(
        f"| {teams} | {span(ours)} | {span(theirs)} | {worst} | {max(ratios):.0f} | {same} of {len(ours)} |", flush=True
    )


def compare_standings(seed, path):
    seconds = []
    for table in (generate_teams(seed, 180, ROUNDS), generate(seed, 1000, ROUNDS)):
        path.write_bytes(write_trf(table).encode())
        seconds.append(measure(7, "manage.py", "standings", str(path), "--csv")[0])
    teams, players = seconds
    print(f"\nStandings of 180 teams: {teams:.3f} s. Of 1,000 players: {players:.3f} s. Ratio {teams / players:.2f}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, nargs="*", default=[50, 180])
    parser.add_argument("--rounds", type=int, nargs="+", choices=range(1, ROUNDS + 1), default=range(1, ROUNDS + 1))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    for package in ("players", "ratings", "tournaments"):  # as installing does, and did for gacrux
        compileall.compile_dir(ROOT / package, quiet=1)
    print(
        f"Seed {options.seed}, {ROUNDS} rounds on four boards. Processor seconds for one round, and peak megabytes.\n"
    )
    print("| Teams | Arpad, s | MB | gacrux, s | MB | Times faster, worst | Best | Same pairing |")
    print("|--:|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "round.trf")
        for teams in options.teams:
            compare_pairing(options.seed, teams, options.rounds, path)
        compare_standings(options.seed, path)


if __name__ == "__main__":
    main()
