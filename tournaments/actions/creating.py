"""Creating a tournament."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from players.shared.messages import Message
from tournaments.actions.addresses import save_new
from tournaments.actions.change import log
from tournaments.actions.settings import check_fide_scoring, check_settings
from tournaments.models import Tournament
from tournaments.models.tournament import revision_now

_MINUTE = 60_000_000  # in revisions, which count microseconds


@transaction.atomic
def create_tournament(user: User | None, *, reuse: bool = False, **settings: Any) -> Tournament:
    """With `reuse`, a form that is sent twice within a minute gives the same tournament twice."""
    tournament = Tournament(**{"owner": user, "speed": "", **settings})
    if "end_date" not in settings:
        tournament.end_date = tournament.start_date
    check_settings(tournament)
    check_fide_scoring(tournament)
    if tournament.structure.fixed_field:
        tournament.rounds_planned = 1  # it follows the field from now on
    elif tournament.open_ended:
        tournament.rounds_planned = Tournament.ROUNDS_AHEAD
    if reuse:
        alike = {field: getattr(tournament, field) for field in ("owner", *settings)}
        recent = Tournament.objects.visible().filter(revision__gt=revision_now() - _MINUTE, entries=None, event=None)
        if same := recent.filter(**alike).first():
            return same
    save_new(tournament)
    log(tournament, user, Message("Created the tournament"))
    return tournament
