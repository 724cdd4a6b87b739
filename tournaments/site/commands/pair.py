"""`arpad pair FILE`: the next round, in the form that pairing engines share."""

import sys

from players.shared.messages import Counted, Message
from players.shared.refusals import BadFile
from tournaments.formats.files import read_tournament
from tournaments.formats.reading import Reading
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing import NoLegalPairing, Pairing, pair_round
from tournaments.site.commands.options import add_reading_options, print_warnings


def run(argv: list[str]) -> int:
    if len(argv) == 1 and not argv[0].startswith("-"):  # A file alone needs no parser, which takes a tenth of the time.
        return pair(read_tournament(argv[0]))
    import argparse

    parser = argparse.ArgumentParser(
        prog="arpad pair",
        description="Pair the next round of a TRF file. Prints the number of pairs, then `white black` for each board;"
        " the bye is `n 0`. Exits with 1 if there is no legal pairing.",
    )
    parser.add_argument("file")
    add_reading_options(parser)
    options = parser.parse_args(argv)
    return pair(read_tournament(options.file, options.encoding, options.event))


def pair(reading: Reading) -> int:
    print_warnings(reading.warnings)
    try:
        pairing = _next_round(reading)
    except NoLegalPairing as refusal:
        print("arpad:", refusal, file=sys.stderr)
        return 1
    pairs = [*pairing.boards, *((bye, 0) for bye in pairing.byes)]
    in_file = reading.file_numbers.get
    print("\n".join([str(len(pairs)), *[f"{in_file(white, white)} {in_file(black, black)}" for white, black in pairs]]))
    return 0


def _pairing(table: Crosstable) -> Pairing:
    """The site asks the arbiter when only one is present. Programs expect an engine to give that player the bye."""
    try:
        return pair_round(table)
    except NoLegalPairing:
        present = [] if table.structure.fixed_field else table.engine.checklist(table)
        if len(present) == 1 and present[0].may_have_bye:
            return Pairing((), present[0].number)
        raise


def _next_round(reading: Reading) -> Pairing:
    table = reading.table.competitors
    following = table.rounds_paired + 1
    if reading.rounds_stated or table.structure.fixed_field:
        if following > table.rounds:
            raise BadFile(
                Counted(
                    "The only round is paired. For another, raise the number in record 142 or XXR.",
                    "All %(count)s rounds are paired. For another, raise the number in record 142 or XXR.",
                    count=table.rounds,
                )
            )
        return _pairing(table)
    # Only the last round has rules of its own, for topscorers. If they change nothing, the number is not needed.
    as_last = _pairing(table._replace(rounds=following))
    try:
        same = _pairing(table._replace(rounds=following + 1)).boards == as_last.boards
    except NoLegalPairing:
        same = False
    if not same:
        raise BadFile(
            Message(
                "The pairing depends on whether round %(round)s is the last, and the file does not say."
                " Add a line with the number of rounds, such as `142 %(round)s`.",
                round=following,
            )
        )
    return as_last
