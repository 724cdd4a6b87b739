"""Importing a file: what the organiser should know first, and never rating its games twice."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from players.models import Player
from players.rules.names import tidy
from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from players.shared.rehearsal import rehearsed
from ratings.actions.book import lock_ledger
from tournaments.actions.change import Confirmed, changing, log
from tournaments.actions.chess960 import complete_start_positions
from tournaments.actions.fide_imports import History, check_import, predecessor, store_history
from tournaments.actions.importing import prepare, settings_from, store_prepared
from tournaments.actions.matching import match_file
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.replacing import hand_over, make_way, source_settings, with_what_was_typed
from tournaments.actions.stored_versions import StoredVersion, VersionSearch
from tournaments.formats.reading import Reading
from tournaments.formats.warnings import FileWarning
from tournaments.models import Tournament
from tournaments.models.staff import may_mention
from tournaments.rules.crosstable import Crosstable, Outcome
from tournaments.rules.tiebreaks.codes import usable


class AlreadyStored(Refused):
    def __init__(self, version: StoredVersion, user: User | None) -> None:
        name = str(version.tournament) if may_mention(user, version.tournament) else Message("an unlisted tournament")
        super().__init__(
            Message("This tournament is already stored as “%(name)s”, so nothing was imported.", name=name)
            if version.identical
            else Message("Most of these games are already in “%(name)s”. They cannot be rated twice.", name=name)
        )
        self.version = version


def proposed_settings(reading: Reading, file_name: str, replaced: Tournament | None = None) -> dict[str, Any]:
    stem = file_name.rpartition(".")[0] or file_name
    name = reading.table.details.name or tidy(stem.replace("_", " "))
    said = {"name": name[:120], "speed": str(reading.speed)}
    settings = settings_from(reading.table) | {key: value for key, value in said.items() if value}
    settings |= {"rated_on": reading.rated_on, "source_settings": source_settings(reading, settings)}
    return with_what_was_typed(replaced, reading, settings) if replaced else settings


def likely_rounds(reading: Reading, replaced: Tournament | None = None) -> int | None:
    """The number of rounds, or None if the file gives no sign of whether more are to come."""
    table, last_day = reading.table, reading.table.details.end
    if reading.rounds_stated:
        return table.rounds
    if replaced and replaced.rounds_planned > table.rounds_paired:
        return max(replaced.rounds_planned, table.rounds)
    # A PGN file's last day is only that of its latest game.
    over = reading.file_type == "TRF" and last_day and last_day < date.today() and table.finished
    as_planned = replaced and replaced.rounds_planned == table.rounds and not replaced.progress.finished
    return (
        table.rounds
        if over or as_planned or table.structure.fixed_field or any(table.details.round_dates[table.rounds_paired :])
        else None
    )


def for_list(reading: Reading, rated_on: str) -> Crosstable:
    """A K that the file gives belongs to the list on which the file was rated."""
    table = reading.table
    if rated_on == reading.rated_on:
        return table
    return table._replace(players={number: player._replace(k=0) for number, player in table.players.items()})


def warnings_on_import(reading: Reading, start: date | None = None) -> list[FileWarning]:
    """The reader's warnings, after those that only matter once the tournament is stored."""
    table = reading.table
    found: list[Message] = []
    start = start or table.details.start or table.details.end
    if not start:
        found.append(Message("The file has no date, so today is assumed. The rating rules depend on the first day."))
    elif table.rounds_paired and start > date.today():
        found.append(Message("The file has games, but its first day, %(day)s, is in the future.", day=start))
    if "lichess.org" in table.details.place:
        found.append(Message("These are Lichess's ratings, not FIDE's. Check the rating list and the speed."))
    if dropped := tuple(code[:20] for code in table.tiebreaks if code not in usable(table.tiebreaks, table.structure)):
        found.append(Message("These tie-breaks cannot be used here and are left out: %(codes)s.", codes=dropped))
    away = _perhaps_withdrawn(reading)
    if away and table.teams:
        found.append(
            Message(
                "Missing from round %(round)s, and paired in any later round unless withdrawn: %(names)s.",
                round=table.rounds_paired,
                names="; ".join(away),
            )
        )
    elif away:
        found.append(
            Counted(
                "%(names)s missed round %(round)s, and will be paired in any later round unless withdrawn.",
                "%(count)s players missed round %(round)s, and will be paired in any later round unless withdrawn: "
                "%(names)s.",
                count=len(away),
                round=table.rounds_paired,
                names="; ".join(away),
            )
        )
    return [*map(FileWarning, found), *reading.warnings]


def _perhaps_withdrawn(reading: Reading) -> list[str]:
    table = reading.table.competitors
    goes_on = table.rounds_paired < table.rounds or not reading.rounds_stated
    if table.structure.fixed_schedule or not (table.rounds_paired and goes_on):
        return []
    return [p.name for p in table.players.values() if p.turns[-1].outcome is Outcome.ZERO_BYE and not p.byes_ahead]


def import_tournament(
    table: Crosstable,
    user: User | None,
    chosen: Sequence[Player | None] | None,
    replace: bool = False,
    confirmed: Confirmed = True,
    **settings: Any,
) -> Tournament:
    """With `replace`, the file takes the place and the address of the stored version of the same event.

    SQLite has one lock for all tournaments, so whatever needs no writing is done before it is taken.
    """
    search = VersionSearch(table)
    stored = search.live()
    if not chosen:
        replaced = stored.tournament if replace and stored else None
        chosen = [match.sure_player for match in match_file(table, user, replaced)]
    rated = settings.get("rated_on", "fide")
    _version_to_replace(search.find(), user, replace, rated)  # A refusal need not wait for the rounds' check.
    former = predecessor(search.find(), user, replace)
    history = check_import(table, settings_from(table) | settings, former, confirmed)
    return _store(search, user, chosen, replace, history, settings)


@rehearsed("chosen")
def _store(
    search: VersionSearch,
    user: User | None,
    chosen: Sequence[Player | None],
    replace: bool,
    history: History,
    settings: Mapping[str, Any],
) -> Tournament:
    table, prepared, rated = search.table, prepare(search.table), settings.get("rated_on", "fide")
    with transaction.atomic():
        lock_ledger()  # so that the same file, sent twice at once, is noticed too
        versions = search.find()
        old = _version_to_replace(versions, user, replace, rated)
        records = {player.pk for player in chosen if player}
        if Player.objects.filter(pk__in=records).count() < len(records):
            raise Refused(Message("A player's record was merged or deleted meanwhile. Try again."))
        if old:
            settings = {**settings, **make_way(old, user, settings.get("visibility", old.visibility))}
        for version in versions:
            if rated and version.tournament.deleted_at and version.tournament.rated_on:
                _stop_rating(version.tournament, user)
        tournament = store_prepared(prepared, user, chosen, **settings, source_digest=search.digest)
        store_history(tournament, user, table, history)
        if old:
            hand_over(old, tournament, table)
        complete_start_positions(tournament, table.rounds_paired)
    return tournament


def _version_to_replace(
    versions: list[StoredVersion], user: User | None, replace: bool, rated: str
) -> Tournament | None:
    """Refuses if any other would then hold the same tournament, or rate the same games."""
    live = [version for version in versions if not version.tournament.deleted_at]
    old = live.pop(0).tournament if replace and live else None
    for version in live:
        if version.identical or (rated and version.tournament.rated_on):
            raise AlreadyStored(version, user)
    return old


def _stop_rating(deleted: Tournament, user: User | None) -> None:
    """Restoring it would otherwise count the games a second time."""
    with changing(deleted):
        deleted.rated_on = ""
        deleted.save(update_fields=["rated_on"])
        recalculate_ratings(deleted)
        log(deleted, user, Message("Made it unrated, as its games were imported again"))
