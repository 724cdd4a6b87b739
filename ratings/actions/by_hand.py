"""Ratings changed by a person rather than by games. Each change is a line of the ledger, which is also its log."""

from datetime import date

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from players.actions.records import check_rights
from players.models import Player
from players.rules.people import MAX_RATING, MIN_RATING
from players.shared.refusals import Refused
from ratings.actions.book import Book
from ratings.models import LISTS
from ratings.rules.elo import ESTABLISHED
from ratings.rules.ledger import Kind, Posting, is_fide


@transaction.atomic
def adjust_rating(user: User, player: Player, rating_list: str, rating: int, note: str) -> None:
    """Moves the current rating on an own list. It is kept as a difference, so that later corrections still tell."""
    _check(user, rating_list, rating, fide=False)
    book = Book([player.pk], [rating_list])
    current = book.career(player.pk, rating_list).rating
    if rating == current:
        raise Refused(_("The rating is %(rating)d already.") % {"rating": rating})
    posting = Posting(player.pk, rating_list, Kind.ADJUSTMENT, date.today(), rating - current, by_id=user.pk, note=note)
    book.add(posting if current else posting._replace(kind=Kind.ENTERED, games=ESTABLISHED))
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
    """What K depends on in tournaments not yet started. A `k` of 0 leaves it to the rules."""
    book = Book([player.pk], [rating_list])
    check_rights(user, player)
    reached = 2400 if reached_2400 else 0
    book.add(Posting(player.pk, rating_list, Kind.FACTS, date.today(), reached, k, games, by_id=user.pk))
    book.save()


def _check(user: User, rating_list: str, rating: int, fide: bool) -> None:
    if not user.is_superuser:
        raise Refused(_("Only the site's administrator can change a rating."))
    if rating_list not in LISTS or is_fide(rating_list) != fide:
        raise Refused(_("A rating cannot be changed in this way on that list."))
    if not MIN_RATING <= rating <= MAX_RATING:
        raise Refused(_("A rating lies between %(low)d and %(high)d.") % {"low": MIN_RATING, "high": MAX_RATING})
