"""What tournaments tell the registry, and what becomes of them when it changes a player.

Each entry holds its own copy of the player's details.
"""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from players.models import PERSON_FIELDS, Player
from players.shared.messages import Message
from players.shared.refusals import Refused
from players.signals import (
    known_players_asked,
    player_edited,
    players_merging,
    public_appearances_asked,
    rights_asked,
)
from tournaments.actions.change import changing, log
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import recalculate_ratings, refresh_start_ratings, review_k
from tournaments.models import Entry, LogLine, Role, Tournament
from tournaments.models.log import details
from tournaments.models.staff import role_of, tournaments_of

# These change in the course of a life, so a finished tournament keeps what was true at the time.
_OF_THEIR_TIME = ("title", "womens_title", "federation", "club")


@receiver(public_appearances_asked)
def on_a_listed_start_list(**_others: Any) -> Q:
    listed = Entry.objects.filter(no_show=False, tournament__in=Tournament.objects.listed())
    return Q(Exists(listed.filter(player=OuterRef("pk"))))


@receiver(known_players_asked)
def entered_with(user: User, **_others: Any) -> Q:
    return Q(pk__in=Entry.objects.filter(tournament__in=tournaments_of(user, Role.ARBITER)).values("player"))


@receiver(rights_asked)
def in_charge(player: Player, user: User, **_others: Any) -> bool:
    """The user must be an arbiter wherever the player is entered. Entering another organiser's record is not enough."""
    tournaments = list(Tournament.objects.filter(entries__player=player))
    if any((role_of(user, tournament) or 0) < Role.ARBITER for tournament in tournaments):
        raise Refused(
            Message(
                "%(name)s also plays in another organiser's tournament, so only an administrator can change the "
                "record. You can correct the details in your own tournament's list of players.",
                name=player.name,
            )
        )
    creator = player.created_by
    return any(creator is None or role_of(creator, tournament) for tournament in tournaments)


@receiver(player_edited)
def update_entries(player: Player, before: Mapping[str, Any], user: User, **_others: Any) -> None:
    """What an arbiter has put differently in one tournament stays."""
    if before["birth_date"]:
        player.entries.filter(birth_date=before["birth_date"]).update(birth_date=player.birth_date)
    changed = {field: value for field, value in player.person_fields().items() if value != before[field]}
    for entry in entries_of(player):
        past = entry.tournament.progress.finished
        values = {
            field: value
            for field, value in changed.items()
            if getattr(entry, field) in (before[field], "", None) and not (past and field in _OF_THEIR_TIME)
        }
        if values:
            update_entry(entry, user, Message("Changed a player's details in the registry"), values)


@receiver(players_merging)
def move_entries(kept: Player, dropped: Player, user: User, **_others: Any) -> None:
    if both := Tournament.objects.filter(entries__player=kept).filter(entries__player=dropped).first():
        raise Refused(
            Message(
                "Both are entered in %(tournament)s, so they are two people. "
                "If one entry is a mistake, remove it there first.",
                tournament=str(both),
            )
        )
    for entry in entries_of(kept) + entries_of(dropped):
        lasting = {field: getattr(entry, field) or getattr(kept, field) for field in ("sex", "birth_year")}
        values = {"fide_id": kept.fide_id or entry.fide_id, **lasting}
        if entry.player_id == dropped.pk:
            values |= {"player": kept, "name": kept.name}
        elif entry.tournament.progress.finished and all(getattr(entry, f) == value for f, value in values.items()):
            continue
        update_entry(entry, user, Message("Merged a player's two records"), values)
    LogLine.objects.filter(player=dropped).update(player=kept)


@receiver(pre_delete, sender=Player)
def keep_name_in_logs(instance: Player, **_others: Any) -> None:
    """The log must still say who was removed when a record that nothing else needs is deleted."""
    LogLine.objects.filter(player=instance).update(removed_name=instance.name)


def entries_of(player: Player) -> list[Entry]:
    return list(player.entries.select_related("tournament").order_by("tournament"))


def update_entry(entry: Entry, user: User, action: Message, values: Mapping[str, Any]) -> None:
    tournament = entry.tournament
    with changing(tournament):
        Entry.objects.filter(pk=entry.pk).update(**values)
        moved = refresh_start_ratings(tournament)
        if entry.player.anonymised:
            log(tournament, user, action, entry=entry)
            return
        progress = tournament.progress
        if "birth_year" in values and progress.round and not progress.finished:
            _review_k(tournament, tournament.entries.get(pk=entry.pk))
        if values.keys() & {"name", "title"} and not progress.finished:
            moved.append(entry.pk)
        if moved:
            renumber(tournament, corrected=moved)
        old = {field: getattr(entry, field) for field in PERSON_FIELDS if field in values}
        changed = [field for field in old if old[field] != values[field]]
        log(tournament, user, action, entry=entry, before=details(old, changed), after=details(values, changed))


def _review_k(tournament: Tournament, entry: Entry) -> None:
    review_k(tournament, [entry])
    entry.save(update_fields=["k"])
    recalculate_ratings(tournament)
