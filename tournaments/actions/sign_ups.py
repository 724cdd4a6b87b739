"""People sign up on the public page; the organiser turns them into entries."""

from collections.abc import Mapping
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from players.models import Player
from players.shared.refusals import Refused
from tournaments.actions.change import NeedsConfirmation, changing, log
from tournaments.actions.entries import add_entries
from tournaments.models import SignUp, SignUpSheet, Tournament

# Enough for a coach with a school class, or a club evening behind one router.
MOST_AN_HOUR = 30
MOST_WAITING = 2000


class TooManySignUps(Refused):
    pass


def is_open(tournament: Tournament) -> bool:
    return not tournament.progress.round and SignUpSheet.objects.filter(tournament=tournament, open=True).exists()


def free_places(tournament: Tournament) -> int | None:
    """Places that no entry holds yet. Sign-ups claim them in the order of their arrival."""
    places = SignUpSheet.objects.filter(tournament=tournament).values_list("places", flat=True).first()
    return None if places is None else max(places - tournament.progress.players, 0)


def set_up_sheet(tournament: Tournament, user: User, *, open: bool, places: int | None) -> None:
    with changing(tournament):
        SignUpSheet.objects.update_or_create(tournament=tournament, defaults={"open": open, "places": places})
        action = gettext_noop("Opened the sign-up form") if open else gettext_noop("Closed the sign-up form")
        log(tournament, user, action, after="" if places is None else str(places))


def sign_up(tournament: Tournament, person: SignUp, address: str) -> int:
    """Returns the place on the waiting list, or 0. The same form sent twice is one sign-up."""
    with changing(tournament):
        if not is_open(tournament):
            raise Refused(_("Sign-up is closed."))
        pending = tournament.sign_ups.filter(entry=None)
        stored = tournament.sign_ups.filter(name__iexact=person.name, contact__iexact=person.contact).first()
        if stored is None:
            person.tournament = tournament
            person.sender = salted_hmac("sign-up", address, algorithm="sha256").hexdigest()
            recent = tournament.sign_ups.filter(sender=person.sender, at__gt=timezone.now() - timedelta(hours=1))
            if recent.count() >= MOST_AN_HOUR or pending.count() >= MOST_WAITING:
                raise TooManySignUps(_("Too many sign-ups for now. Try again in an hour, or ask the organiser."))
            person.save()
        free = free_places(tournament)
        if free is None or (stored and stored.entry_id):
            return 0
        return max(pending.filter(pk__lte=(stored or person).pk).count() - free, 0)


def approve(tournament: Tournament, user: User, chosen: Mapping[int, Player | None]) -> int:
    """Enters the sign-ups with these ids, each as that registry player or as a new one. Returns how many."""
    with changing(tournament):
        people = list(tournament.sign_ups.filter(entry=None, pk__in=chosen))
        if people:
            described = [person.described()._replace(rating=person.rating or 0) for person in people]
            entries = add_entries(tournament, user, described, [chosen[person.pk] for person in people])
            for person, entry in zip(people, entries, strict=True):
                person.entry = entry
            SignUp.objects.bulk_update(people, ["entry"])
        return len(people)


def decline(tournament: Tournament, user: User, ids: list[int], *, confirmed: bool) -> int:
    """Deletes the sign-ups, contact details and all. Returns how many."""
    with changing(tournament):
        people = tournament.sign_ups.filter(entry=None, pk__in=ids)
        if people and not confirmed:
            raise NeedsConfirmation(_("Decline and delete these sign-ups?"), *map(str, people))
        count, _kinds = people.delete()
        if count:
            log(tournament, user, gettext_noop("Declined sign-ups"), after=str(count))
        return count
