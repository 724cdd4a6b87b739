import gc
from argparse import SUPPRESS, ArgumentParser
from datetime import date, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection

from players.shared.messages import some_names
from players.shared.refusals import Refused
from ratings.actions.fide import dropped_players
from ratings.actions.fide_list import begin_loading, load_fide_list
from ratings.formats.fide_list import FideFile
from ratings.models.fide_list import FideList
from ratings.rules.time_control import Speed

_BAR = 40


def month(text: str) -> date:
    return datetime.strptime(text, "%Y-%m").date()


class Command(BaseCommand):
    help = "Load FIDE's rating list from its TXT or XML file, zipped or not."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--month", type=month, metavar="YYYY-MM", help="the list's month, if the file does not say")
        parser.add_argument("--speed", type=Speed, choices=list(Speed), help="for a list with one rating per player")
        parser.add_argument("--older", action="store_true", help="replace the list in use even if that is newer")
        # The upload page has already taken the place for the list, and hands over a copy of the file.
        parser.add_argument("--upload", type=int, help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        loaded = FideList.objects.get(pk=options["upload"]) if options["upload"] else None
        if connection.vendor == "sqlite":
            # For this process only. The list can be loaded again and is no secret, so a commit need not wait for the
            # disk while it holds the lock, nor the old list be overwritten with zeros.
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA synchronous=NORMAL")
                cursor.execute("PRAGMA secure_delete=FAST")
        # The collector would walk a hundred thousand rows again and again, and find no cycle in them.
        gc.disable()
        try:
            with path.open("rb") as stream:
                file = FideFile(stream, loaded.file_name if loaded else path.name, options["speed"])
                loaded = loaded or begin_loading(path.name)
                load_fide_list(loaded, file, options["month"], self.draw_bar, options["older"])
        except Refused:
            if options["upload"]:
                return  # The page shows the reason.
            raise
        finally:
            gc.enable()
            if self.stdout.isatty():
                self.stdout.write("\r" + " " * (_BAR + 7), ending="\r")
            if options["upload"]:
                path.unlink()
        speeds = loaded.speeds.replace(" ", ", ")
        self.stdout.write(f"Loaded {loaded.size:,} players: {speeds}, {loaded.month:%B %Y}. {loaded.problem}".strip())
        if dropped := some_names(dropped_players().values_list("name", flat=True)):
            self.stdout.write(f"No longer listed, and now unrated: {dropped}")

    def draw_bar(self, percent: int) -> None:
        if self.stdout.isatty():
            self.stdout.write(f"\r[{'#' * (percent * _BAR // 100):{_BAR}}] {percent:3}%", ending="")
            self.stdout.flush()
