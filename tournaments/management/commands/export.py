import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from players.shared.files.downloads import write_csv, write_xlsx
from players.shared.refusals import Refused
from tournaments.actions.exporting import complete_trf, report_table
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.standings import standings_rows
from tournaments.models import Tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.rating import rate_stored
from tournaments.models.reading import read_only
from tournaments.models.standings import rank_stored
from tournaments.report_words import report_remarks

FORMATS = ("trf", "pgn", "csv", "xlsx", "zip")


class Command(BaseCommand):
    help = "Write a tournament: the rating report (trf), game headers (pgn), standings (csv, xlsx) or web pages (zip)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the part after /t/ in the tournament's address")
        parser.add_argument("--format", type=str.lower, choices=FORMATS, help="default: by the output's name, or trf")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
        parser.add_argument("--round", type=int, metavar="N", help="the games of, or the standings after, this round")

    def handle(self, *args: Any, slug: str, output: Path | None, **options: Any) -> None:
        suffix = output.suffix[1:].lower() if output else ""
        kind = options["format"] or (suffix if suffix in FORMATS else "trf")
        if not output and kind in ("xlsx", "zip") and sys.stdout.isatty():
            raise Refused(f"A terminal cannot show {kind.upper()}. Name a file with --output.")
        with read_only():
            stored = Tournament.objects.visible()
            tournament = stored.filter(slug=slug.removeprefix("/t/").strip("/")).first()
            if tournament is None:
                newest = ", ".join(stored.order_by("-pk").values_list("slug", flat=True)[:5])
                raise Refused(f"There is no tournament {slug!r}. " + (newest and f"The newest are: {newest}."))
            content = self.content(tournament, kind, options["round"])
        if output:
            output.write_bytes(content)
        else:
            sys.stdout.buffer.write(content)

    def content(self, tournament: Tournament, kind: str, round_number: int | None) -> bytes:
        if round_number is not None and kind in ("trf", "zip"):
            raise Refused("--round goes with pgn, csv and xlsx.")
        if kind == "zip":
            from tournaments.views.files.static_site import static_site  # slow to import

            return static_site(tournament)
        table = load_crosstable(tournament)
        if kind == "trf":
            table = report_table(tournament, table, user=None)
            for remark in report_remarks(tournament, table):
                if remark.rejected:
                    self.stderr.write(f"FIDE would reject this report. {remark}", style_func=str)
            return complete_trf(tournament, table).encode()
        last = table.rounds_paired if kind == "pgn" else table.rounds_complete
        if round_number is not None and not 1 <= round_number <= last:
            raise Refused(f"Round {round_number} cannot be exported: the tournament has reached round {last}.")
        if kind == "pgn":
            return write_pgn(table, [round_number] if round_number else None).encode()
        ranking = rank_stored(table, after=round_number)
        rows = standings_rows(ranking, rate_stored(tournament, ranking.table))
        return write_csv(rows) if kind == "csv" else write_xlsx(rows)
