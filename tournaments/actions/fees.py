"""Noting who has paid. Arpad takes no payments."""

from django.contrib.auth.models import User

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import changing, log
from tournaments.actions.entry_details import current_competitor
from tournaments.models import Entry, Tournament
from tournaments.models.fees import MOST_CENTS, Payment
from tournaments.models.info import Info


def set_paid(tournament: Tournament, user: User | None, entry: Entry, cents: int) -> None:
    """`cents` is all that they have paid, so a tick that is sent twice counts once."""
    with changing(tournament):
        entry, info = current_competitor(tournament, entry), Info.of(tournament)
        before = Payment.of(entry).paid
        if _checked(cents) != before:
            Payment.objects.update_or_create(entry=entry, defaults={"paid": cents})
            amounts = {"before": info.amount(before), "after": info.amount(cents)}
            log(tournament, user, Message("Changed the amount paid"), entry=entry, **amounts)


def set_own_fee(tournament: Tournament, user: User | None, entry: Entry, cents: int | None) -> None:
    """For a discount or a free place. With None, they pay the tournament's fee."""
    with changing(tournament):
        entry, info = current_competitor(tournament, entry), Info.of(tournament)
        own = Payment.of(entry).fee
        if cents != own:
            Payment.objects.update_or_create(entry=entry, defaults={"fee": cents and _checked(cents)})
            before, after = (info.amount(info.fee if fee is None else fee) for fee in (own, cents))
            log(tournament, user, Message("Changed the fee of one entry"), entry=entry, before=before, after=after)


def _checked(cents: int) -> int:
    if not 0 <= cents <= MOST_CENTS:
        raise Refused(Message("An amount must be between 0 and %(most)d.", most=MOST_CENTS // 100))
    return cents


def payment_forgotten(tournament: Tournament, entry: Entry) -> list[Message]:
    """What the arbiter must hear before this entry is removed."""
    if not (paid := Payment.of(entry).paid):
        return []
    amount = Info.of(tournament).amount(paid)
    return [Message("%(name)s has paid %(amount)s, which leaves the list of fees.", name=entry.name, amount=amount)]
