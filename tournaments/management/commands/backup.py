from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.template.defaultfilters import filesizeformat

from tournaments.site.backup.saving import save_backup


class Command(BaseCommand):
    help = "Write the whole site to one file. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as site.arpad; an older backup is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        save_backup(file)
        self.stdout.write(f"Wrote {file} ({filesizeformat(file.stat().st_size)}).")
