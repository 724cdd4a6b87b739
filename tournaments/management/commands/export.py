import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from players.shared.files.downloads import write_csv, write_xlsx
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.exporting import complete_trf, report_table
from tournaments.actions.report_remarks import report_remarks
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.standings import standings_rows, team_standings_rows
from tournaments.models import Tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.rating import rate_stored
from tournaments.models.reading import read_only
from tournaments.models.standings import rank_stored
from tournaments.rules.standings import rank

FORMATS = ("trf", "pgn", "csv", "xlsx", "zip")


class Command(BaseCommand):
    help = "Write a tournament: the rating report (trf), game headers (pgn), standings (csv, xlsx) or web pages (zip)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the part after /t/ in the tournament's address")
        parser.add_argument("--format", type=str.lower, choices=FORMATS, help="default: by the output's name, or trf")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
        parser.add_argument("--round", type=int, metavar="N", help="the games of, or the standings after, this round")
        parser.add_argument("--players", action="store_true", help="in a team event, the players' standings")

    def handle(self, *args: Any, slug: str, output: Path | None, **options: Any) -> None:
        suffix = output.suffix[1:].lower() if output else ""
        kind = options["format"] or (suffix if suffix in FORMATS else "trf")
        if not output and kind in ("xlsx", "zip") and sys.stdout.isatty():
            raise Refused(Message("A terminal cannot show %(format)s. Name a file with --output.", format=kind.upper()))
        with read_only():
            stored = Tournament.objects.visible()
            tournament = stored.filter(slug=slug.removeprefix("/t/").strip("/")).first()
            if tournament is None:
                if not (newest := tuple(stored.order_by("-pk").values_list("slug", flat=True)[:5])):
                    raise Refused(Message("There are no tournaments yet."))
                raise Refused(
                    Message("There is no tournament “%(slug)s”. The newest are: %(newest)s.", slug=slug, newest=newest)
                )
            content = self.content(tournament, kind, options["round"], options["players"])
        if output:
            output.write_bytes(content)
        else:
            sys.stdout.buffer.write(content)

    def content(self, tournament: Tournament, kind: str, round_number: int | None, players: bool) -> bytes:
        if round_number is not None and kind in ("trf", "zip"):
            raise Refused(Message("--round goes with pgn, csv and xlsx."))
        if kind == "zip":
            from tournaments.views.files.static_site import static_site  # slow to import

            return static_site(tournament)
        table = load_crosstable(tournament)
        if kind == "trf":
            table = report_table(tournament, table, user=None)
            for remark in report_remarks(tournament, table):
                if remark.rejected:
                    note = Message("FIDE would reject this report. %(remark)s", remark=remark.with_names())
                    self.stderr.write(str(note), style_func=str)
            return complete_trf(tournament, table).encode()
        last = table.rounds_paired if kind == "pgn" else table.rounds_complete
        if round_number is not None and not 1 <= round_number <= last:
            raise Refused(
                Message(
                    "Round %(round)s cannot be exported: the tournament has reached round %(last)s.",
                    round=round_number,
                    last=last,
                )
            )
        if kind == "pgn":
            return write_pgn(table, [round_number] if round_number else None).encode()
        ranking = (
            rank(table, after=round_number) if players and table.teams else rank_stored(table.competitors, round_number)
        )
        if ranking.table.of_teams:
            rows = team_standings_rows(ranking)
        else:
            rows = standings_rows(ranking, rate_stored(tournament, ranking.table))
        return write_csv(rows) if kind == "csv" else write_xlsx(rows)
