"""Ratings changed by a person rather than by games. Each change is a row of the ledger, which is also its log."""

from collections.abc import Mapping
from datetime import date

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from players.actions.records import check_rights
from players.models import Player
from players.rules.people import MAX_RATING, MIN_RATING
from players.shared.messages import Message
from players.shared.refusals import Refused
from ratings.actions.book import Book
from ratings.models import LISTS, LedgerRow, ListSettings
from ratings.rules.elo import ESTABLISHED
from ratings.rules.ledger import Kind, Posting, is_fide
from ratings.rules.own_list import opening_of


@transaction.atomic
def adjust_rating(user: User, player: Player, rating_list: str, rating: int, note: str) -> None:
    """Moves the current rating on an own list. It is kept as a difference, so that later corrections still tell."""
    _check(user, rating_list, rating, fide=False)
    book = Book([player.pk], [rating_list])
    current = book.career(player.pk, rating_list).rating
    if rating == current:
        raise Refused(Message("The rating is %(rating)d already.", rating=rating))
    posting = Posting(player.pk, rating_list, Kind.ADJUSTMENT, date.today(), rating - current, by_id=user.pk, note=note)
    book.add(posting if current else posting._replace(kind=Kind.ENTERED, games=ESTABLISHED))
    book.save()


@transaction.atomic
def state_starting_ratings(
    user: User, rating_list: str, starts: Mapping[int, tuple[int, int | None]], day: date | None = None
) -> None:
    """Opens an own list for members, each with a rating and the games behind it. None means "established".

    It replaces an earlier opening rating, so the changes from games played here are added to it.
    """
    book = Book(starts, [rating_list])
    for player, (rating, games) in starts.items():
        _check(user, rating_list, rating, fide=False)
        opening = Posting(player, rating_list, Kind.ENTERED, day or date.today(), rating, by_id=user.pk)
        book.add(opening._replace(games=ESTABLISHED if games is None else games))
    book.save()


@transaction.atomic
def type_fide_rating(user: User, player: Player, rating_list: str, month: date, rating: int, k: int = 0) -> None:
    """Publishes what FIDE's list of that month says; a rating of 0 is "unrated"."""
    _check(user, rating_list, rating or MIN_RATING, fide=True)
    book = Book([player.pk], [rating_list])
    book.add(Posting(player.pk, rating_list, Kind.PUBLISHED, month.replace(day=1), rating, k, by_id=user.pk))
    book.save()


@transaction.atomic
def set_facts(user: User, player: Player, rating_list: str, k: int, games: int, reached_2400: bool) -> None:
    """What K depends on in tournaments not yet started. A `k` of 0 leaves it to the rules.

    `games` are those of completed tournaments. A running one adds its own when it ends.
    """
    book = Book([player.pk], [rating_list])
    check_rights(user, player)
    career = book.career(player.pk, rating_list)
    reached = 2400 if reached_2400 else 0
    if career.peak >= 2400:
        if not reached_2400:
            raise Refused(
                Message(
                    "A rating of %(peak)d was published on this list, so the player has reached 2400. If it was a "
                    "mistake, withdraw the change by hand or correct the result that led to it.",
                    peak=career.peak,
                )
            )
        reached = career.reached_elsewhere  # the tick only repeats the peak, and must not outlast it
    facts = Posting(player.pk, rating_list, Kind.FACTS, date.today(), reached, k, games, by_id=user.pk)
    book.add(facts._replace(extra_games=games - career.counted))
    book.save()


def changes_by_hand(player: Player, rating_list: str) -> QuerySet[LedgerRow]:
    rows = player.ledger_rows.filter(rating_list=rating_list, event=None, void=False)
    return rows.exclude(kind=Kind.CASUAL).exclude(kind=Kind.PUBLISHED, by=None)


@transaction.atomic
def withdraw_change(user: User, player: Player, rating_list: str, row_id: int) -> None:
    """The ratings, peak and K become what they would be had the change never been made. It stays in the log."""
    book = Book([player.pk], [rating_list])
    check_rights(user, player)
    row = changes_by_hand(player, rating_list).filter(pk=row_id, withdrawn_on=None).first()
    if row is None:
        raise Refused(Message("That change has been withdrawn already."))
    if row.kind != Kind.FACTS and not user.is_superuser:
        raise Refused(Message("Only the site's administrator can change a rating."))
    book.replace(row.posting, row.posting._replace(withdrawn_on=date.today(), withdrawn_by_id=user.pk))
    if row.kind == Kind.ENTERED and not opening_of(book.postings(player.pk, rating_list)):
        entry_rating = ListSettings.of(rating_list).entry_rating
        book.add(Posting(player.pk, rating_list, Kind.ENTERED, row.day, entry_rating, void=True))
    book.save()


def _check(user: User, rating_list: str, rating: int, fide: bool) -> None:
    if not user.is_superuser:
        raise Refused(Message("Only the site's administrator can change a rating."))
    if rating_list not in LISTS or is_fide(rating_list) != fide:
        raise Refused(Message("A rating cannot be changed in this way on that list."))
    if not MIN_RATING <= rating <= MAX_RATING:
        raise Refused(Message("A rating lies between %(low)d and %(high)d.", low=MIN_RATING, high=MAX_RATING))
