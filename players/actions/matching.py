"""Finding the registry's records for described people, and creating the missing ones.

A user finds only the players whom they may see, and a date of birth counts only if they may see that too. Otherwise
trying one date after another would reveal it. Without a user, the request comes from the command line.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from enum import StrEnum
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from players.models import PERSON_FIELDS, Player, person_fields
from players.models.player import index_names, stored_key
from players.rules.names import names_agree, same_name, words
from players.rules.people import (
    MOST_COMPARED,
    PersonDetails,
    are_namesakes,
    differ,
    is_filler,
    share_an_id,
    surely_same,
)
from players.shared.bulk import create_all

_DETAILS = [field for field in (*PERSON_FIELDS, "birth_date") if field != "name"]


class Certainty(StrEnum):
    SURE = "sure"  # the name agrees, and so does the FIDE ID or the full date of birth
    BY_NAME = "by name"  # one record has this very name, and nothing speaks against it: for the user to confirm
    NAMESAKES = "namesakes"  # several records have the name, or several people of the list could claim the one
    SIMILAR = "similar"  # a record has a name that is spelt much alike, or another name with this FIDE ID
    OPEN = "open"  # someone else in the list or the tournament may be this person, and the user must say
    NEW = "new"


class Match(NamedTuple):
    person: PersonDetails
    certainty: Certainty
    player: Player | None = None  # the record, if SURE or BY_NAME; never the same for two people of one list
    candidates: tuple[Player, ...] = ()  # all that share the name or the ID, likeliest first
    other_line: PersonDetails | None = None  # someone else of the list with the name or the ID

    @property
    def sure_player(self) -> Player | None:
        return self.player if self.certainty is Certainty.SURE else None


def match_players(people: Sequence[PersonDetails], user: User | None) -> list[Match]:
    """What the registry knows of each of these different people, in two queries."""
    keys = [stored_key(person.name) for person in people]
    known: dict[str | int | None, list[Player]] = defaultdict(list)
    registry = Player.objects.known_to(user).order_by("pk")
    for player in registry.filter(name_key__in=set(keys) - {""}):
        known[player.name_key].append(player)
    for player in registry.filter(fide_id__in={person.fide_id for person in people} - {0}):
        known[player.fide_id].append(player)

    matches = []
    taken: set[int] = set()
    for person, key in zip(people, keys, strict=True):
        same_id = known[person.fide_id][:MOST_COMPARED]
        if same_id and is_filler(person.fide_id):
            same_id = [player for player in same_id if names_agree(person.name, player.name)]
        candidates = _likeliest_first(person, [*same_id, *known[key][:MOST_COMPARED]], user)
        free = (player for player in candidates if player.pk not in taken)
        sure = next((player for player in free if surely_same(person, player.described_for(user))), None)
        if sure:
            taken.add(sure.pk)
        matches.append(Match(person, Certainty.SURE if sure else Certainty.NEW, sure, candidates))
    # The weaker claims come last, so that a namesake higher up the list does not take a record from its owner.
    return match_by_name(matches, taken, user)


def match_by_name(matches: Sequence[Match], taken: Collection[int], user: User | None) -> list[Match]:
    """Looks again at the matches that are NEW, among the records that are not `taken`."""
    free = {
        at: [(player, player.described_for(user)) for player in match.candidates if player.pk not in taken]
        for at, match in enumerate(matches)
        if match.certainty is Certainty.NEW and match.candidates
    }
    namesakes = {
        at: [player for player, details in records if are_namesakes(matches[at].person, details)]
        for at, records in free.items()
    }
    claims = Counter(player for players in namesakes.values() for player in players)
    found = list(matches)
    for at, records in free.items():
        match = matches[at]
        if [claims[player] for player in namesakes[at]] == [1]:
            found[at] = match._replace(certainty=Certainty.BY_NAME, player=namesakes[at][0])
        elif namesakes[at]:
            found[at] = match._replace(certainty=Certainty.NAMESAKES)
        elif any(share_an_id(match.person, details) or not differ(match.person, details) for _, details in records):
            found[at] = match._replace(certainty=Certainty.SIMILAR)
    return found


def likely_duplicates(person: PersonDetails, user: User | None) -> list[Player]:
    """Records to warn of before adding this person: the same ID, or a longer or shorter form of the name."""
    found = list(match_players([person], user)[0].candidates)
    registry = Player.objects.known_to(user)
    for word in sorted(words(person.name), key=len)[-2:]:
        found += [player for player in registry.search(word)[:500] if names_agree(person.name, player.name)]
    return [one for one in _likeliest_first(person, found, user) if not differ(person, one.described_for(user))]


def search_players(query: str, user: User | None, limit: int = 10) -> list[Player]:
    return list(Player.objects.known_to(user).search(query).alphabetical()[:limit])


@transaction.atomic
def store_players(
    people: Sequence[PersonDetails], user: User | None, chosen: Sequence[Player | None] | None = None
) -> list[Player]:
    """A record for each person: the one `chosen`, or a new one for None. With no choice made, only sure matches count.

    A record that this user added gains the details that it lacked. Nothing is overwritten.
    """
    if chosen is None:
        chosen = [match.sure_player for match in match_players(people, user)]
    chosen = [copy(player) for player in chosen]  # The caller's must stay as stored, in case this is rolled back.
    players = [
        player or Player(**person_fields(person), birth_date=person.birth_date, birth_date_by=user, created_by=user)
        for person, player in zip(people, chosen, strict=True)
    ]
    own = [
        (person, player)
        for person, player in zip(people, chosen, strict=True)
        if player and player.created_by_id == (user and user.pk)
    ]
    completed = [player for person, player in own if _complete(player, person, user)]
    new = [player for player in players if player.pk is None]
    for player in completed + new:
        player.set_keys()
    Player.objects.bulk_update(completed, [*_DETAILS, "birth_date_by", "club_key"], 100)
    create_all(new)
    index_names(new)
    return players


def _complete(player: Player, person: PersonDetails, user: User | None) -> bool:
    if player.anonymised or differ(person, player.described_for(None)):
        return False
    stated = person_fields(person) | {"birth_date": person.birth_date}
    lacking = [field for field in _DETAILS if stated[field] and not getattr(player, field)]
    for field in lacking:
        setattr(player, field, stated[field])
    if "birth_date" in lacking:
        player.birth_date_by = user
    return bool(lacking)


def _likeliest_first(person: PersonDetails, players: list[Player], user: User | None) -> tuple[Player, ...]:
    if len(players) < 2:
        return tuple(players)

    def evidence(player: Player) -> tuple[bool, ...]:
        return (
            not differ(person, player.described_for(user)),
            person.fide_id == player.fide_id,
            same_name(person.name, player.name),
            person.birth_year == player.birth_year,
            bool(person.club) and person.club == player.club,
            person.name == player.name,
        )

    return tuple(sorted(dict.fromkeys(players), key=evidence, reverse=True))
