"""What every action does: lock the tournament, write, log and raise the revision, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from players.shared.refusals import Refused
from tournaments.models import LogLine, Tournament
from tournaments.models.revisions import raise_revisions


class NeedsConfirmation(Refused):
    """The action is possible, but only when asked again with `confirmed`. Each reason is a sentence."""

    def __init__(self, question: str, *reasons: str) -> None:
        super().__init__(question)
        self.reasons = reasons


@contextmanager
def changing(tournament: Tournament) -> Iterator[None]:
    """Inside, `tournament` is up to date and no one else can change it. Save it with `update_fields`."""
    with transaction.atomic():
        # The update comes first because it is also the row's lock.
        raise_revisions(Tournament.objects.filter(pk=tournament.pk))
        tournament.refresh_from_db()
        vars(tournament).pop("progress", None)
        yield
    vars(tournament).pop("progress", None)


def log(tournament: Tournament, user: User | None, action: str, **details: Any) -> LogLine:
    """`action` is marked with gettext_noop; `details` are LogLine's other fields."""
    return LogLine.objects.create(tournament=tournament, user=user, action=action, **details)
