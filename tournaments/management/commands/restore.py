from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from players.models import Player
from tournaments.models import Tournament
from tournaments.site.backup.restoring import restore_backup


class Command(BaseCommand):
    help = "Replace the whole site with a backup. The file is checked first, and what it replaces is kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a backup, from SQLite or PostgreSQL")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = restore_backup(file)
        tournaments, players = Tournament.objects.visible().count(), Player.objects.count()
        self.stdout.write(f"Restored {file}. Tournaments: {tournaments}. Players: {players}.")
        self.stdout.write(f"What it replaced is kept in {kept}")
