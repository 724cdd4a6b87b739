"""Creating a tournament, with an address that never changes."""

from itertools import chain, count
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext_noop

from players.rules.names import fold
from tournaments.actions.change import log
from tournaments.actions.settings import check_settings
from tournaments.models import Event, Tournament
from tournaments.models.tournament import revision_now

Addressed = TypeVar("Addressed", Tournament, Event)

_SLUG_LENGTH = 60
_MINUTE = 60_000_000  # in revisions, which count microseconds


@transaction.atomic
def create_tournament(user: User | None, *, reuse: bool = False, **settings: Any) -> Tournament:
    """With `reuse`, an untouched twin from the last minute is returned instead: the form was sent twice."""
    tournament = Tournament(**{"owner": user, **settings})
    if "end_date" not in settings:
        tournament.end_date = tournament.start_date
    check_settings(tournament)
    if tournament.structure.fixed_field:
        tournament.rounds_planned = 1  # it follows the field from now on
    if reuse:
        alike = {field: getattr(tournament, field) for field in ("owner", *settings)}
        recent = Tournament.objects.visible().filter(revision__gt=revision_now() - _MINUTE, entries=None, event=None)
        if twin := recent.filter(**alike).first():
            return twin
    save_new(tournament)
    log(tournament, user, gettext_noop("Created the tournament"))
    return tournament


def save_new(row: Addressed) -> Addressed:
    """Saves it under a slug made from its name: "spring-open", then "spring-open-2"."""
    stem = slugify(fold(str(row)))[:_SLUG_LENGTH].strip("-_") or "tournament"
    stored = type(row).objects
    while True:
        taken = set(stored.filter(slug__startswith=stem).values_list("slug", flat=True))
        row.slug = next(slug for slug in chain([stem], (f"{stem}-{n}" for n in count(2))) if slug not in taken)
        try:
            with transaction.atomic():
                row.save()
        except IntegrityError:
            # On PostgreSQL another server process may have taken the slug meanwhile.
            if not stored.filter(slug=row.slug).exists():
                raise
        else:
            return row
