"""Making, changing and deleting a series."""

from collections.abc import Collection, Sequence

from django.db import transaction

from players.rules.names import tidy
from tournaments.actions.addresses import save_with_address
from tournaments.models import Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.models.series import Series


@transaction.atomic
def save_series(
    series: Series, name: str, tournaments: Collection[Tournament], by_place: Sequence[int], best: int | None
) -> None:
    """A new series gets its address from its name, and keeps it when it is renamed."""
    series.name, series.by_place, series.best = tidy(name), list(by_place), best
    if series.slug:
        series.save()
    else:
        save_with_address(series, listed=True)
    _renew_links(series)
    # The form offers only listed tournaments, so one that is hidden for now is not taken out by saving it.
    hidden = series.tournaments.exclude(pk__in=Tournament.objects.listed())
    series.tournaments.set([*tournaments, *hidden])
    _renew_links(series)


@transaction.atomic
def delete_series(series: Series) -> None:
    _renew_links(series)
    series.delete()


def _renew_links(series: Series) -> None:
    """Each tournament's pages link to its series."""
    raise_revisions(Tournament.objects.filter(series=series))
