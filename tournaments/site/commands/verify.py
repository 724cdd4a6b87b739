"""`arpad verify FILE...`: every round paired again, and compared with the file."""

import argparse
import sys
from collections.abc import Iterator

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.formats.files import read_tournament
from tournaments.formats.reading import Reading
from tournaments.rules.pairing import NoLegalPairing, Pairing, pair_round
from tournaments.rules.pairing.replay import as_played, before, same_games
from tournaments.site.commands.options import add_reading_options, print_warnings

PAIRS_SHOWN = 6


def run(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="arpad verify",
        description="Pair every round of TRF files again, and print a line for each round in which opponents, colours"
        " or the bye differ. Exits with 1 if any does.",
    )
    parser.add_argument("files", nargs="+", metavar="file")
    add_reading_options(parser)
    options = parser.parse_args(argv)
    return max([_verify(path, options) for path in options.files])


def _verify(path: str, options: argparse.Namespace) -> int:
    try:
        reading = read_tournament(path, options.encoding, options.event)
        print_warnings(reading.warnings, f"arpad: {path}:")
        differences = list(_differences(reading))
    except Refused as refusal:
        print(f"arpad: {path}: {refusal}", file=sys.stderr)
        return 2
    table = reading.table
    none = Message(
        "no differences (%(paired)s of %(rounds)s rounds paired)", paired=table.rounds_paired, rounds=table.rounds
    )
    for line in differences or [none]:
        print(f"{path}: {line}")
    return 1 if differences else 0


def _differences(reading: Reading) -> Iterator[Message]:
    def only_in(one: Pairing, other: Pairing) -> Message | str:
        shared = {*other.boards, *((bye, 0) for bye in other.byes)}
        pairs = [pair for pair in (*one.boards, *((bye, 0) for bye in one.byes)) if pair not in shared]
        shown = ", ".join(
            "-".join(str(reading.file_numbers.get(n, n) or "bye") for n in pair) for pair in pairs[:PAIRS_SHOWN]
        )
        if len(pairs) > PAIRS_SHOWN:
            return Message("%(pairs)s and %(more)s more", pairs=shown, more=len(pairs) - PAIRS_SHOWN)
        return shown or Message("nothing")

    table = reading.table.competitors
    for number in range(1, table.rounds_paired + 1):
        played = as_played(table, number)
        try:
            # A round in which at most one player took part leaves nothing to choose.
            due = pair_round(before(table, number)) if played.boards else played
        except NoLegalPairing as refusal:
            yield Message("round %(round)s differs: %(cause)s", round=number, cause=refusal.message)
            continue
        if table.structure.fixed_schedule:  # Files show the free round as a bye of any kind.
            played = played._replace(bye=due.bye)
        if not same_games(played, due):
            in_file, by_rule = only_in(played, due), only_in(due, played)
            yield Message(
                "round %(round)s differs: the file has %(in_file)s where the rules give %(by_rule)s",
                round=number,
                in_file=in_file,
                by_rule=by_rule,
            )
