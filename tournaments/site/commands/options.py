"""What the commands that read a tournament's file share."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tournaments.formats.reading import ALL_EVENTS
from tournaments.formats.warnings import FileWarning, for_terminal

if TYPE_CHECKING:
    from argparse import ArgumentParser


def add_reading_options(parser: "ArgumentParser") -> None:
    parser.add_argument("--encoding", help="such as cp1250, where names come out wrong")
    parser.add_argument(
        "--event", default="", metavar="NAME", help=f"one of a PGN file's events, or `{ALL_EVENTS}` to take them as one"
    )


def print_warnings(warnings: Iterable[FileWarning], prefix: str = "arpad:") -> None:
    for warning in for_terminal(warnings):
        print(prefix, "note:", warning, file=sys.stderr)
