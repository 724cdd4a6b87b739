"""`arpad pair FILE`: the next round, in the form that pairing engines share."""

import argparse
import sys

from players.shared.refusals import BadFile
from tournaments.formats.files import read_tournament
from tournaments.formats.reading import Reading
from tournaments.rules.pairing import NoLegalPairing, Pairing, pair_round


def run(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="arpad pair",
        description="Pair the next round of a TRF file. Prints the number of pairs, then `white black` for each board;"
        " the bye is `n 0`. Exits with 1 if there is no legal pairing.",
    )
    parser.add_argument("file")
    parser.add_argument("--encoding", help="of the file, if it is read wrongly without")
    options = parser.parse_args(argv)
    reading = read_tournament(options.file, options.encoding)
    try:
        pairing = _next_round(reading)
    except NoLegalPairing as refusal:
        print("arpad:", refusal, file=sys.stderr)
        return 1
    for doubt in reading.doubts:
        print("arpad: note:", doubt, file=sys.stderr)
    pairs = [*pairing.boards, (pairing.bye, 0)] if pairing.bye else pairing.boards
    in_file = reading.file_numbers.get
    print("\n".join([str(len(pairs)), *[f"{in_file(white, white)} {in_file(black, black)}" for white, black in pairs]]))
    return 0


def _next_round(reading: Reading) -> Pairing:
    table = reading.table
    following = table.rounds_paired + 1
    if reading.rounds_stated:
        if following > table.rounds:
            raise BadFile(f"All {table.rounds} rounds are paired. For another, raise the number in record 142 or XXR.")
        return pair_round(table)
    # The number of rounds matters only in that the last one has topscorers.
    as_last = pair_round(table._replace(rounds=following))
    try:
        same = pair_round(table._replace(rounds=following + 1)).boards == as_last.boards
    except NoLegalPairing:
        same = False
    if not same:
        raise BadFile(
            f"The pairing depends on whether round {following} is the last, and the file does not say."
            f" Add a line with the number of rounds, such as `142 {following}`."
        )
    return as_last
