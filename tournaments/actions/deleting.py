"""Deleting a tournament, which only hides it and takes its games off the rating list, and restoring it."""

from django.contrib.auth.models import User
from django.utils import timezone

from players.actions.publicity import review_publicity
from players.shared.messages import Message
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Tournament
from tournaments.models.revisions import raise_revisions


def delete_tournament(tournament: Tournament, user: User | None, confirmed: Confirmed = False) -> None:
    with changing(tournament):
        if tournament.deleted_at:
            return
        reasons = [Message("Its public pages disappear."), Message("You can restore it from “My tournaments”.")]
        if tournament.progress.round and tournament.rated_on:
            reasons.insert(1, Message("Its games no longer count towards anyone's rating."))
        button = Message("Delete the tournament")
        ask_first(confirmed, Message("Delete %(name)s?", name=str(tournament)), *reasons, button=button)
        tournament.deleted_at = timezone.now()
        _apply(tournament, user, Message("Deleted the tournament"))


def restore_tournament(tournament: Tournament, user: User | None) -> None:
    with changing(tournament):
        if tournament.deleted_at:
            tournament.deleted_at = None
            _apply(tournament, user, Message("Restored the tournament"))


def _apply(tournament: Tournament, user: User | None, action: Message) -> None:
    tournament.save(update_fields=["deleted_at"])
    recalculate_ratings(tournament)
    review_publicity(tournament.entries.values_list("player", flat=True))
    raise_revisions(tournament.siblings())
    log(tournament, user, action)
