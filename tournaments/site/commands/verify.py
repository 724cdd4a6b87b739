"""`arpad verify FILE...`: every round paired again, and compared with the file."""

import argparse
import sys
from collections.abc import Iterator

from players.shared.refusals import Refused
from tournaments.formats.files import read_tournament
from tournaments.formats.reading import Reading
from tournaments.rules.pairing import NoLegalPairing, Pairing, pair_round
from tournaments.rules.pairing.replay import as_played, before, same_games

PAIRS_SHOWN = 6


def run(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="arpad verify",
        description="Pair every round of TRF files again, and print a line for each round in which opponents, colours"
        " or the bye differ. Exits with 1 if any does.",
    )
    parser.add_argument("files", nargs="+", metavar="file")
    parser.add_argument("--encoding", help="of the files, if they are read wrongly without")
    options = parser.parse_args(argv)
    return max([_verify(path, options.encoding) for path in options.files])


def _verify(path: str, encoding: str | None) -> int:
    try:
        reading = read_tournament(path, encoding)
        differences = list(_differences(reading))
    except Refused as refusal:
        print(f"arpad: {path}: {refusal}", file=sys.stderr)
        return 2
    for line in differences or [
        f"no differences ({reading.table.rounds_paired} of {reading.table.rounds} rounds paired)"
    ]:
        print(f"{path}: {line}")
    return 1 if differences else 0


def _differences(reading: Reading) -> Iterator[str]:
    def only_in(one: Pairing, other: Pairing) -> str:
        shared = {*other.boards, (other.bye, 0)}
        pairs = [pair for pair in (*one.boards, (one.bye, 0)) if pair[0] and pair not in shared]
        shown = ", ".join(
            "-".join(str(reading.file_numbers.get(n, n) or "bye") for n in pair) for pair in pairs[:PAIRS_SHOWN]
        )
        return f"{shown} and {len(pairs) - PAIRS_SHOWN} more" if len(pairs) > PAIRS_SHOWN else shown or "nothing"

    table = reading.table
    for number in range(1, table.rounds_paired + 1):
        played = as_played(table, number)
        try:
            # A round in which at most one player took part leaves nothing to choose.
            due = pair_round(before(table, number)) if played.boards else played
        except NoLegalPairing as refusal:
            yield f"round {number} differs: {refusal}"
            continue
        if table.structure.fixed_schedule:  # Files show the free round as a bye of any kind.
            played = played._replace(bye=due.bye)
        if not same_games(played, due):
            in_file, by_rule = only_in(played, due), only_in(due, played)
            yield f"round {number} differs: the file has {in_file} where the rules give {by_rule}"
