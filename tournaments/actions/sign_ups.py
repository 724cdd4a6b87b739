"""People sign up on the public page; the organiser turns them into entries."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from players.models import Player
from players.rules.names import same_name
from players.rules.people import surely_same
from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from tournaments.actions.byes import set_bye
from tournaments.actions.change import Confirmed, NeedsConfirmation, ask_first, changing, log
from tournaments.actions.entries import add_entries
from tournaments.models import Entry, SignUp, SignUpSheet, Tournament
from tournaments.models.sign_up import Queued, free_places, open_for_sign_ups, queue, rounds_to_sit_out
from tournaments.rules.crosstable import Outcome

# Enough for a coach with a school class, or a club evening behind one router.
MOST_AN_HOUR = 30
MOST_WAITING = 2000


class TooManySignUps(Refused):
    pass


class Receipt(NamedTuple):
    waiting: int = 0  # the place on the waiting list, or 0
    corrected: bool = False
    entered: bool = False


def is_open(tournament: Tournament) -> bool:
    return bool(open_for_sign_ups([tournament]))


def is_full(tournament: Tournament) -> bool:
    """Whether the next to sign up would join the waiting list."""
    free = free_places(tournament)
    if free is None or free > tournament.sign_ups.filter(entry=None).count():
        return False
    return not free or free <= sum(not each.duplicate_of for each in queue(tournament))


def set_up_sheet(
    tournament: Tournament, user: User, *, open: bool, places: int | None, every_section: bool = False
) -> None:
    """With `every_section`, the event's other forms open or close too. Each keeps its number of places."""
    action = Message("Opened the sign-up form") if open else Message("Closed the sign-up form")
    sections = [tournament, *(tournament.siblings() if every_section else ())]
    with transaction.atomic():
        for section in sorted(sections, key=lambda section: section.pk):  # the order in which sections are locked
            values = {"open": open, "places": places} if section is tournament else {"open": open}
            with changing(section):
                sheet, _created = SignUpSheet.objects.update_or_create(tournament=section, defaults=values)
                log(section, user, action, after="" if sheet.places is None else sheet.places)


def sign_up(tournament: Tournament, person: SignUp, address: str) -> Receipt:
    """The same name and contact again correct the earlier sign-up, which keeps its place in the queue."""
    with changing(tournament):
        if not is_open(tournament):
            raise Refused(Message("Sign-up is closed."))
        _check_byes(tournament, person.byes)
        earlier = _earlier_sign_up(tournament, person)
        corrected = earlier is not None and earlier.details != person.details
        if earlier and earlier.entry_id:
            if corrected:
                cause = Message(
                    "You are already entered, so nothing was changed. Ask the organiser to correct your details."
                )
                raise Refused(cause)
            return Receipt(entered=True)
        person.tournament = tournament
        if earlier:
            person.pk, person.at, person.sender = earlier.pk, earlier.at, earlier.sender
        else:
            person.sender = salted_hmac("sign-up", address, algorithm="sha256").hexdigest()
            _check_rate(tournament, person.sender)
        person.save(force_update=earlier is not None)
        if not is_full(tournament):
            return Receipt(corrected=corrected)
        return Receipt(next(each.waiting for each in queue(tournament) if each.sign_up == person), corrected)


def _check_byes(tournament: Tournament, rounds: list[int]) -> None:
    if wrong := [number for number in rounds if number not in rounds_to_sit_out(tournament)]:
        raise Refused(Message("%(name)s has no bye in round %(number)d.", name=str(tournament), number=wrong[0]))
    if tournament.bye_limit is not None and len(rounds) > tournament.bye_limit:
        most = Counted(
            "You may ask for %(count)d bye at most.",
            "You may ask for %(count)d byes at most.",
            count=tournament.bye_limit,
        )
        raise Refused(most)


def also_signed_up_for(tournament: Tournament, person: SignUp) -> list[Tournament]:
    """The event's other sections that hold a sign-up with this name and contact."""
    return [section for section in tournament.siblings() if _earlier_sign_up(section, person)]


def _earlier_sign_up(tournament: Tournament, person: SignUp) -> SignUp | None:
    """The contact is known to staff alone, so a stranger who knows only the name cannot change a sign-up."""
    contact = _plain(person.contact)
    ids = [pk for pk, other in tournament.sign_ups.values_list("id", "contact") if _plain(other) == contact]
    for other in tournament.sign_ups.filter(pk__in=ids):
        if same_name(other.name, person.name) or surely_same(other.described(), person.described()):
            return other
    return None


def _plain(contact: str) -> str:
    return "".join(filter(str.isalnum, contact.casefold()))


def _check_rate(tournament: Tournament, sender: str) -> None:
    recent = tournament.sign_ups.filter(sender=sender, at__gt=timezone.now() - timedelta(hours=1))
    if recent.count() >= MOST_AN_HOUR or tournament.sign_ups.filter(entry=None).count() >= MOST_WAITING:
        raise TooManySignUps(Message("Too many sign-ups for now. Try again in an hour, or ask the organiser."))


def approve(
    tournament: Tournament,
    user: User,
    chosen: Mapping[int, Player | None],
    *,
    seen: Collection[str] | None = None,
    confirmed: Confirmed = False,
) -> int:
    """Enters the sign-ups with these ids, each as that registry player or as a new one. Returns how many.

    `seen` holds the stamps of the sign-ups as the approver saw them.
    """
    with changing(tournament):
        people = list(tournament.sign_ups.filter(entry=None, pk__in=chosen))
        if not people:
            return 0
        if changed := [person for person in people if seen is not None and person.stamp not in seen]:
            question = Message("These sign-ups were corrected while you were looking. Enter them as they are now?")
            ask_first(confirmed, question, *map(_summary_with_wishes, changed), button=Message("Enter as corrected"))
        _ask_about_places(tournament, people, confirmed)
        described = [person.described() for person in people]
        entries = add_entries(
            tournament, user, described, [chosen[person.pk] for person in people], confirmed=confirmed
        )
        for person, entry in zip(people, entries, strict=True):
            person.entry = entry
        SignUp.objects.bulk_update(people, ["entry"])
        _grant_byes(tournament, user, dict(zip(entries, people, strict=True)), confirmed)
        return len(entries)


def _grant_byes(tournament: Tournament, user: User, people: Mapping[Entry, SignUp], confirmed: Confirmed) -> None:
    """The rules may have changed, or a round begun, since they asked."""
    outcome = Outcome.HALF_BYE if tournament.has_half_point_byes else Outcome.ZERO_BYE
    possible = rounds_to_sit_out(tournament)

    def granted(entry: Entry, number: int) -> bool:
        try:
            set_bye(tournament, user, entry, number, outcome, confirmed)
        except NeedsConfirmation:
            raise
        except Refused:
            return False
        return True

    denied = [
        Message("%(name)s cannot have the bye in round %(number)d.", name=entry.name, number=number)
        for entry, person in people.items()
        for number in person.byes
        if not (number in possible and granted(entry, number))
    ]
    if denied:
        question = Message("The tournament's rules no longer allow these byes. Enter the players without them?")
        ask_first(confirmed, question, *denied, button=Message("Enter the players"))


def _ask_about_places(tournament: Tournament, people: list[SignUp], confirmed: Confirmed) -> None:
    free = free_places(tournament)
    if free is not None and len(people) > free:
        question = Message(
            "That makes %(players)d players for %(places)d places. Enter them all the same?",
            players=tournament.progress.players + len(people),
            places=SignUpSheet.objects.get(tournament=tournament).places,
        )
        button = Message("Enter all the same")
        ask_first(
            confirmed,
            question,
            *(Message("No place is left for %(name)s.", name=p.name) for p in people[free:]),
            button=button,
        )


def decline(tournament: Tournament, user: User, ids: list[int], *, confirmed: Confirmed) -> int:
    """Deletes the sign-ups, contact details and all. Returns how many."""
    with changing(tournament):
        people = tournament.sign_ups.filter(entry=None, pk__in=ids)
        if not people:
            return 0
        button = Message("Decline and delete")
        ask_first(confirmed, Message("Decline and delete these sign-ups?"), *map(_summary, people), button=button)
        count, _kinds = people.delete()
        log(tournament, user, Message("Declined sign-ups"), after=count)
        return count


def ask_about_waiting(tournament: Tournament, confirmed: Confirmed) -> None:
    """Before round 1 is paired: those who have signed up may well be in the hall, expecting a game."""
    if waiting := queue(tournament):
        question = Counted(
            "%(count)d sign-up has not been approved. Pair round 1 without this player?",
            "%(count)d sign-ups have not been approved. Pair round 1 without these players?",
            count=len(waiting),
        )
        ask_first(confirmed, question, *map(_summary_in_queue, waiting), button=Message("Pair round 1"))


def _summary_in_queue(queued: Queued) -> Message | str:
    """What looks like a duplicate may be a namesake, so it is named too."""
    summary = _summary(queued.sign_up)
    if isinstance(queued.duplicate_of, Entry):
        return Message("%(sign_up)s (perhaps already entered)", sign_up=summary)
    return Message("%(sign_up)s (perhaps signed up twice)", sign_up=summary) if queued.duplicate_of else summary


def _summary(person: SignUp) -> str:
    return " · ".join(filter(None, (person.name, person.public_details)))


def _summary_with_wishes(person: SignUp) -> Message | str:
    summary = " · ".join(filter(None, (_summary(person), person.comment)))
    if not person.byes:
        return summary
    return Message(
        "%(sign_up)s (rounds to sit out: %(rounds)s)", sign_up=summary, rounds=", ".join(map(str, person.byes))
    )
