"""`arpad standings FILE`"""

import argparse
import gc
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from players.rules.people import MAX_RATING
from players.shared.files.downloads import Value, write_csv
from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from tournaments.formats.files import read_tournament
from tournaments.formats.standings import standings_rows, team_standings_rows
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.rating import file_rules, rate, table_strength
from tournaments.rules.standings import Ranking, rank
from tournaments.rules.tiebreaks.edition import Edition
from tournaments.site.commands.options import add_reading_options, print_warnings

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
    add("--players", action="store_true", help="in a team event, rank the players instead of the teams")
    add("--round", type=int, metavar="N", help="the standings after this round; default: the last complete one")
    add("--edition", choices=[each.value for each in Edition], help="of the tie-break rules; default: by start date")
    unrated = parser.add_mutually_exclusive_group().add_argument
    unrated("--unrated", type=int, metavar="RATING", help="what unrated players count as in tie-breaks by rating")
    unrated("--skip-unrated", action="store_true", help="leave games against the unrated out of those tie-breaks")
    add_reading_options(parser)
    return parser.parse_args(argv)


def _print_standings(options: argparse.Namespace) -> None:
    reading = read_tournament(options.file, options.encoding, options.event)
    print_warnings(reading.warnings)
    table = reading.table
    if options.round is not None and not 0 <= options.round <= table.rounds_complete:
        raise Refused(
            Counted(
                "--round %(round)s: the file has %(count)s complete round.",
                "--round %(round)s: the file has %(count)s complete rounds.",
                count=table.rounds_complete,
                round=options.round,
            )
        )
    if options.unrated is not None:
        if not 0 < options.unrated <= MAX_RATING:
            raise Refused(
                Message(
                    "--unrated %(rating)s: a rating is between 1 and %(most)s.", rating=options.unrated, most=MAX_RATING
                )
            )
        table = table._replace(unrated_rating=options.unrated)
    if options.skip_unrated:
        table = table._replace(unrated_rating=0, unrated_left_out=True)
    codes = options.tiebreaks.replace(",", " ").split()
    ranked = table if options.players else table.competitors
    ranking = rank(ranked, codes, after=options.round, edition=options.edition and Edition(options.edition))
    if ranked.of_teams:
        rows = team_standings_rows(ranking)
    else:
        rows = standings_rows(ranking, rate(ranking.table, file_rules(table, options.rules == "fide")))
    if options.csv:
        sys.stdout.write(write_csv(rows).decode("utf-8-sig").replace("\r\n", "\n"))
    else:
        print(*_heading(table, ranking), "", *_aligned(rows), sep="\n")
    if ranking.dropped:
        note = Message(
            "%(codes)s not applied, because some players are unrated (C.07 article 10). --unrated gives them a rating.",
            codes=tuple(tiebreak.code for tiebreak in ranking.dropped),
        )
        print("arpad:", note, file=sys.stderr)


def _heading(table: Crosstable, ranking: Ranking) -> Iterator[Message | str]:
    if table.details.name:
        yield table.details.name
    if table.finished and ranking.round == table.rounds_paired:
        yield Message("Final standings after round %(round)s", round=ranking.round)
    elif ranking.round:
        yield Message("Standings after round %(round)s of %(rounds)s", round=ranking.round, rounds=table.rounds)
    else:
        yield Message("Start list")
    if table.teams:
        return
    mean, category = table_strength(table)
    if category:
        yield Message("Mean rating %(mean)s, Category %(category)s", mean=mean, category=category)
    elif mean:
        yield Message("Mean rating %(mean)s", mean=mean)


def _aligned(rows: Iterable[list[Value]]) -> Iterator[str]:
    header, *lines = [["" if value is None else str(value) for value in row] for row in rows]
    header = [HEADINGS.get(name, name[0].upper() + name[1:]) for name in header]
    widths = [max(map(len, column)) for column in zip(header, *lines, strict=True)]
    layout = "  ".join(f"{{:{'<' if index == NAME_COLUMN else '>'}{width}}}" for index, width in enumerate(widths))
    return (layout.format(*line).rstrip() for line in (header, *lines))
