"""The one way to write to the ledger: open some players' pages, change postings, and save what follows from them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import date
from itertools import product
from typing import Any

from django.db import connection
from django.db.models import Q, QuerySet
from django.dispatch import Signal

from players.shared.bulk import delete_rows, insert_rows, update_rows
from ratings.models import Line
from ratings.rules.ledger import Balance, Career, Kind, Posting, follow, is_checkpoint, is_fide

_INPUTS = len(Posting._fields)
_WRITTEN = (*Posting._fields[:-1], *Balance._fields)
_LOCK = 0x41525044

Page = tuple[int, str]
"""A player and a list."""

events_moved = Signal()
"""With `events`, the ids of those whose figures were changed from outside, as the 700 limit can do."""


def lock_ledger() -> None:
    """Until the transaction ends, no other may write ratings. On SQLite that is so from its start."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])


class Book:
    """For use inside a transaction. It makes the same few queries for any number of players.

    With `after`, only tournaments that end after that day may be posted, and a long history costs no more than a
    short one: each page starts from the balance of that day, where that is enough.
    """

    def __init__(self, player_ids: Collection[int], lists: Collection[str], after: date | None = None) -> None:
        lock_ledger()
        self._pages: dict[Page, list[Posting]] = defaultdict(list)
        self._checkpoints: dict[Page, tuple[Posting, Balance]] = {}
        self._stored: dict[int, tuple[Any, ...]] = {}
        self._touched: set[Page] = set()
        self._removed: list[int] = []
        lines = Line.objects.filter(rating_list__in=lists)
        if after and player_ids:
            self._read(lines.filter(Q(until__gt=after) | Q(until=None), player__in=player_ids))
            player_ids = {page[0] for page in self._pages if not self._resume(page, after)}
            for page in product(player_ids, lists):
                self._pages.pop(page, None)
                self._checkpoints.pop(page, None)
        if player_ids:
            self._read(lines.filter(player__in=player_ids))

    def _read(self, lines: QuerySet[Line]) -> None:
        """Past the ORM, whose cost per value is several times the database's."""
        with connection.cursor() as cursor:
            cursor.execute(*lines.values_list(*Posting._fields, *Balance._fields).query.sql_with_params())
            for row in cursor.fetchall():
                posting = Posting._make(row[:_INPUTS])
                self._pages[posting.player_id, posting.rating_list].append(posting)
                self._stored[posting.id] = row

    def _resume(self, page: Page, day: date) -> bool:
        """Sets the balance of that day aside as the page's checkpoint. False if the earlier lines are needed."""
        steps = [(p, b) for p in self._pages[page] if (b := Balance._make(self._stored[p.id][_INPUTS:])).since]
        then = next((step for step in steps if step[1].since and step[1].since <= day), None)
        if then is None:
            return True
        posting, balance = then
        # An imported tournament may be older than an opening rating that is not in use yet.
        in_view = self._pages[page] if posting.imported else [other for other, _balance in steps]
        if not is_fide(page[1]) and any(other.kind == Kind.ENTERED for other in in_view):
            return not balance.total_games and posting.kind == Kind.ENTERED  # nothing comes before the opening
        if usable := is_checkpoint(posting, balance):
            self._pages[page].remove(posting)
            self._checkpoints[page] = then
        return usable

    def postings(self, player_id: int, rating_list: str) -> Sequence[Posting]:
        return self._pages.get((player_id, rating_list), ())

    def where(self, wanted: Callable[[Posting], bool]) -> list[Posting]:
        return [posting for page in self._pages.values() for posting in page if wanted(posting)]

    def career(self, player_id: int, rating_list: str) -> Career:
        return follow(rating_list, self.postings(player_id, rating_list))

    def add(self, posting: Posting) -> None:
        page = posting.player_id, posting.rating_list
        self._pages[page].append(posting)
        self._touched.add(page)

    def remove(self, posting: Posting) -> None:
        page = posting.player_id, posting.rating_list
        self._pages[page].remove(posting)
        self._touched.add(page)
        if posting.id:
            self._removed.append(posting.id)

    def replace(self, old: Posting, new: Posting) -> None:
        """Both are of one player and list, and the new one takes the old one's place and id."""
        if old[:-1] != new[:-1]:
            page = self._pages[old.player_id, old.rating_list]
            page[page.index(old)] = Posting(*new[:-1], old.id)
            self._touched.add((old.player_id, old.rating_list))

    def review_all(self) -> None:
        self._touched.update(self._pages)

    def save(self, posting_event: int | None = None) -> None:
        """Announces the events whose figures moved, other than the one that is posting its own results."""
        new, changed, moved = [], [], set()
        for page in sorted(self._touched):
            postings = self._pages[page]
            unrated = ((posting, Balance()) for posting in postings)
            balances = follow(page[1], postings, self._checkpoints.get(page)).balances if page[1] else unrated
            for posting, balance in balances:
                stored = self._stored.get(posting.id)
                if stored is None:
                    new.append((*posting[:-1], *balance))
                elif stored != (*posting, *balance):
                    changed.append((*posting[:-1], *balance, posting.id))
                    before = Balance._make(stored[_INPUTS:])
                    if (before.change, before.elsewhere) != (balance.change, balance.elsewhere):
                        moved.add(posting.event_id)
        delete_rows(Line, self._removed)
        update_rows(Line, _WRITTEN, changed)
        insert_rows(Line, _WRITTEN, new)
        if others := moved - {None, posting_event}:
            events_moved.send(Book, events=others)
