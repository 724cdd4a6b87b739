"""Bringing the entries of a tournament that has not started up to FIDE's list."""

from typing import NamedTuple

from django.contrib.auth.models import User

from players.shared.messages import Message
from players.shared.refusals import Refused
from ratings.actions.fide import listed_records
from ratings.models.fide_list import fide_months
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import refresh_start_ratings
from tournaments.models import Entry, Tournament
from tournaments.models.log import details

_FROM_FIDE = ("title", "womens_title", "sex", "federation", "birth_year")
_WATCHED = ("rating", "k", *_FROM_FIDE)


class Refreshed(NamedTuple):
    changed: int
    unknown: list[str]  # those whose FIDE ID is not listed, or is listed under another name


def refresh_from_fide(tournament: Tournament, user: User | None, confirmed: Confirmed = False) -> Refreshed:
    """FIDE's ratings replace typed ones, except in a tournament on the site's own list."""
    with changing(tournament):
        if tournament.rounds.exists():
            raise Refused(Message("Round 1 has been paired, so the entries keep the ratings that they started with."))
        if not fide_months():
            raise Refused(Message("FIDE's list has not been loaded on this site."))
        before = {row["id"]: row for row in tournament.entries.values("id", *_WATCHED)}
        entries = list(tournament.entries.exclude(fide_id=None))
        records = listed_records({entry.record_id: entry for entry in entries})
        unknown, stale = [], []
        for entry in entries:
            record = records.get(entry.record_id)
            if record is None:
                unknown.append(entry.name)
                continue
            listed = record.described()
            fresh = {field: value for field in _FROM_FIDE if (value := getattr(listed, field))}
            if tournament.rated_on != "own" and any(published.rating for published in record.ratings.values()):
                fresh |= {"rating_typed": False, "k_typed": False}
            if not fresh.items() <= vars(entry).items():
                vars(entry).update(fresh)
                stale.append(entry)
        Entry.objects.bulk_update(stale, [*_FROM_FIDE, "rating_typed", "k_typed"], batch_size=100)
        refresh_start_ratings(tournament)
        renumber(tournament)
        changes = []
        for row in tournament.entries.values("id", "name", *_WATCHED):
            old = before[row["id"]]
            if fields := [field for field in _WATCHED if row[field] != old[field]]:
                figures = {"after": details(row, fields), "before": details(old, fields)}
                changes.append(Message("%(name)s: %(after)s (so far: %(before)s).", name=row["name"], **figures))
        if changes:
            button = Message("Update the players")
            ask_first(confirmed, Message("Take these from FIDE's list?"), *changes, button=button)
        log(tournament, user, Message("Refreshed the entries from FIDE's list"), after=len(changes))
    return Refreshed(len(changes), unknown)
