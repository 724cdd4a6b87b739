"""What the organiser tells the hall."""

from collections.abc import Mapping
from datetime import date, time

from django.contrib.auth.models import User
from django.utils.translation import gettext_noop

from tournaments.actions.change import changing, log
from tournaments.models import RoundTime, Tournament


def announce(tournament: Tournament, user: User, text: str) -> None:
    """An empty text takes the announcement down."""
    with changing(tournament):
        log(tournament, user, gettext_noop("Changed the announcement"), before=tournament.announcement, after=text)
        tournament.announcement = text
        tournament.save(update_fields=["announcement"])


def set_round_times(tournament: Tournament, user: User, times: Mapping[int, tuple[date, time | None]]) -> None:
    with changing(tournament):
        before = _described(tournament)
        tournament.round_times.all().delete()
        RoundTime.objects.bulk_create(
            RoundTime(tournament=tournament, number=number, day=day, time=hour) for number, (day, hour) in times.items()
        )
        log(tournament, user, gettext_noop("Changed the round times"), before=before, after=_described(tournament))


def _described(tournament: Tournament) -> str:
    return "; ".join(map(str, tournament.round_times.all()))
