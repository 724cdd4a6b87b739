"""Writing an event's invitation."""

from contextlib import ExitStack
from typing import Any

from django.contrib.auth.models import User

from players.shared.messages import Message
from tournaments.actions.change import changing, log
from tournaments.models import Tournament
from tournaments.models.info import Info


def change_info(tournament: Tournament, user: User | None, *, same_fee: bool = False, **changes: Any) -> None:
    """It holds for every section, even a deleted one, which may come back. The fee does only with `same_fee`."""
    others = Tournament.objects.filter(event=tournament.event_id).exclude(pk=tournament.pk).exclude(event=None)
    with ExitStack() as locks:
        # Sections are always locked in the same order, so that two arbiters cannot wait for each other.
        for section in sorted([tournament, *others], key=lambda section: section.pk):
            locks.enter_context(changing(section))
        info = _store(tournament, user, changes)
        shared = {field: getattr(info, field) for field in (*Info.SHARED, *["fee"] * same_fee)}
        for section in others:
            _store(section, user, shared)


def _store(section: Tournament, user: User | None, values: dict[str, Any]) -> Info:
    before = Info.of(section)
    info, _created = Info.objects.update_or_create(tournament=section, defaults=values)
    if info.fee != before.fee:
        amounts = {"before": before.amount(before.fee), "after": info.amount(info.fee)}
        log(section, user, Message("Changed the entry fee"), **amounts)
    if any(getattr(info, field) != getattr(before, field) for field in Info.SHARED):
        log(section, user, Message("Changed the Info page"))
    return info


def copy_info(source: Tournament, target: Tournament, **changes: Any) -> None:
    for values in Info.objects.filter(tournament=source).values("fee", *Info.SHARED):
        Info.objects.create(tournament=target, **{**values, **changes})
