"""FIDE's test of a pairing program: tournaments of Arpad's checked by gacrux, and gacrux's checked by Arpad.

python -m tests.benchmarks.agreement FOLDER [--tournaments 50000]

It can be stopped at any time. The same command goes on from there, and `--tournaments 0` only prints the totals and
the differences. FOLDER gets a line for each tournament in results.jsonl, and the TRF of each one that differs.
"""

import argparse
import gc
import json
import random
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from tests.peer import gacrux_rounds, gacrux_tournament
from tests.team_generator import varied_teams
from tests.team_peer import method
from tests.team_peer import tiebreak_lists as team_lists
from tests.tiebreak_peer import differences, tiebreak_lists
from tests.varied import our_pairs, varied
from tournaments.formats.trf import read_trf, write_trf
from tournaments.rules.pairing import NoLegalPairing
from tournaments.rules.pairing.history import entrants
from tournaments.rules.pairing.replay import as_played, before
from tournaments.site.commands import generate

ODD_RESULTS = "STD after 0–0 or ½–0. C.07 art. 7.7 compares with the opponent's points, and gacrux with a draw's."


def size(chance):
    """Most fields are small, since that is where the criteria collide."""
    fewest, most = chance.choices([(6, 12), (13, 20), (21, 50), (51, 150)], [800, 170, 28, 2])[0]
    players = chance.randint(fewest, most)
    return players, chance.randint(4, min(players // 2 + 1, 11))


def made_by_arpad(seed, chance):
    """The sort of tournament, and its TRF."""
    players, rounds = size(chance)
    sort = chance.choices(["Swiss", "strained Swiss", "team Swiss", "round robin"], [70, 20, 7, 3])[0]
    if sort == "strained Swiss":
        return sort, write_trf(varied(chance.getrandbits(32), players))
    if sort == "team Swiss":
        return sort, write_trf(varied_teams(chance.getrandbits(32), min(players, 40)))
    if sort == "round robin":
        arguments = ["--system", "round-robin", "--players", str(chance.choice([4, 6, 8, 10]))]
    else:
        arguments = ["--players", str(players), "--rounds", str(rounds)]
    return sort, generate.report(seed, generate.parse(arguments))


def made_by_gacrux(seed, chance):
    players, rounds = size(chance)
    rates = [chance.choice(each) for each in (["0", "0.01", "0.05"], ["0", "0.05", "0.1"], ["0", "0.02", "0.1"])]
    baku = ["-a"] * (chance.random() < 0.2)
    step = chance.choice(["1", "5"] if players > 50 else ["5", "10", "15"])
    options = ["-p", str(players), "-N", str(rounds), "-R", "2400", step, "-S", *rates, *baku]
    return "Swiss", gacrux_tournament(seed, *options)


def pairs_in_file(table, number):
    played = as_played(table, number)
    return {*played.boards, *((bye, 0) for bye in played.byes)}


def checked_by_gacrux(table, text):
    """The rounds that differ. Where Arpad found no legal pairing of the next round, gacrux must find none either."""
    options = method(table) if table.teams else []
    competitors, last = table.competitors, table.rounds_paired
    theirs = gacrux_rounds(text, last, *options)
    found = [number for number in range(1, last + 1) if theirs[number] != pairs_in_file(competitors, number)]
    if last < table.rounds and len(entrants(competitors)) > 1 and gacrux_rounds(text, last + 1, *options)[last + 1]:
        found.append(last + 1)
    return found


def checked_by_arpad(table, _text):
    rounds = range(1, table.rounds_paired + 1)
    return [number for number in rounds if our_pairs(before(table, number)) != pairs_in_file(table, number)]


WAYS = {"Arpad": (made_by_arpad, checked_by_gacrux), "gacrux": (made_by_gacrux, checked_by_arpad)}


def playable(make, seed, chance):
    """A tournament that runs out of legal pairings at once, or that gacrux cannot finish, is replaced by another."""
    while True:
        with suppress(NoLegalPairing):
            sort, text = make(seed, chance)
            if (table := read_trf(text).table).rounds_paired > 2:  # Before that, gacrux divides by zero in SSSC.
                return sort, text, table


def lists_to_compare(table, seed, chance):
    """One tournament in ten is ranked by every tie-break. The others have the generator's list, or a short one."""
    lists = team_lists(table, chance) if table.teams else tiebreak_lists(table, chance, table.rounds_paired)
    if seed % 10 == 0:
        return lists
    return [lists[1] if table.tiebreaks in (("PTS",), table.structure.default_tiebreaks) else table.tiebreaks]


def differs_by_odd_results(table, text):
    """Whether STD differs, and only for those who had a 0–0, or the half of a ½–0."""
    players = table.competitors.players
    odd = {
        number
        for number, player in players.items()
        for index, turn in enumerate(player.turns)
        if turn.played and turn.outcome + players[turn.opponent].turns[index].outcome in ("00", "=0")
    }
    differing = {
        number for code, number, *_ in differences(table, table.rounds_paired, ["STD"], text) if code != "rank"
    }
    return bool(differing) and differing <= odd


def compare(maker, seed, folder):
    make, check = WAYS[maker]
    chance = random.Random(f"{maker} {seed}")
    sort, text, table = playable(make, seed, chance)
    last, lists, found = table.rounds_paired, lists_to_compare(table, seed, chance), []
    explained = []
    try:
        found += [f"round {number}" for number in check(table, text)]
        for codes in lists:
            if "STD" in codes and differs_by_odd_results(table, text):
                explained, codes = [ODD_RESULTS], [code for code in codes if code != "STD"]
            if differing := {code for code, *_ in differences(table, last, codes, text)}:
                found.append(
                    f"{' '.join(sorted(differing))} in {','.join(codes) if len(codes) < 9 else 'the long list'}"
                )
    except Exception as error:  # A crash of either program is a difference too, and must not end a run of hours.
        found.append(repr(error))
    if found:
        (folder / f"{maker}-{seed}.trf").write_text(text, newline="")
    field = len(table.competitors.players)
    values = field * sum(map(len, lists))
    counts = {"field": field, "rounds": last, "values": values}
    return {"by": maker, "seed": seed, "sort": sort, **counts, "differs": found, "explained": explained}


def print_totals(results):
    groups = defaultdict(list)
    for result in results:
        groups[result["by"], result["sort"]].append(result)
        groups[result["by"], "**all**"].append(result)
    print("| Made by | Sort | Tournaments | Field | Rounds | Tie-break values | Tournaments that differ |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for (maker, sort), group in sorted(groups.items(), key=lambda item: (item[0][0], -len(item[1]))):
        fields = [each["field"] for each in group]
        rounds, values = (sum(each[key] for each in group) for key in ("rounds", "values"))
        differ = sum(bool(each["differs"]) for each in group)
        print(
            f"| {maker} | {sort} | {len(group):,} | {min(fields)}–{max(fields)} | {rounds:,} | {values:,} | {differ} |"
        )
    for cause, count in Counter(cause for result in results for cause in result["explained"]).items():
        print(f"Not counted above, in {count} tournaments: {cause}")
    for result in results:
        if result["differs"]:
            print(f"{result['by']}-{result['seed']}.trf ({result['sort']}):", "; ".join(result["differs"]))


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tournaments", type=int, default=50_000, help="each way")
    options = parser.parse_args(argv)
    options.folder.mkdir(parents=True, exist_ok=True)
    with (options.folder / "results.jsonl").open("a+", buffering=1) as log:
        log.seek(0)
        results = [json.loads(line) for line in log]
        done = {(result["by"], result["seed"]) for result in results}
        for seed in range(options.tournaments):
            for maker in WAYS:
                if (maker, seed) not in done:
                    results.append(compare(maker, seed, options.folder))
                    log.write(json.dumps(results[-1]) + "\n")
    print_totals(results)
    return int(any(result["differs"] for result in results))


if __name__ == "__main__":
    gc.set_threshold(100_000)
    raise SystemExit(main())
