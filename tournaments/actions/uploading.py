"""Importing a file: what the organiser should know first, and never rating its games twice."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from players.models import Player
from players.rules.names import tidy
from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from ratings.actions.book import lock_ledger
from tournaments.actions.addresses import secret_slug
from tournaments.actions.change import changing, log
from tournaments.actions.deleting import delete_tournament
from tournaments.actions.importing import settings_from, store_tournament
from tournaments.actions.matching import match_file
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.settings import change_settings
from tournaments.actions.twins import Twin, digest, find_twins
from tournaments.formats.reading import Reading
from tournaments.formats.warnings import FileWarning
from tournaments.models import Role, Tournament
from tournaments.models.staff import may_mention, role_of
from tournaments.models.visibility import Visibility
from tournaments.rules.crosstable import Crosstable, Outcome
from tournaments.rules.tiebreaks.codes import usable


class AlreadyStored(Refused):
    def __init__(self, twin: Twin, user: User | None) -> None:
        same = _("This tournament is already stored as “%(name)s”, so nothing was imported.")
        overlapping = _("Most of these games are already in “%(name)s”. They cannot be rated twice.")
        name = twin.tournament if may_mention(user, twin.tournament) else _("an unlisted tournament")
        super().__init__((same if twin.identical else overlapping) % {"name": name})
        self.twin = twin


def proposed_settings(reading: Reading, file_name: str) -> dict[str, Any]:
    settings = settings_from(reading.table)
    stem = file_name.rpartition(".")[0] or file_name
    name = reading.table.details.name or tidy(stem.replace("_", " "))
    said = {"name": name[:120], "speed": str(reading.speed)}
    return settings | {key: value for key, value in said.items() if value} | {"rated_on": reading.rated_on}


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
        found.append(Message("The file has games, but its first day, %(day)s, is in the future.", day=str(start)))
    if "lichess.org" in table.details.place:
        found.append(Message("These are Lichess's ratings, not FIDE's. Check the rating list and the speed."))
    if dropped := tuple(code[:20] for code in table.tiebreaks if code not in usable(table.tiebreaks, table.structure)):
        found.append(Message("These tie-breaks cannot be used here and are left out: %(codes)s.", codes=dropped))
    if away := _perhaps_withdrawn(reading):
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
    table = reading.table
    goes_on = table.rounds_paired < table.rounds or not reading.rounds_stated
    if table.structure.fixed_schedule or not (table.rounds_paired and goes_on):
        return []
    return [p.name for p in table.players.values() if p.turns[-1].outcome is Outcome.ZERO_BYE and not p.byes_ahead]


def may_replace(user: User | None, tournament: Tournament) -> bool:
    """Without a user, the request comes from the server's command line."""
    return user is None or role_of(user, tournament) == Role.OWNER


@transaction.atomic
def import_tournament(
    table: Crosstable, user: User | None, chosen: Sequence[Player | None] | None, replace: bool = False, **settings: Any
) -> Tournament:
    """With `replace`, the file takes the place and the address of the stored state of the same event."""
    lock_ledger()  # so that the same file, sent twice at once, is noticed too
    twins = find_twins(table)
    live = [twin for twin in twins if not twin.tournament.deleted_at]
    old = live.pop(0).tournament if replace and live else None
    chosen = chosen or [match.sure_player for match in match_file(table, user, old)]
    if old:
        settings |= _make_way(old, user, settings.get("visibility", old.visibility))
    rated = settings.get("rated_on", "fide")
    for twin in live:
        if twin.identical or (rated and twin.tournament.rated_on):
            raise AlreadyStored(twin, user)
    for twin in twins:
        if rated and twin.tournament.deleted_at and twin.tournament.rated_on:
            _stop_rating(twin.tournament, user)
    return store_tournament(table, user, chosen, **settings, source_digest=digest(table))


def _make_way(old: Tournament, user: User | None, visibility: str) -> dict[str, Any]:
    """Deletes it, which can be undone, and returns what its successor inherits."""
    if not may_replace(user, old):
        raise Refused(Message("Only the owner of the stored tournament can replace it."))
    if visibility != old.visibility:
        change_settings(old, user, confirmed=True, visibility=visibility)
    inherited = {field: getattr(old, field) for field in ("slug", "visibility", "owner", "event", "section")}
    delete_tournament(old, user, confirmed=True)
    old.slug = f"{old.slug[:55]}-replaced-{old.pk}" if visibility == Visibility.LISTED else secret_slug(old)
    old.event = None
    old.save(update_fields=["slug", "event"])
    return inherited


def _stop_rating(deleted: Tournament, user: User | None) -> None:
    """Restoring it would otherwise count the games a second time."""
    with changing(deleted):
        deleted.rated_on = ""
        deleted.save(update_fields=["rated_on"])
        recalculate_ratings(deleted)
        log(deleted, user, Message("Made it unrated, as its games were imported again"))
