"""A list of FIDE's that appears during a tournament can change how its games are rated."""

from datetime import date, timedelta
from functools import partial

from django.db import transaction
from django.dispatch import receiver

from ratings.actions.book import fide_ratings_changed
from tournaments.actions.change import changing
from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Tournament


@receiver(fide_ratings_changed)
def rate_again(players: set[int], months: set[date], **_others: object) -> None:
    """After the commit, because whoever holds one of those tournaments may be waiting for the ledger."""
    transaction.on_commit(partial(_rate_again, players, min(months), max(months)), robust=True)


def _rate_again(players: set[int], first: date, last: date) -> None:
    # A tournament that ends in the last two days of a month is still unreported when the next list appears.
    spanning = Tournament.objects.visible().filter(start_date__lt=last, end_date__gt=first - timedelta(days=3))
    for tournament in spanning.filter(rated_on="fide", entries__player__in=players).distinct().order_by("pk"):
        with changing(tournament):
            recalculate_ratings(tournament)
