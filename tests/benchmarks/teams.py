"""`arpad pair` on a team Swiss beside gacrux, and the teams' standings beside those of 1,000 players.

python -m tests.benchmarks.teams [--teams 50 180 500] [--rounds 2 6 11] [--seed N] [--stop-after SECONDS]

Whole processes on the same fresh file. gacrux can take minutes for a round of 500 teams. Where `--stop-after` cuts it
short, the round's ratio is a lower bound and its pairing is not compared.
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


def compare_pairing(seed, teams, rounds, path, limit):
    ours, theirs = [], []
    for number in rounds:
        position = generate_teams(seed, teams, ROUNDS, played=number - 1)
        path.write_bytes(write_trf(position).encode())
        ours.append(best_run("manage.py", "pair", str(path)))
        theirs.append(best_run("-m", MODULE, *pairing_arguments(path, position), *method(position), limit=limit))
    ratios = [peer.seconds / own.seconds for own, peer in zip(ours, theirs, strict=True)]
    stopped = [peer.stopped for peer in theirs]
    same = sum(bool(own.pairs) and own.pairs == peer.pairs for own, peer in zip(ours, theirs, strict=True))
    shown = [f"{'over ' if cut else ''}{ratio:.1f}" for ratio, cut in zip(ratios, stopped, strict=True)]
    worst, best = ratios.index(min(ratios)), ratios.index(max(ratios))
    compared = f"{same} of {stopped.count(False)}" + (f"; {sum(stopped)} stopped" if any(stopped) else "")
    cells = teams, span(ours), span(theirs), f"{shown[worst]} (round {rounds[worst]})", shown[best], compared
    print("|", " | ".join(map(str, cells)), "|", flush=True)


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
    parser.add_argument("--stop-after", type=int, default=0, metavar="SECONDS", help="gacrux's time for one round")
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
            compare_pairing(options.seed, teams, options.rounds, path, options.stop_after)
        compare_standings(options.seed, path)


if __name__ == "__main__":
    main()
