"""Correcting, merging and anonymising the registry's records."""

from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from players.actions.publicity import review_publicity
from players.models import PERSON_FIELDS, FormerId, Player, person_fields
from players.rules.people import PersonDetails
from players.shared.messages import Message
from players.shared.refusals import Refused
from players.signals import answers, free_text_asked, player_anonymised, player_edited, players_merging, rights_asked


class FreeText(NamedTuple):
    """Something that a user wrote, which may hold a player's name."""

    place: str  # such as a tournament's name
    label: Any
    text: str
    address: str  # of the page on which it is edited, if there is one


def check_rights(user: User, player: Player) -> None:
    """An administrator may change any record; others only one that is theirs and that no one else relies on."""
    if player.anonymised:
        raise Refused(Message("This player has been anonymised, and cannot be changed any more."))
    if user.is_superuser:
        return
    in_charge = any(answers(rights_asked, player=player, user=user))
    if not in_charge and player.created_by_id != user.pk:
        raise Refused(
            Message("%(name)s was added by someone else. Ask an administrator to make the change.", name=player.name)
        )


def may_change(user: User, player: Player) -> bool:
    try:
        check_rights(user, player)
    except Refused:
        return False
    return True


@transaction.atomic
def edit_player(user: User, player: Player, person: PersonDetails) -> Player:
    [player] = _locked(user, player)
    before, supplier = _details(player), player.birth_date_by_id
    unseen = player.birth_date and not player.birth_date_for(user)
    if unseen and not person.birth_date and person.birth_year == player.birth_year:
        person = person._replace(birth_date=player.birth_date)  # they were shown the year alone, and left it
    _set(player, person)
    player.birth_date_by_id = supplier if player.birth_date == before["birth_date"] else user.pk
    player.save()
    if _details(player) != before:
        player_edited.send(Player, player=player, before=before, user=user)
    return player


@transaction.atomic
def merge_players(user: User, kept: Player, dropped: Player) -> Player:
    """`kept` takes over the other's tournaments, ratings and address, and any detail that it lacks itself."""
    if kept.pk == dropped.pk:
        raise Refused(Message("Choose two different records."))
    kept, dropped = _locked(user, kept, dropped)
    for field in PERSON_FIELDS:
        setattr(kept, field, getattr(kept, field) or getattr(dropped, field))
    if not kept.birth_date and dropped.birth_year == kept.birth_year:
        kept.birth_date, kept.birth_date_by_id = dropped.birth_date, dropped.birth_date_by_id
    kept.save()
    players_merging.send(Player, kept=kept, dropped=dropped, user=user)
    dropped.former_ids.update(player=kept)
    FormerId.objects.create(id=dropped.pk, player=kept)
    dropped.delete()
    review_publicity([kept.pk])
    return kept


def free_text_naming(user: User, player: Player) -> list[FreeText]:
    """What anonymising would leave for the user to judge and edit."""
    return [text for found in answers(free_text_asked, player=player, user=user) for text in found]


@transaction.atomic
def anonymise_player(user: User, player: Player) -> Player:
    """The results stay, under a name that says nothing."""
    [player] = _locked(user, player)
    before = _details(player)
    _set(player, PersonDetails(f"Anonymous {player.pk}"))
    player.anonymised = True
    player.save()
    player_anonymised.send(Player, player=player, before=before, user=user)
    return player


def _locked(user: User, *players: Player) -> list[Player]:
    current = Player.objects.select_for_update().order_by("pk").in_bulk([player.pk for player in players])
    for player in players:
        if player.pk not in current:
            raise Refused(Message("%(name)s has meanwhile been merged into another record.", name=player.name))
        check_rights(user, current[player.pk])
    return [current[player.pk] for player in players]


def _details(player: Player) -> dict[str, Any]:
    return player.person_fields() | {"birth_date": player.birth_date}


def _set(player: Player, person: PersonDetails) -> None:
    for field, value in {**person_fields(person), "birth_date": person.birth_date}.items():
        setattr(player, field, value)
