from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from players.actions.matching import Certainty, Match
from players.formats.dates import YEARS
from players.rules.names import tidy
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.matching import match_file, records_by_name
from tournaments.actions.stored_versions import VersionSearch
from tournaments.actions.uploading import (
    AlreadyStored,
    for_list,
    import_tournament,
    likely_rounds,
    proposed_settings,
    warnings_on_import,
)
from tournaments.formats.files import read_bytes, read_tournament
from tournaments.formats.warnings import FileWarning
from tournaments.models import Tournament
from tournaments.models.visibility import Visibility
from tournaments.rules.crosstable import MAX_ROUNDS
from tournaments.site.commands.options import add_reading_options, print_warnings

LISTS = {"fide": "fide", "own": "own", "none": ""}


class Command(BaseCommand):
    help = "Store a tournament from a TRF or PGN file. The last line printed is the path of its standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")
        add_reading_options(parser)
        parser.add_argument("--name", help="instead of the file's")
        parser.add_argument("--start", type=date.fromisoformat, metavar="YYYY-MM-DD", help="instead of the file's")
        parser.add_argument("--rounds", type=int, metavar="N", help="how many are planned, if the file does not say")
        parser.add_argument("--list", choices=LISTS, dest="rated_on", help="the rating list (default fide)")
        parser.add_argument("--speed", choices=("standard", "rapid", "blitz"), help="default: by the time control")
        parser.add_argument("--visibility", choices=Visibility.values, help="who can see it (default listed)")
        parser.add_argument("--match-names", action="store_true", help="take a known player's name as that player")
        parser.add_argument("--replace", action="store_true", help="replace the stored state of the same event")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if options["start"] and options["start"].year not in YEARS:
            raise Refused(Message("The year %(year)s cannot be right.", year=options["start"].year))
        if options["rounds"] is not None and not 0 < options["rounds"] <= MAX_ROUNDS:
            raise Refused(Message("--rounds must be from 1 to %(most)s.", most=MAX_ROUNDS))
        read = partial(read_tournament, read_bytes(file), options["encoding"], options["event"])
        reading = read(options["rounds"] or 0)
        if (options["rounds"] or MAX_ROUNDS) < reading.table.rounds_paired:
            raise Refused(Message("--rounds: the file has reached round %(round)s.", round=reading.table.rounds_paired))
        stored = VersionSearch(reading.table).live() if options["replace"] else None
        replaced = stored.tournament if stored else None
        rounds = likely_rounds(reading, replaced)
        if rounds and rounds != reading.table.rounds:
            reading = read(rounds)
        table = reading.table

        settings = with_options(proposed_settings(reading, Path(file).name, replaced), options)
        matches = match_file(table, None, replaced)
        chosen = [match.sure_player for match in matches]
        if options["match_names"]:
            chosen = records_by_name(matches, None, replaced)
        try:
            tournament = import_tournament(
                for_list(reading, settings["rated_on"]), None, chosen, options["replace"], **settings
            )
        except AlreadyStored as refusal:
            if not refusal.version.identical:
                advice = Message(
                    "%(cause)s Use --replace to put the file in its place, or --list none.", cause=refusal.message
                )
                raise Refused(advice) from None
            self.conclude(refusal.message, refusal.version.tournament)
            return

        notes = [
            *tournament.notices,
            *notes_on_names(matches, advise=not (options["match_names"] or options["replace"])),
        ]
        if not reading.rounds_stated and not table.structure.fixed_field and table.rounds == table.rounds_paired:
            notes.append(
                Message(
                    "The file does not give the number of rounds, so round %(round)s is taken as the last. "
                    "If more are to come, import the file again with --replace --rounds N.",
                    round=table.rounds,
                )
            )
        print_warnings([*map(FileWarning, notes), *warnings_on_import(reading, options["start"])])
        outcome = Message(
            "Imported %(name)s: %(players)s players, %(paired)s of %(rounds)s rounds.",
            name=str(tournament),
            players=len(table.players),
            paired=table.rounds_paired,
            rounds=table.rounds,
        )
        if table.teams:
            outcome = Message(
                "Imported %(name)s: %(teams)s teams, %(players)s players, %(paired)s of %(rounds)s rounds.",
                name=str(tournament),
                teams=len(table.teams.by_number),
                players=len(table.players),
                paired=table.rounds_paired,
                rounds=table.rounds,
            )
        self.conclude(outcome, tournament)

    def conclude(self, outcome: Message | str, tournament: Tournament) -> None:
        # Reversing the address would import every view, which takes a fifth as long as the import.
        self.stdout.write(f"{outcome}\n/t/{tournament.slug}/")


def with_options(proposed: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    given = {"name": tidy(options["name"] or "")[:120], "speed": options["speed"], "visibility": options["visibility"]}
    settings = proposed | {field: value for field, value in given.items() if value}
    if start := options["start"]:
        settings |= {"start_date": start, "end_date": start + (settings["end_date"] - settings["start_date"])}
    return settings | {"rated_on": LISTS.get(options["rated_on"], settings["rated_on"])}


def notes_on_names(matches: list[Match], advise: bool) -> Iterator[Message]:
    if advise and (namesakes := sum(match.certainty is Certainty.BY_NAME for match in matches)):
        yield Message(
            "Players who share only a name with known ones are new: %(count)s. "
            "If they are the same people, import the file again with --replace --match-names.",
            count=namesakes,
        )
    if unclear := [one.person.name for one in matches if one.certainty in (Certainty.NAMESAKES, Certainty.SIMILAR)]:
        yield Message(
            "These are new players, since several known ones have the name, or one is only spelt alike: "
            "%(names)s. The upload page lets you choose.",
            names="; ".join(unclear[:10]) + " …" * (len(unclear) > 10),
        )
