"""Making, changing and deleting a series."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.text import slugify

from players.rules.names import fold, tidy
from tournaments.models import Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.models.series import Series


@transaction.atomic
def save_series(
    series: Series, name: str, tournaments: Collection[Tournament], by_place: Sequence[int], best: int | None
) -> None:
    """A new series gets its address from its name, and keeps it when it is renamed."""
    series.name, series.by_place, series.best = tidy(name), list(by_place), best
    series.slug = series.slug or _free_slug(series.name)
    series.save()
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


def _free_slug(name: str) -> str:
    stem = slugify(fold(name))[:70].strip("-") or "series"
    taken = set(Series.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for slug in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 2))) if slug not in taken)
