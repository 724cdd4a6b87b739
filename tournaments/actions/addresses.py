"""The slug in the address of a tournament, an event or a series."""

import secrets
from itertools import chain, count
from typing import TypeVar

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from players.rules.names import fold
from tournaments.models import Event, Tournament
from tournaments.models.series import Series

Addressed = TypeVar("Addressed", Tournament, Event, Series)

_STEM_LENGTH = 60
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is mistaken for another when typed from a poster
_SECRET_LENGTH = 16  # about 79 bits


def save_new(tournament: Tournament) -> None:
    save_with_address(tournament, tournament.is_listed)


def create_event(first_section: Tournament) -> Event:
    return save_with_address(Event(name=first_section.name), first_section.is_listed)


def save_with_address(row: Addressed, listed: bool) -> Addressed:
    """Saves it under a slug made from its name: "spring-open", then "spring-open-2"."""
    if not listed:
        row.slug = secret_slug(row)
        row.save()
        return row
    stem, stored = _stem(row), type(row).objects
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


def secret_slug(row: Tournament | Event | Series) -> str:
    """One that nobody can guess, even from the name."""
    return f"{_stem(row)}-{''.join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))}"


def _stem(row: Tournament | Event | Series) -> str:
    return slugify(fold(str(row)))[:_STEM_LENGTH].strip("-_") or type(row).__name__.lower()
