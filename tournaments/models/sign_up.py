"""The public sign-up form, and what people send through it."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from players.models import Person
from players.rules.people import PersonDetails, repeats
from tournaments.models.entry import Entry
from tournaments.models.info import Info
from tournaments.models.tournament import Tournament


class SignUpSheet(models.Model):
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="sign_up_sheet")
    open = models.BooleanField(_("Players may sign up on the public page"), default=False)
    places = models.PositiveSmallIntegerField(
        _("places"), null=True, blank=True, help_text=_("Past this number, people join a waiting list.")
    )

    def __str__(self) -> str:
        return str(self.tournament)


class SignUp(Person):
    """Seen by staff alone, until it is approved and becomes an entry."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    rating = models.PositiveSmallIntegerField(null=True, blank=True)
    contact = models.CharField(max_length=120)
    byes = models.JSONField(default=list, blank=True)  # the rounds that they ask to sit out
    comment = models.CharField(max_length=500, blank=True)
    at = models.DateTimeField(auto_now_add=True)
    sender = models.CharField(max_length=64)  # a keyed hash of the network address, for the rate limit
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="sign_up")

    class Meta:
        ordering = ["id"]

    def described(self) -> PersonDetails:
        return super().described()._replace(rating=self.rating or 0)

    @property
    def public_details(self) -> str:
        """All that an approval makes public."""
        facts = (self.title, self.rating, self.get_sex_display(), self.birth_year, self.club, self.federation)
        return " · ".join(str(fact) for fact in (*facts, self.fide_id) if fact)

    @property
    def details(self) -> tuple[str, list[int], str]:
        """All that its sender can correct."""
        return self.public_details, self.byes, self.comment

    @property
    def stamp(self) -> str:
        """It changes when the sender corrects the sign-up."""
        return sha256(f"{self.pk} {self.name} {self.details}".encode()).hexdigest()[:12]


class Queued(NamedTuple):
    sign_up: SignUp
    waiting: int  # the place on the waiting list, or 0 within the tournament's places
    duplicate_of: Entry | SignUp | None


def open_for_sign_ups(tournaments: Iterable[Tournament]) -> dict[Tournament, Info]:
    """Those whose form is open, that have not started, and whose deadline has not passed."""
    waiting = {each.pk: each for each in tournaments if not each.progress.round}
    if not waiting:
        return {}
    opened = list(SignUpSheet.objects.filter(tournament__in=waiting, open=True).values_list("tournament", flat=True))
    stored = Info.objects.defer("regulations").in_bulk(opened)
    infos = {waiting[pk]: stored.get(pk) or Info(tournament_id=pk) for pk in sorted(opened)}
    return {tournament: info for tournament, info in infos.items() if not info.past_deadline}


def rounds_to_sit_out(tournament: Tournament) -> range:
    """Those for which a sign-up may ask a bye."""
    offered = tournament.structure.takes_requests and not tournament.for_teams and tournament.bye_limit != 0
    return range(tournament.progress.round + 1, tournament.rounds_planned + 1) if offered else range(0)


def free_places(tournament: Tournament) -> int | None:
    """Places that no entry holds yet, or None without a limit."""
    places = SignUpSheet.objects.filter(tournament=tournament).values_list("places", flat=True).first()
    return None if places is None else max(places - tournament.progress.players, 0)


def queue(tournament: Tournament) -> list[Queued]:
    """The sign-ups to approve, which claim the free places in the order of their arrival.

    One that nothing tells from an entry or an earlier sign-up shares that one's place.
    """
    pending = list(tournament.sign_ups.filter(entry=None))
    if not pending:
        return []
    people: list[Entry | SignUp] = [*tournament.entries.all(), *pending]
    numbered = [person.described()._replace(line=index) for index, person in enumerate(people)]
    earlier = {people[later.line]: people[first.line] for later, first in repeats(numbered)}
    free, claimed = free_places(tournament), 0
    waiting: dict[Entry | SignUp, int] = {}
    for person in pending:
        if person in earlier:
            waiting[person] = waiting.get(earlier[person], 0)
        else:
            claimed += 1
            waiting[person] = 0 if free is None else max(claimed - free, 0)
    return [Queued(person, waiting[person], earlier.get(person)) for person in pending]
