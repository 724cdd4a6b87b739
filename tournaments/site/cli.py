"""The command line."""

import os
import sys
from importlib import import_module

FILE_COMMANDS = ("pair", "verify", "standings")


def main() -> None:
    if len(sys.argv) > 1 and sys.argv[1] in FILE_COMMANDS:
        sys.exit(import_module(f"tournaments.site.commands.{sys.argv[1]}").run(sys.argv[2:]))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.site.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line()
