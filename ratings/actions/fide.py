"""Brings the ratings on FIDE's list into the ledger, for the players of the registry."""

from collections.abc import Collection, Mapping

from django.db import transaction

from players.models import Person, Player
from players.rules.names import names_agree
from ratings.actions.book import Book
from ratings.models.fide_list import fide_months, fide_records
from ratings.rules.ledger import Kind, Posting
from ratings.rules.time_control import Speed

_BATCH = 500  # players to a transaction, so that results can be entered meanwhile


def adopt_fide_list() -> None:
    """Publishes the ratings of a newly loaded list. Expected changes up to its month give way to them."""
    lists = [f"fide-{speed}" for speed in Speed]
    players = Player.objects.filter(fide_id__isnull=False).order_by("pk").only("name", "fide_id")
    last = 0
    while True:
        with transaction.atomic():
            batch = {player.pk: player for player in players.filter(pk__gt=last)[:_BATCH]}
            if not batch:
                return
            book = Book(batch, lists)
            note_fide_ratings(book, batch, lists)
            book.save()
        last = max(batch)


def note_fide_ratings(book: Book, people: Mapping[int, Person], lists: Collection[str]) -> None:
    """Posts whatever FIDE's list says of these players that the ledger does not say yet."""
    records = fide_records([person.fide_id for person in people.values() if person.fide_id])
    months = fide_months() if records else {}
    for player, person in people.items():
        record = records.get(person.fide_id or 0)
        if record is None or not names_agree(record.name, person.name):
            continue
        for speed, month in months.items():
            if (code := f"fide-{speed}") in lists:
                listed = record.ratings.get(speed)
                rating, k = (listed.rating, listed.k) if listed else (0, 0)
                _publish(book, Posting(player, code, Kind.PUBLISHED, month, rating, k))


def _publish(book: Book, news: Posting) -> None:
    earlier = [posting for posting in book.postings(news.player_id, news.rating_list) if posting.day <= news.day]
    last = max(earlier, key=lambda posting: (posting.day, posting.kind == Kind.PUBLISHED, posting.id), default=None)
    if last is None or last.kind != Kind.PUBLISHED:
        if news.amount or earlier:
            book.add(news)
    elif last.day == news.day:
        if last.by_id is None:  # a rating typed for the same month corrects the list
            book.replace(last, news)
    elif (last.amount, last.k) != (news.amount, news.k):
        book.add(news)
