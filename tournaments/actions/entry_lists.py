"""Entering a list of people, some of whom may be entered already, perhaps with other details."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from django.contrib.auth.models import User

from players.actions.choices import Choices, match_list
from players.actions.records import may_change
from players.models import PERSON_FIELDS
from players.rules.names import same_name
from players.rules.people import PersonDetails
from players.shared.messages import Message
from players.shared.refusals import Refused
from players.shared.rehearsal import rehearsed
from tournaments.actions.change import Confirmed, changing
from tournaments.actions.dealing import place_newcomers
from tournaments.actions.entries import (
    add_entries,
    ask_about_missed_rounds,
    ask_about_other_sections,
    entrants,
    kept_ratings,
)
from tournaments.actions.entry_details import correct_entries, correct_registry
from tournaments.models import Entry, Tournament
from tournaments.rules.crosstable import Outcome


class Difference(NamedTuple):
    """What a list says about an entrant, where the entry says otherwise."""

    entry: Entry
    changes: dict[str, Any]

    @property
    def key(self) -> str:
        """Stands for the old and the new values, so that agreeing to these overwrites nothing else."""
        values = [(field, getattr(self.entry, field), value) for field, value in self.changes.items()]
        return f"{self.entry.pk}-{sha256(str(values).encode()).hexdigest()[:10]}"


class Comparison:
    """A list beside the tournament's entries and the registry, with the user's `answers` on who is who."""

    def __init__(
        self,
        tournament: Tournament,
        user: User | None,
        people: Sequence[PersonDetails],
        answers: Mapping[str, object],
        asking: bool = False,
    ) -> None:
        self.tournament = tournament
        self.entrants = entrants(tournament)
        self.choices = Choices(match_list(people, user, self.entrants), answers, self.entrants, asking)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """Of those on the list who are entered already, by the player's id."""
        players = [choice.player for choice in self.choices if self.choices.is_entered(choice)]
        return {entry.record_id: entry for entry in self.tournament.entries.filter(player__in=players)}

    @cached_property
    def site_ratings(self) -> dict[int, int]:
        return kept_ratings(self.tournament, (choice.player for choice in self.choices))

    @cached_property
    def differences(self) -> dict[int, Difference]:
        """By line. An empty cell is no difference: the list may just not know."""
        found = {}
        for choice in self.choices:
            if choice.player and (entry := self.entries.get(choice.player.pk)):
                person = choice.match.person
                stated = {field: getattr(person, field) for field in ("rating", *PERSON_FIELDS, "birth_date")}
                if _is_reordered(person.name, entry.name):
                    del stated["name"]
                if entry.record_id in self.site_ratings and entry.rating and not entry.rating_typed:
                    del stated["rating"]
                if changes := {field: new for field, new in stated.items() if new and new != getattr(entry, field)}:
                    found[person.line] = Difference(entry, changes)
        return found


def _is_reordered(one: str, other: str) -> bool:
    """ "Anna Berg" is no correction of "Berg, Anna"."""
    return ("," in one) != ("," in other) and same_name(one, other)


class NeedsAnswers(Refused):
    def __init__(self) -> None:
        super().__init__(Message("Say first who is who."))


class Entered(NamedTuple):
    added: list[tuple[PersonDetails, Entry]]
    passed_over: list[Entry]  # they were entered already
    updated: int
    left_differing: int
    dealt: int = 0  # to other sections; they are not among `added`


@rehearsed("people")
def enter_list(
    tournament: Tournament,
    user: User,
    people: Sequence[PersonDetails],
    answers: Mapping[str, object],
    updates: Collection[str] = (),
    missed: Outcome = Outcome.ZERO_BYE,
    confirmed: Confirmed = False,
    *,
    at_the_desk: bool = False,
    unseen: bool = False,
) -> Entered:
    """Adds those who are not entered yet, and takes over the differences whose keys are in `updates`.

    If the user has not been shown who is who, the list is `unseen`, and goes in only if nobody is in doubt.
    """
    with changing(tournament):
        compared = Comparison(tournament, user, people, answers)
        if unseen and any(map(compared.choices.is_doubtful, compared.choices)):
            raise NeedsAnswers
        choices, records = compared.choices, compared.choices.checked()
        changes = {found.entry: found.changes for found in compared.differences.values() if found.key in updates}
        correct_entries(tournament, user, changes, confirmed)
        for entry, fields in changes.items():
            # A record that this tournament alone uses has the same mistake, and nobody else is affected.
            if fields.keys() - {"rating"} and entry.player.entries.count() == 1 and may_change(user, entry.player):
                correct_registry(user, entry, fields)
        arriving = [choice.match.person for choice in choices.arriving]
        added, staying = [], []
        if arriving:
            # The answers have settled every question of namesakes, but none about sections and their limits.
            added = add_entries(tournament, user, arriving, records, missed, confirmed=True, at_the_desk=at_the_desk)
            ask_about_missed_rounds(tournament, missed, confirmed)
            ask_about_other_sections(tournament, added, confirmed)
            staying = place_newcomers(tournament, user, added, confirmed)
    there = [compared.entries[choice.player.pk] for choice in choices if choice.player and choices.is_entered(choice)]
    stay = set(staying)
    pairs = [(person, entry) for person, entry in zip(arriving, added, strict=True) if entry in stay]
    return Entered(pairs, there, len(changes), len(compared.differences) - len(changes), len(added) - len(pairs))
