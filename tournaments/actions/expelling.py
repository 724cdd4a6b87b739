"""Expelling a player or a team."""

from django.contrib.auth.models import User

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.attendance import rounds_to_leave_from, withdraw
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.entry_details import current_competitor
from tournaments.models import Entry, Tournament


def expel(tournament: Tournament, user: User | None, entry: Entry, confirmed: Confirmed = False) -> None:
    """A withdrawal that also costs the rank. It is possible after the last round too."""
    with changing(tournament):
        entry = current_competitor(tournament, entry)
        if entry.expelled:
            return
        if entry.no_show or not tournament.progress.round:
            raise Refused(Message("%(name)s has not started. Remove the entry instead.", name=entry.name))
        ask_first(
            confirmed,
            Message("Expel %(name)s?", name=entry.name),
            Message("They play no further round, lose their rank and win no prize. Their games stay rated."),
            Message("The public standings show them as expelled."),
            button=Message("Expel"),
        )
        remaining, own = rounds_to_leave_from(tournament, entry), tournament.competitors.filter(pk=entry.pk)
        if remaining:
            withdraw(tournament, user, entry, confirmed)
        else:  # They must also miss a round that is added later.
            own.filter(withdrawn_from=None).update(withdrawn_from=remaining.start)
        own.update(expelled=True, gave_notice=False)
        action = Message("Expelled a team") if entry.is_team else Message("Expelled a player")
        log(tournament, user, action, entry=entry, public=True)


def cancel_expulsion(tournament: Tournament, user: User | None, entry: Entry) -> None:
    """They get their rank back. If rounds remain, they stay withdrawn until they are brought back."""
    with changing(tournament):
        own = tournament.competitors.filter(pk=entry.pk)
        if own.filter(expelled=True).update(expelled=False):
            own.filter(withdrawn_from__gt=tournament.rounds_planned).update(withdrawn_from=None)
            log(tournament, user, Message("Cancelled an expulsion"), entry=entry, public=True)
