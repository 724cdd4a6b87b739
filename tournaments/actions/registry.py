"""What becomes of tournaments when the registry changes a player. Each entry holds its own copy of the details."""

import re
from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q
from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from players.models import Player
from players.rules.names import name_key
from players.rules.people import differ
from players.shared.refusals import Refused
from players.signals import player_anonymised, player_edited, players_merging, rights_asked
from tournaments.actions.change import changing, log
from tournaments.actions.entry_details import DETAILS_CORRECTED
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import refresh_start_ratings
from tournaments.models import Adjustment, Entry, LogLine, Role, SignUp, Tournament
from tournaments.models.staff import role_of

# These change in the course of a life, so a finished tournament keeps what was true at the time.
_OF_THEIR_TIME = ("title", "federation", "club")


@receiver(rights_asked)
def in_charge(player: Player, user: User, **_others: Any) -> bool:
    """The user must be an arbiter wherever the player is entered. Entering another organiser's record is not enough."""
    tournaments = list(Tournament.objects.filter(entries__player=player))
    if any((role_of(user, tournament) or 0) < Role.ARBITER for tournament in tournaments):
        raise Refused(
            _(
                "%s also plays in another organiser's tournament, so only an administrator can change the record. "
                "You can correct the details in your own tournament's list of players."
            )
            % player
        )
    creator = player.created_by
    return any(creator is None or role_of(creator, tournament) for tournament in tournaments)


@receiver(player_edited)
def update_entries(player: Player, before: Mapping[str, Any], user: User, **_others: Any) -> None:
    """What an arbiter has put differently in one tournament stays."""
    changed = {field: value for field, value in player.person_fields().items() if value != before[field]}
    for entry in _entries(player):
        past = entry.tournament.progress.finished
        news = {
            field: value
            for field, value in changed.items()
            if getattr(entry, field) in (before[field], "", None) and not (past and field in _OF_THEIR_TIME)
        }
        if news:
            _update(entry, user, gettext_noop("Changed a player's details in the registry"), news)


@receiver(players_merging)
def move_entries(kept: Player, dropped: Player, user: User, **_others: Any) -> None:
    if both := Tournament.objects.filter(entries__player=kept).filter(entries__player=dropped).first():
        raise Refused(
            _("Both are entered in %s, so they are two people. If one entry is a mistake, remove it there first.")
            % both
        )
    for entry in _entries(dropped):
        lasting = {field: getattr(entry, field) or getattr(kept, field) for field in ("sex", "birth_year")}
        news = {"player": kept, "name": kept.name, "fide_id": kept.fide_id or entry.fide_id, **lasting}
        _update(entry, user, gettext_noop("Merged a player's two records"), news)


@receiver(player_anonymised)
def forget_player(player: Player, before: Mapping[str, Any], user: User, **_others: Any) -> None:
    entries = _entries(player)
    names = {before["name"], *(entry.name for entry in entries)}
    theirs = Tournament.objects.filter(entries__player=player)
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")

    LogLine.objects.filter(entry__player=player, action=DETAILS_CORRECTED).update(before="", after="")
    for name in names:
        # The line that records a removal outlives the entry, and holds just the name.
        mentions = Q(tournament__in=theirs) & (Q(before__contains=name) | Q(after__contains=name)) | Q(before=name)
        for line in LogLine.objects.filter(mentions):
            line.before, line.after = (named.sub(player.name, text) for text in (line.before, line.after))
            line.save(update_fields=["before", "after"])
    Adjustment.objects.filter(entry__player=player).update(reason="")

    keys = {name_key(name) for name in names}
    person = Player(**before).described()
    waiting = SignUp.objects.filter(entry=None)
    own = [one.pk for one in waiting if name_key(one.name) in keys and not differ(one.described(), person)]
    for sign_up in SignUp.objects.filter(Q(entry__player=player) | Q(pk__in=own)).select_related("tournament"):
        with changing(sign_up.tournament):
            sign_up.delete()

    for entry in entries:
        _update(entry, user, gettext_noop("Anonymised a player"), player.person_fields())
        tournament = entry.tournament
        tournament.announcement = named.sub(player.name, tournament.announcement)
        tournament.save(update_fields=["announcement"])


def _entries(player: Player) -> list[Entry]:
    return list(player.entries.select_related("tournament").order_by("tournament"))


def _update(entry: Entry, user: User, action: str, news: Mapping[str, Any]) -> None:
    tournament = entry.tournament
    with changing(tournament):
        Entry.objects.filter(pk=entry.pk).update(**news)
        if not tournament.rounds.exists():
            refresh_start_ratings(tournament)
        if news.keys() & {"name", "title"} and not (entry.player.anonymised or tournament.progress.finished):
            renumber(tournament, corrected=[entry.pk])
        log(tournament, user, action, entry=entry)
