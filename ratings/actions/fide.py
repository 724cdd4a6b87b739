"""Brings the ratings on FIDE's list into the ledger, for the players of the registry."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from players.models import Person, Player
from players.rules.names import names_agree
from ratings.actions.book import Book
from ratings.models import LedgerRow
from ratings.models.fide_list import FidePlayer, FideRecord, fide_months, fide_records, lists_in_use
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


def identified_players() -> QuerySet[Player]:
    """Those whom a list has once shown under their FIDE ID and name. Correcting the ID removes those rows."""
    listed = LedgerRow.objects.filter(player=OuterRef("pk"), kind=Kind.PUBLISHED, by=None)
    return Player.objects.filter(Exists(listed), fide_id__isnull=False)


def dropped_players() -> QuerySet[Player]:
    """Those whom FIDE listed earlier, and who are on none of the lists in use."""
    rows = FidePlayer.objects.filter(fide_list__in=lists_in_use(), fide_id=OuterRef("fide_id"))
    return identified_players().filter(~Exists(rows))


def listed_records(people: Mapping[int, Person]) -> dict[int, FideRecord | None]:
    """By player id, FIDE's row; None for someone whom FIDE no longer lists. Those it never listed are left out.

    An ID may be mistyped, so the name must agree at first. After that the ID holds, whoever changes the name.
    """
    ids = {player: person.fide_id for player, person in people.items() if person.fide_id}
    records = fide_records(ids.values())
    found: dict[int, FideRecord | None] = {
        player: records[fide_id]
        for player, fide_id in ids.items()
        if fide_id in records and names_agree(records[fide_id].name, people[player].name)
    }
    if others := ids.keys() - found.keys():
        known = identified_players().filter(pk__in=others).values_list("pk", "fide_id")
        found |= {player: records.get(ids[player]) for player, fide_id in known if fide_id == ids[player]}
    return found


def note_fide_ratings(book: Book, people: Mapping[int, Person], lists: Collection[str]) -> None:
    """Posts whatever FIDE's list says of these players that the ledger does not say yet."""
    months = fide_months() if any(person.fide_id for person in people.values()) else {}
    for player, record in listed_records(people).items() if months else ():
        for speed, month in months.items():
            if (code := f"fide-{speed}") in lists:
                listed = record.ratings.get(speed) if record else None
                rating, k = (listed.rating, listed.k) if listed else (0, 0)
                _publish(book, Posting(player, code, Kind.PUBLISHED, month, rating, k))


def _publish(book: Book, news: Posting) -> None:
    """Even an unchanged rating gets its row, because that list settles the changes that were expected on it."""
    earlier = [posting for posting in book.postings(news.player_id, news.rating_list) if posting.day <= news.day]
    of_month = [posting for posting in earlier if (posting.kind, posting.day) == (Kind.PUBLISHED, news.day)]
    if not of_month:
        if news.amount or earlier:
            book.add(news)
    elif all(posting.by_id is None for posting in of_month):  # a rating typed for the same month corrects the list
        book.replace(of_month[0], news)
