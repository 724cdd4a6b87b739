"""The one way to write to the ledger: open some players' pages, change postings, and save what follows from them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from itertools import compress
from operator import ne
from typing import Any

from django.db import connection
from django.dispatch import Signal

from players.shared.bulk import delete_rows, insert_rows, update_rows
from ratings.models import LedgerRow
from ratings.rules.ledger import NOW, Balance, Career, Kind, Posting, follow
from ratings.rules.own_list import points_of_day, with_games
from ratings.rules.rows import unpack_games

_INPUTS = len(Posting._fields)
_COLUMNS = (*Posting._fields, *Balance._fields)
_LOCK = 0x41525044

# Plain SQL, because the ORM takes several times as long as the database does, and this runs for every result.
_ROWS = "SELECT " + ", ".join(f'own."{column}"' for column in _COLUMNS) + " FROM ratings_ledgerrow own"
_ALL_ROWS = _ROWS + " WHERE own.rating_list = %s AND own.player_id IN ({players})"
_RECENT_ROWS = (
    _ROWS
    + """ LEFT JOIN (
        SELECT player_id, MAX(day) AS last_day FROM ratings_ledgerrow
        WHERE settled AND day < %s AND rating_list = %s AND player_id IN ({players}) GROUP BY player_id
    ) resumed ON resumed.player_id = own.player_id
    WHERE own.rating_list = %s AND own.player_id IN ({players})
        AND (last_day IS NULL OR own.until IS NULL OR own.until > last_day)
    """
)

Page = tuple[int, str]
"""A player and a list."""

_News = dict[Page, dict[date, dict[int, int]]]
"""For a page and a day of casual games, the ratings with which opponents began that day."""

events_moved = Signal()
"""With `events`, the ids of those whose figures were changed from outside, as the 700 limit can do."""

fide_ratings_changed = Signal()
"""With `players` and `months`, when a rating that FIDE published is added, corrected or withdrawn."""

ratings_moved = Signal()
"""With `players`, the ids of those whose rating or K may have changed."""


def lock_ledger() -> None:
    """Until the transaction ends, no other may write ratings. On SQLite that is so from its start."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])


class Book:
    """For use inside a transaction. It makes the same few queries for any number of players.

    With `since`, only games from that day on may be changed, and a long history costs no more than a short one:
    each page starts from the last settled balance before that day.
    """

    def __init__(self, player_ids: Collection[int], lists: Collection[str], since: date | None = None) -> None:
        lock_ledger()
        self._since = since
        self._pages: dict[Page, list[Posting]] = {}
        self._settled: dict[Page, tuple[Posting, Balance]] = {}
        self._stored: dict[int, tuple[Any, ...]] = {}
        self._touched: set[Page] = set()
        self._removed: list[Posting] = []
        for rating_list in lists:
            self.open(player_ids, rating_list)

    def open(self, player_ids: Iterable[int], rating_list: str) -> None:
        players = [player for player in player_ids if (player, rating_list) not in self._pages]
        if not players:
            return
        self._pages.update({(player, rating_list): [] for player in players})
        query = _ALL_ROWS
        values: list[str | int] = [rating_list, *players]
        if self._since:
            query, values = _RECENT_ROWS, [self._since.isoformat(), *values, *values]
        with connection.cursor() as cursor:
            cursor.execute(query.format(players=",".join(["%s"] * len(players))), values)
            rows = cursor.fetchall()
        for row in rows:
            posting, balance = Posting._make(row[:_INPUTS]), Balance._make(row[_INPUTS:])
            self._stored[posting.id] = row
            if self._since and balance.settled and posting.day < self._since:
                self._settled[posting.player_id, rating_list] = posting, balance
            else:
                self._pages[posting.player_id, rating_list].append(posting)

    def postings(self, player_id: int, rating_list: str) -> Sequence[Posting]:
        """Those that have not been withdrawn."""
        return [posting for posting in self._pages.get((player_id, rating_list), ()) if not posting.withdrawn_on]

    def where(self, wanted: Callable[[Posting], bool]) -> list[Posting]:
        return [posting for page in self._pages.values() for posting in page if wanted(posting)]

    def career(self, player_id: int, rating_list: str) -> Career:
        page = player_id, rating_list
        return follow(rating_list, self._pages.get(page, ()), self._settled.get(page))

    def add(self, posting: Posting) -> None:
        page = posting.player_id, posting.rating_list
        self._pages[page].append(posting)
        self._touched.add(page)

    def remove(self, posting: Posting) -> None:
        page = posting.player_id, posting.rating_list
        self._pages[page].remove(posting)
        self._touched.add(page)
        if posting.id:
            self._removed.append(posting)

    def replace(self, old: Posting, new: Posting) -> None:
        """Both are of one list, and the new one takes the old one's id."""
        if old[:-1] != new[:-1]:
            self._pages[old.player_id, old.rating_list].remove(old)
            self._touched.add((old.player_id, old.rating_list))
            self.add(Posting(*new[:-1], old.id))

    def review_all(self) -> None:
        self._touched.update(self._pages)

    def save(self, posting_event: int | None = None) -> None:
        """Writes what has changed. `posting_event` is posting its own results, and so need not be told of them."""
        new, events = [], set()
        players = {posting.player_id for posting in self._removed if self._stored[posting.id][-1] == NOW}
        published = [posting for posting in self._removed if posting.kind == Kind.PUBLISHED]
        changed: dict[tuple[str, ...], list[tuple[Any, ...]]] = defaultdict(list)
        for posting, balance in self._balances():
            row, stored = (*posting, *balance), self._stored.get(posting.id)
            if row == stored:
                continue
            if balance.until == NOW or posting.kind == Kind.FACTS or posting.withdrawn_on:
                players.add(posting.player_id)
            if posting.kind == Kind.PUBLISHED and (stored is None or stored[:_INPUTS] != posting):
                published.append(posting)
            if stored is None:
                new.append((*posting[:-1], *balance))
                continue
            differs = list(map(ne, row, stored))
            columns = tuple(compress(_COLUMNS, differs))
            changed[columns].append((*compress(row, differs), posting.id))
            if "change" in columns or "elsewhere" in columns:
                events.add(posting.event_id)
        delete_rows(LedgerRow, [posting.id for posting in self._removed])
        for columns, rows in changed.items():
            update_rows(LedgerRow, columns, rows)
        if new:
            insert_rows(LedgerRow, (*Posting._fields[:-1], *Balance._fields), new)
        if others := events - {None, posting_event}:
            events_moved.send(Book, events=others)
        if players:
            ratings_moved.send(Book, players=players)
        if published:
            listed, months = {each.player_id for each in published}, {each.day for each in published}
            fide_ratings_changed.send(Book, players=listed, months=months)

    def _balances(self) -> list[tuple[Posting, Balance]]:
        """A casual game rests on both players' ratings, so a change spreads to opponents until no rating moves."""
        balances: dict[Page, list[tuple[Posting, Balance]]] = {}
        moved = set(self._touched)
        while self._touched:
            # A page on which only expected scores have changed passes nothing on, so it waits until the rest is still.
            pages = sorted(moved or self._touched)
            self._touched.difference_update(pages)
            news: _News = defaultdict(lambda: defaultdict(dict))
            for page in pages:
                balances[page] = self._follow(page, news)
            moved = self._tell_opponents(news)
        return [step for steps in balances.values() for step in steps]

    def _follow(self, page: Page, news: _News) -> list[tuple[Posting, Balance]]:
        """Adds to `news` each day of casual games that now begins with another rating."""
        player, rating_list = page
        postings = self._pages[page]
        if not rating_list:
            return [(posting, Balance()) for posting in postings]
        balances = self.career(*page).balances
        if places := {posting.day: at for at, posting in enumerate(postings) if posting.kind == Kind.CASUAL}:
            for casual in (each for each, _balance in balances if each.kind == Kind.CASUAL and each.day in places):
                if casual.amount != postings[places[casual.day]].amount:
                    for game in unpack_games(casual.results):
                        news[game.opponent, rating_list][casual.day][player] = casual.amount
                postings[places[casual.day]] = casual
        return balances

    def _tell_opponents(self, news: _News) -> set[Page]:
        """Returns the pages whose ratings move as a result."""
        for rating_list in {page[1] for page in news}:
            self.open([player for player, code in news if code == rating_list], rating_list)
        moved = set()
        for page, days in news.items():
            for old in [each for each in self._pages[page] if each.kind == Kind.CASUAL and each.day in days]:
                ratings, games = days[old.day], unpack_games(old.results)
                new = with_games(
                    old, [g._replace(opponent_rating=ratings.get(g.opponent, g.opponent_rating)) for g in games]
                )
                self.replace(old, new)
                if points_of_day(new) != points_of_day(old):
                    moved.add(page)
        return moved
