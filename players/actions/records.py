"""Correcting, merging and anonymising the registry's records."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from players.models import PERSON_FIELDS, FormerId, Player, person_fields
from players.rules.people import Described
from players.shared.refusals import Refused
from players.signals import player_anonymised, player_edited, players_merging, rights_asked


def check_rights(user: User, player: Player) -> None:
    """An administrator may change any record; others only one that is theirs and that no one else relies on."""
    if player.anonymised:
        raise Refused(_("This player has been anonymised, and cannot be changed any more."))
    if user.is_superuser:
        return
    in_charge = any(answer for _receiver, answer in rights_asked.send(Player, player=player, user=user))
    if not in_charge and player.created_by_id != user.pk:
        raise Refused(_("%s was added by someone else. Ask an administrator to make the change.") % player)


def may_change(user: User, player: Player) -> bool:
    try:
        check_rights(user, player)
    except Refused:
        return False
    return True


@transaction.atomic
def edit_player(user: User, player: Player, person: Described) -> Player:
    [player] = _locked(user, player)
    before = player.person_fields()
    _set(player, person)
    player.save()
    if player.person_fields() != before:
        player_edited.send(Player, player=player, before=before, user=user)
    return player


@transaction.atomic
def merge_players(user: User, kept: Player, dropped: Player) -> Player:
    """`kept` takes over the other's tournaments, ratings and address, and any detail that it lacks itself."""
    if kept.pk == dropped.pk:
        raise Refused(_("Choose two different records."))
    kept, dropped = _locked(user, kept, dropped)
    for field in PERSON_FIELDS:
        setattr(kept, field, getattr(kept, field) or getattr(dropped, field))
    if not kept.birth_date and dropped.birth_year == kept.birth_year:
        kept.birth_date = dropped.birth_date
    kept.save()
    players_merging.send(Player, kept=kept, dropped=dropped, user=user)
    dropped.former_ids.update(player=kept)
    FormerId.objects.create(id=dropped.pk, player=kept)
    dropped.delete()
    return kept


@transaction.atomic
def anonymise_player(user: User, player: Player) -> Player:
    """The results stay, under a name that says nothing."""
    [player] = _locked(user, player)
    before = player.person_fields()
    _set(player, Described(_("Anonymous %d") % player.pk))
    player.anonymised = True
    player.save()
    player_anonymised.send(Player, player=player, before=before, user=user)
    return player


def _locked(user: User, *players: Player) -> list[Player]:
    current = Player.objects.select_for_update().order_by("pk").in_bulk([player.pk for player in players])
    for player in players:
        if player.pk not in current:
            raise Refused(_("%s has meanwhile been merged into another record.") % player)
        check_rights(user, current[player.pk])
    return [current[player.pk] for player in players]


def _set(player: Player, person: Described) -> None:
    for field, value in {**person_fields(person), "birth_date": person.birth_date}.items():
        setattr(player, field, value)
