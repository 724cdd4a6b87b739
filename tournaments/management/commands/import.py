from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from players.actions.matching import Certainty
from players.formats.dates import YEARS
from players.rules.names import tidy
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.matching import match_file, records_by_name
from tournaments.actions.twins import find_twins
from tournaments.actions.uploading import (
    AlreadyStored,
    for_list,
    import_tournament,
    proposed_settings,
    warnings_on_import,
)
from tournaments.formats.files import read_tournament
from tournaments.formats.warnings import FileWarning
from tournaments.models import Tournament
from tournaments.models.visibility import Visibility
from tournaments.site.commands.options import add_reading_options, print_warnings

LISTS = {"fide": "fide", "own": "own", "none": ""}


class Command(BaseCommand):
    help = "Store a tournament from a TRF or PGN file. The last line printed is the path of its standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")
        add_reading_options(parser)
        parser.add_argument("--name", help="instead of the file's")
        parser.add_argument("--start", type=date.fromisoformat, metavar="YYYY-MM-DD", help="instead of the file's")
        parser.add_argument("--list", choices=LISTS, dest="rated_on", help="the rating list (default fide)")
        parser.add_argument("--speed", choices=("standard", "rapid", "blitz"), help="default: by the time control")
        parser.add_argument("--visibility", choices=Visibility.values, help="who can see it (default listed)")
        parser.add_argument("--match-names", action="store_true", help="take a known player's name as that player")
        parser.add_argument("--replace", action="store_true", help="replace the stored state of the same event")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        reading = read_tournament(file, options["encoding"], options["event"])
        table = reading.table
        if options["start"] and options["start"].year not in YEARS:
            raise Refused(f"The year {options['start'].year} cannot be right.")
        settings = proposed_settings(reading, Path(file).name)
        if start := options["start"]:
            settings |= {"start_date": start, "end_date": start + (settings["end_date"] - settings["start_date"])}
        settings["name"] = tidy(options["name"] or "")[:120] or settings["name"]
        settings["speed"] = options["speed"] or settings["speed"]
        settings["rated_on"] = LISTS.get(options["rated_on"], settings["rated_on"])
        if options["visibility"]:
            settings["visibility"] = options["visibility"]

        twins = find_twins(table) if options["replace"] else []
        replaced = next((twin.tournament for twin in twins if not twin.tournament.deleted_at), None)
        matches = match_file(table, None, replaced)
        chosen = [match.sure_player for match in matches]
        if options["match_names"]:
            chosen = records_by_name(matches, None, replaced)
        try:
            tournament = import_tournament(
                for_list(reading, settings["rated_on"]), None, chosen, options["replace"], **settings
            )
        except AlreadyStored as stored:
            if not stored.twin.identical:
                raise Refused(f"{stored} Use --replace to put the file in its place, or --list none.") from None
            self.conclude(str(stored), stored.twin.tournament)
            return

        warnings = warnings_on_import(reading, start)
        namesakes = sum(match.certainty is Certainty.BY_NAME for match in matches)
        if namesakes and not options["match_names"] and not options["replace"]:
            message = Message(
                "Players who share only a name with known ones are new: %(count)s. "
                "If they are the same people, import the file again with --replace --match-names.",
                count=namesakes,
            )
            warnings.insert(0, FileWarning(message))
        if unclear := [one.person.name for one in matches if one.certainty in (Certainty.NAMESAKES, Certainty.SIMILAR)]:
            message = Message(
                "These are new players, since several known ones have the name, or one is only spelt alike: "
                "%(names)s. The upload page lets you choose.",
                names="; ".join(unclear[:10]) + " …" * (len(unclear) > 10),
            )
            warnings.insert(0, FileWarning(message))
        print_warnings(warnings)
        rounds = f"{table.rounds_paired} of {table.rounds} rounds"
        self.conclude(f"Imported {tournament}: {len(table.players)} players, {rounds}.", tournament)

    def conclude(self, outcome: str, tournament: Tournament) -> None:
        # Reversing the address would import every view, which takes a fifth as long as the import.
        self.stdout.write(f"{outcome}\n/t/{tournament.slug}/")
