"""Bringing the entries of a tournament that has not started up to FIDE's list."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from players.rules.names import names_agree
from players.shared.messages import Message
from players.shared.refusals import Refused
from ratings.models.fide_list import fide_months, fide_records
from tournaments.actions.change import changing, log
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import refresh_start_ratings
from tournaments.models import Entry, Tournament

_FROM_FIDE = ("title", "sex", "federation", "birth_year")
_SHOWN = ("id", "rating", "k", *_FROM_FIDE)


class Refreshed(NamedTuple):
    changed: int
    unknown: list[str]  # those whose FIDE ID is not listed, or is listed under another name


def refresh_from_fide(tournament: Tournament, user: User | None) -> Refreshed:
    """FIDE's ratings replace typed ones, except in a tournament on the site's own list."""
    with changing(tournament):
        if tournament.rounds.exists():
            raise Refused(_("Round 1 has been paired, so the entries keep the ratings that they started with."))
        if not fide_months():
            raise Refused(_("FIDE's list has not been loaded on this site."))
        before = set(tournament.entries.values_list(*_SHOWN))
        entries = list(tournament.entries.exclude(fide_id=None))
        records = fide_records({entry.fide_id or 0 for entry in entries})
        unknown, stale = [], []
        for entry in entries:
            record = records.get(entry.fide_id or 0)
            if record is None or not names_agree(record.name, entry.name):
                unknown.append(entry.name)
                continue
            fresh = {field: value for field in _FROM_FIDE if (value := getattr(record, field))}
            if tournament.rated_on != "own" and any(published.rating for published in record.ratings.values()):
                fresh |= {"rating_typed": False, "k_typed": False}
            if not fresh.items() <= vars(entry).items():
                vars(entry).update(fresh)
                stale.append(entry)
        Entry.objects.bulk_update(stale, [*_FROM_FIDE, "rating_typed", "k_typed"], batch_size=100)
        refresh_start_ratings(tournament)
        renumber(tournament)
        changed = len(set(tournament.entries.values_list(*_SHOWN)) - before)
        log(tournament, user, Message("Refreshed the entries from FIDE's list"), after=changed)
    return Refreshed(changed, unknown)
