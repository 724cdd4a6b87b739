"""`arpad standings FILE`"""

import argparse
import gc
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from players.rules.people import MAX_RATING
from players.shared.files.downloads import Value, write_csv
from players.shared.refusals import Refused
from tournaments.formats.files import read_tournament
from tournaments.formats.standings import standings_rows
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.rating import file_rules, rate, table_strength
from tournaments.rules.standings import Ranking, rank
from tournaments.rules.tiebreaks.edition import Edition

HEADINGS = {"no": "No.", "k": "K"}
NAME_COLUMN = 2


def run(argv: list[str]) -> int:
    options = _options(argv)
    gc.disable()  # everything built here lives until the process ends; collecting costs a third of a large run
    try:
        _print_standings(options)
    finally:
        gc.enable()
    return 0


def _options(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="arpad standings", description="Print the standings of a TRF or PGN file.")
    add = parser.add_argument
    add("file", type=Path)
    add("--tiebreaks", default="", metavar="CODES", help="such as BH/C1,SB; default: the file's, or the system's")
    add("--rules", choices=("fide", "elo"), default="fide", help="rate by FIDE's table (default) or by Elo's formula")
    add("--csv", action="store_true", help="print CSV")
    add("--round", type=int, metavar="N", help="the standings after this round; default: the last complete one")
    add("--edition", choices=[each.value for each in Edition], help="of the tie-break rules; default: by start date")
    add("--unrated", type=int, metavar="RATING", help="what unrated players count as in tie-breaks by rating")
    add("--encoding", help="of the file, where it is misread")
    return parser.parse_args(argv)


def _print_standings(options: argparse.Namespace) -> None:
    table = read_tournament(options.file, options.encoding).table
    if options.round is not None and not 0 <= options.round <= table.rounds_complete:
        raise Refused(f"--round {options.round}: the file has {table.rounds_complete} complete rounds.")
    if options.unrated is not None:
        if not 0 < options.unrated <= MAX_RATING:
            raise Refused(f"--unrated {options.unrated}: a rating is between 1 and {MAX_RATING}.")
        table = table._replace(unrated_rating=options.unrated)
    codes = options.tiebreaks.replace(",", " ").split()
    ranking = rank(table, codes, after=options.round, edition=options.edition and Edition(options.edition))
    rows = standings_rows(ranking, rate(ranking.table, file_rules(table, options.rules == "fide")))
    if options.csv:
        sys.stdout.write(write_csv(rows).decode("utf-8-sig").replace("\r\n", "\n"))
    else:
        print(*_heading(table, ranking), "", *_aligned(rows), sep="\n")
    if ranking.dropped:
        print(
            f"arpad: {', '.join(tiebreak.code for tiebreak in ranking.dropped)} not applied, because some players are "
            "unrated (C.07 article 10). --unrated gives them a rating.",
            file=sys.stderr,
        )


def _heading(table: Crosstable, ranking: Ranking) -> Iterator[str]:
    if table.details.name:
        yield table.details.name
    if table.finished and ranking.round == table.rounds_paired:
        yield f"Final standings after round {ranking.round}"
    else:
        yield f"Standings after round {ranking.round} of {table.rounds}" if ranking.round else "Start list"
    mean, category = table_strength(table)
    if mean:
        yield f"Mean rating {mean}, Category {category}" if category else f"Mean rating {mean}"


def _aligned(rows: Iterable[list[Value]]) -> Iterator[str]:
    header, *lines = [["" if value is None else str(value) for value in row] for row in rows]
    header = [HEADINGS.get(name, name[0].upper() + name[1:]) for name in header]
    widths = [max(map(len, column)) for column in zip(header, *lines, strict=True)]
    layout = "  ".join(f"{{:{'<' if index == NAME_COLUMN else '>'}{width}}}" for index, width in enumerate(widths))
    return (layout.format(*line).rstrip() for line in (header, *lines))
