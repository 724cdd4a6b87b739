"""The one way to write to the ledger: open some players' pages, change postings, and save what follows from them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from ratings.models import Line
from ratings.rules.ledger import Balance, Career, Posting, follow

_INPUTS = len(Posting._fields)
_WRITTEN = (*Posting._fields[:-1], *Balance._fields)
_LOCK = 0x41525044

Page = tuple[int, str]
"""A player and a list."""


def lock_ledger() -> None:
    """Until the transaction ends, no other may write ratings. On SQLite that is so from its start."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])


def read_lines(lines: QuerySet[Line]) -> list[tuple[Any, ...]]:
    """Each line's Posting fields, then its Balance fields, without the ORM's cost per value."""
    with connection.cursor() as cursor:
        cursor.execute(*lines.values_list(*Posting._fields, *Balance._fields).query.sql_with_params())
        return cursor.fetchall()


class Book:
    """For use inside a transaction. It makes the same few queries for any number of players."""

    def __init__(self, player_ids: Collection[int], lists: Collection[str]) -> None:
        lock_ledger()
        self._pages: dict[Page, list[Posting]] = defaultdict(list)
        self._stored: dict[int, tuple[Any, ...]] = {}
        self._touched: set[Page] = set()
        self._removed: list[int] = []
        rows = read_lines(Line.objects.filter(player__in=player_ids, rating_list__in=lists)) if player_ids else []
        for row in rows:
            posting = Posting._make(row[:_INPUTS])
            self._pages[posting.player_id, posting.rating_list].append(posting)
            self._stored[posting.id] = row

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

    def save(self) -> set[int]:
        """Returns the events in which a stored change moved, as the 700 limit can make it do."""
        new, changed, moved = [], [], set()
        for page in sorted(self._touched):
            postings = self._pages[page]
            balances = follow(page[1], postings).balances if page[1] else [(p, Balance()) for p in postings]
            for posting, balance in balances:
                stored = self._stored.get(posting.id)
                if stored is None:
                    new.append((*posting[:-1], *balance))
                elif stored != (*posting, *balance):
                    changed.append((*posting[:-1], *balance, posting.id))
                    if posting.event_id and Balance._make(stored[_INPUTS:]).change != balance.change:
                        moved.add(posting.event_id)
        _write(new, changed, self._removed)
        return moved


def _write(new: list[tuple[Any, ...]], changed: list[tuple[Any, ...]], removed: list[int]) -> None:
    """bulk_update builds a CASE for every value, which takes seconds for a thousand lines."""
    table = connection.ops.quote_name(Line._meta.db_table)
    columns = [connection.ops.quote_name(name) for name in _WRITTEN]
    statements = (
        (f"DELETE FROM {table} WHERE id = %s", [(pk,) for pk in removed]),
        (f"UPDATE {table} SET {' = %s, '.join(columns)} = %s WHERE id = %s", changed),
        (f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})", new),
    )
    with connection.cursor() as cursor:
        for statement, rows in statements:
            if rows:
                cursor.executemany(statement, rows)
