"""Importing a file: what the organiser should know first, and never rating its games twice."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from players.actions.matching import match_players
from players.models import Player
from players.models.player import stored_key
from players.rules.names import tidy
from players.shared.messages import Message
from players.shared.refusals import Refused
from ratings.actions.book import lock_ledger
from tournaments.actions.addresses import secret_slug
from tournaments.actions.change import changing, log
from tournaments.actions.deleting import delete_tournament
from tournaments.actions.importing import describe, settings_from, store_tournament
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.settings import change_settings
from tournaments.actions.twins import Twin, digest, find_twins
from tournaments.formats.reading import Doubt, Reading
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


def doubts_on_import(reading: Reading, start: date | None = None) -> list[Doubt]:
    """The reader's doubts, after those that only matter once the tournament is stored."""
    table, found = reading.table, []
    start = start or table.details.start or table.details.end
    if not start:
        found.append(_("The file has no date, so today is assumed. The rating rules depend on the first day."))
    elif table.rounds_paired and start > date.today():
        found.append(_("The file has games, but its first day, %(day)s, is in the future.") % {"day": start})
    if "lichess.org" in table.details.place:
        found.append(_("These are Lichess's ratings, not FIDE's, and the file gives no speed. Check list and speed."))
    if dropped := [code for code in table.tiebreaks if code not in usable(table.tiebreaks, table.structure)]:
        found.append(_("These tie-breaks cannot be used here and are left out: %s.") % ", ".join(dropped)[:100])
    if away := _perhaps_withdrawn(table):
        text = ngettext(
            "%d player missed the last round and will be paired in the next, unless you withdraw them.",
            "%d players missed the last round and will be paired in the next, unless you withdraw them.",
            away,
        )
        found.append(text % away)
    return [*map(Doubt, found), *_every_kind_first(reading.doubts)]


def _every_kind_first(doubts: Sequence[Doubt]) -> list[Doubt]:
    """So that fifty junk IDs do not bury one wrong total. Doubts of a kind end alike, but for their numbers."""
    seen: Counter[str] = Counter()

    def is_repeat(doubt: Doubt) -> bool:
        kind = re.sub(r"[\d½]", "", doubt.text)[-25:]
        seen[kind] += 1
        return seen[kind] > 2

    return sorted(doubts, key=is_repeat)


def _perhaps_withdrawn(table: Crosstable) -> int:
    if table.structure.fixed_schedule or not 0 < table.rounds_paired < table.rounds:
        return 0
    return sum(p.turns[-1].outcome is Outcome.ZERO_BYE and not p.byes_ahead for p in table.players.values())


def may_replace(user: User | None, tournament: Tournament) -> bool:
    """Without a user, the request comes from the server's command line."""
    return user is None or role_of(user, tournament) == Role.OWNER


def records_in(tournament: Tournament, table: Crosstable) -> list[Player | None]:
    """For each player of the table, the record under which the stored state of the same event has them."""
    by_name: dict[str, list[Player]] = {}
    for entry in tournament.entries.select_related("player"):
        by_name.setdefault(stored_key(entry.name), []).append(entry.player)
    namesakes = (by_name.get(stored_key(player.name)) for player in table.players.values())
    return [records.pop(0) if records else None for records in namesakes]


@transaction.atomic
def import_tournament(
    table: Crosstable, user: User | None, chosen: Sequence[Player | None] | None, replace: bool = False, **settings: Any
) -> Tournament:
    """With `replace`, the file takes the place and the address of the stored state of the same event."""
    lock_ledger()  # so that the same file, sent twice at once, is noticed too
    chosen = chosen or [match.sure_player for match in match_players(describe(table), user)]
    twins = find_twins(table)
    live = [twin for twin in twins if not twin.tournament.deleted_at]
    if replace and live:
        old = live.pop(0).tournament
        kept = records_in(old, table)
        taken = set(chosen)
        chosen = [one or (None if known in taken else known) for one, known in zip(chosen, kept, strict=True)]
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
        log(deleted, user, gettext_noop("Made it unrated, as its games were imported again"))
