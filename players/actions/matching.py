"""Finding the registry's records for described people, and creating the missing ones.

A user finds only the players whom they may see, and a date of birth counts only if they may see that too. Otherwise
trying one date after another would reveal it. Without a user, the request comes from the command line.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from players.models import PERSON_FIELDS, Player, person_fields
from players.models.player import index_names, stored_key
from players.rules.names import names_agree, words
from players.rules.people import Described, differ, surely_same

_MAX_CANDIDATES = 20
_DETAILS = [field for field in (*PERSON_FIELDS, "birth_date") if field != "name"]


class Verdict(StrEnum):
    SURE = "sure"  # the name agrees, and so does the FIDE ID or the full date of birth
    LIKELY = "likely"  # the name alone agrees, and nothing speaks against it: for the user to confirm
    NEW = "new"


class Match(NamedTuple):
    person: Described
    verdict: Verdict
    player: Player | None = None  # the record meant, or the likeliest; never the same for two people of one list
    candidates: tuple[Player, ...] = ()  # all that share the name or the ID, likeliest first

    @property
    def sure_player(self) -> Player | None:
        return self.player if self.verdict is Verdict.SURE else None


def match_players(people: Sequence[Described], user: User | None = None) -> list[Match]:
    """What the registry knows of each person, in two queries."""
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
        same_id = [player for player in known[person.fide_id][:_MAX_CANDIDATES] if _share_a_word(person, player)]
        candidates = _likeliest_first(person, [*same_id, *known[key][:_MAX_CANDIDATES]], user)
        free = (player for player in candidates if player.pk not in taken)
        sure = next((player for player in free if surely_same(person, player.described_for(user))), None)
        if sure:
            taken.add(sure.pk)
        matches.append(Match(person, Verdict.SURE if sure else Verdict.NEW, sure, candidates))
    # Only now the weaker claims, so that a namesake higher up the list does not take a record from its owner.
    for position, match in enumerate(matches):
        if match.player:
            continue
        if likely := next((p for p in match.candidates if p.pk not in taken and _may_be(match.person, p, user)), None):
            taken.add(likely.pk)
            matches[position] = match._replace(verdict=Verdict.LIKELY, player=likely)
    return matches


def likely_duplicates(person: Described, user: User | None = None) -> list[Player]:
    """Records to warn of before adding this person: the same ID, or a longer or shorter form of the name."""
    found = list(match_players([person], user)[0].candidates)
    registry = Player.objects.known_to(user)
    for word in sorted(words(person.name), key=len)[-2:]:
        found += [player for player in registry.search(word)[:500] if names_agree(person.name, player.name)]
    return [one for one in _likeliest_first(person, found, user) if not differ(person, one.described_for(user))]


def search_players(query: str, user: User | None = None, limit: int = 10) -> list[Player]:
    return list(Player.objects.known_to(user).search(query).order_by("name", "pk")[:limit])


@transaction.atomic
def store_players(
    people: Sequence[Described], user: User | None, chosen: Sequence[Player | None] | None = None
) -> list[Player]:
    """A record for each person: the one `chosen`, or a new one for None. With no choice made, only sure matches count.

    A record that this user added gains the details that it lacked. Nothing is overwritten.
    """
    if chosen is None:
        chosen = [match.sure_player for match in match_players(people, user)]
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
    index_names(Player.objects.bulk_create(new))
    return players


def _complete(player: Player, person: Described, user: User | None) -> bool:
    if player.anonymised or differ(person, player.described_for(None)):
        return False
    stated = person_fields(person) | {"birth_date": person.birth_date}
    lacking = [field for field in _DETAILS if stated[field] and not getattr(player, field)]
    for field in lacking:
        setattr(player, field, stated[field])
    if "birth_date" in lacking:
        player.birth_date_by = user
    return bool(lacking)


def _share_a_word(person: Described, player: Player) -> bool:
    return not set(words(person.name)).isdisjoint(player.name_key.split()) or names_agree(person.name, player.name)


def _may_be(person: Described, player: Player, user: User | None) -> bool:
    return not differ(person, player.described_for(user)) and names_agree(person.name, player.name)


def _likeliest_first(person: Described, players: list[Player], user: User | None) -> tuple[Player, ...]:
    def evidence(player: Player) -> tuple[bool, ...]:
        return (
            not differ(person, player.described_for(user)),
            person.fide_id == player.fide_id,
            person.birth_year == player.birth_year,
            bool(person.club) and person.club == player.club,
            person.name == player.name,
        )

    return tuple(sorted(dict.fromkeys(players), key=evidence, reverse=True))
