"""`arpad verify FILE...`: every round paired again and the ranks worked out, and compared with the file."""

import argparse
import sys
from collections.abc import Iterator, Sequence

from players.shared.files.text import decode
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.formats.files import read_bytes, read_tournament
from tournaments.formats.reading import Reading
from tournaments.rules.pairing import NoLegalPairing
from tournaments.rules.pairing.broken_rules import broken_in_round
from tournaments.rules.pairing.replay import differences
from tournaments.site.commands.options import add_reading_options, print_warnings
from tournaments.site.commands.verify_ranks import rank_differences

PAIRS_SHOWN = 6


def run(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="arpad verify",
        description="Pair every round of TRF files again, and print a line for each round in which opponents, colours"
        " or the bye differ, and for ranks that break the file's list of tie-breaks. Exits with 1 if there is any.",
    )
    parser.add_argument("files", nargs="+", metavar="file")
    parser.add_argument("--round", type=int, metavar="N", help="check only this round's pairing")
    add_reading_options(parser)
    options = parser.parse_args(argv)
    return max([_verify(path, options) for path in options.files])


def _verify(path: str, options: argparse.Namespace) -> int:
    try:
        reading = read_tournament(data := read_bytes(path), options.encoding, options.event)
        print_warnings(reading.warnings, f"arpad: {path}:")
        if noted := tuple(reading.table.paired_on):
            note = Message(
                "These rounds are checked on what the file says they were paired on: %(rounds)s.", rounds=noted
            )
            print(f"arpad: {path}: {note}", file=sys.stderr)
        rounds = _rounds(reading, options.round)
        if reading.table.engine.automatic:
            found = list(_differences(reading, rounds))
        else:
            note = Message(
                "This tournament is paired by hand, or by a system that Arpad lacks. Its pairings are checked only for "
                "repeats, colours, byes and forbidden pairs."
            )
            print(f"arpad: {path}: {note}", file=sys.stderr)
            found = list(_broken_rules(reading, rounds))
        if options.round is None and reading.file_type == "TRF":
            faults, remarks = rank_differences(decode(data, options.encoding)[0], reading)
            print_warnings(remarks, f"arpad: {path}:")
            found += faults
    except Refused as refusal:
        print(f"arpad: {path}: {refusal}", file=sys.stderr)
        return 2
    table = reading.table
    none = Message(
        "no differences (%(paired)s of %(rounds)s rounds paired)", paired=table.rounds_paired, rounds=table.rounds
    )
    if options.round:
        none = Message("no differences in round %(round)s", round=options.round)
    for line in found or [none]:
        print(f"{path}: {line}")
    return 1 if found else 0


def _rounds(reading: Reading, only: int | None) -> Sequence[int]:
    paired = range(1, reading.table.rounds_paired + 1)
    if only is not None and only not in paired:
        raise Refused(Message("The file has no pairing of round %(round)s.", round=only))
    return [only] if only else paired


def _broken_rules(reading: Reading, rounds: Sequence[int]) -> Iterator[Message]:
    for number in rounds:
        for cause in broken_in_round(reading.table.competitors, number):
            yield Message("round %(round)s breaks a rule: %(cause)s", round=number, cause=cause)


def _differences(reading: Reading, rounds: Sequence[int]) -> Iterator[Message]:
    def listed(pairs: list[tuple[int, int]]) -> Message | str:
        shown = ", ".join(
            "-".join(str(reading.file_numbers.get(n, n) or "bye") for n in pair) for pair in pairs[:PAIRS_SHOWN]
        )
        if len(pairs) > PAIRS_SHOWN:
            return Message("%(pairs)s and %(more)s more", pairs=shown, more=len(pairs) - PAIRS_SHOWN)
        return shown or Message("nothing")

    table = reading.table.competitors
    for number in rounds:
        try:
            in_file, by_rule = differences(table, number)
        except NoLegalPairing as refusal:
            yield Message("round %(round)s differs: %(cause)s", round=number, cause=refusal.message)
            continue
        if in_file or by_rule:
            yield Message(
                "round %(round)s differs: the file has %(in_file)s where the rules give %(by_rule)s",
                round=number,
                in_file=listed(in_file),
                by_rule=listed(by_rule),
            )
