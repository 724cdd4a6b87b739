"""Starting from the club's own list: its members, with their ratings and games."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver

from players.actions.choices import Choices
from players.actions.matching import store_players
from players.actions.publicity import review_publicity
from players.models import Player
from players.rules.people import PersonDetails
from players.shared.messages import Message
from players.shared.refusals import Refused
from players.shared.rehearsal import rehearsed
from players.signals import player_anonymised, players_merging, public_appearances_asked
from ratings.actions.book import lock_ledger
from ratings.actions.by_hand import state_starting_ratings
from ratings.formats.rating_columns import GAMES, RATINGS
from ratings.models import LedgerRow, list_code
from ratings.models.member import PublicMember
from ratings.rules.elo import ESTABLISHED
from ratings.rules.own_list import opening_of
from ratings.rules.rows import Kind, Posting
from ratings.rules.time_control import Speed


class Shown(StrEnum):
    """Which of the imported members become public."""

    ALL = "all"
    ADULTS = "adults"
    NONE = "none"


def stated_start(person: PersonDetails, extras: Mapping[str, Any], speed: Speed) -> tuple[int, int]:
    """A line's rating at this speed, or 0, and the games behind it. Without a number, the player is established."""
    rating = ({"rating": person.rating} | dict(extras)).get(RATINGS[speed].key, 0)
    return rating, int(extras.get(GAMES[speed].key, ESTABLISHED))


def openings(players: Collection[int], speed: Speed) -> tuple[dict[int, Posting], set[int]]:
    """Each player's opening rating; and those who have played on from a stated one, so that theirs must stay."""
    rows = LedgerRow.objects.filter(player__in=players, rating_list=list_code("own", speed), withdrawn_on=None)
    entered: dict[int, list[Posting]] = {}
    for row in rows.filter(kind=Kind.ENTERED):
        entered.setdefault(row.player_id, []).append(row.posting)
    found = {player: opening for player, postings in entered.items() if (opening := opening_of(postings))}
    moved = rows.filter(Q(kind=Kind.ADJUSTMENT) | Q(kind__in=(Kind.EVENT, Kind.CASUAL), games__gt=0), imported=False)
    active = moved.values_list("player", flat=True).distinct()
    return found, {player for player in active if player in found and not found[player].provisional}


def import_members(user: User, choices: Choices, extras: Mapping[int, Mapping[str, Any]], shown: Shown) -> list[Player]:
    """Stores everyone or no one. `extras` are by line."""
    people = [choice.match.person for choice in choices.arriving]
    chosen = choices.checked()
    if not people:
        raise Refused(Message("There is nobody to add."))
    return _store_members(user, people, chosen, extras, shown)


@rehearsed("people")
@transaction.atomic
def _store_members(
    user: User,
    people: Sequence[PersonDetails],
    chosen: Sequence[Player | None],
    extras: Mapping[int, Mapping[str, Any]],
    shown: Shown,
) -> list[Player]:
    lock_ledger()
    players = store_players(people, user, chosen)
    for speed in Speed:
        before, staying = openings([player.pk for player in players], speed)
        starts: dict[int, tuple[int, int | None]] = {}
        for person, player in zip(people, players, strict=True):
            start, old = stated_start(person, extras.get(person.line, {}), speed), before.get(player.pk)
            repeated = old and old.event_id is None and not old.void and (old.amount, old.games) == start
            if start[0] and player.pk not in staying and not repeated:
                starts[player.pk] = start
        state_starting_ratings(user, list_code("own", speed), starts)
    show_members(players, shown)
    return players


@transaction.atomic
def show_members(players: Iterable[Player], shown: Shown) -> None:
    """Whoever is public for another reason, such as a listed tournament, stays so."""
    children = {player.pk: bool(player.birth_year and not player.public_birth_year) for player in players}
    PublicMember.objects.filter(player__in=children).delete()
    public = [pk for pk, child in children.items() if shown is Shown.ALL or (shown is Shown.ADULTS and not child)]
    PublicMember.objects.bulk_create(PublicMember(player_id=pk) for pk in public)
    review_publicity(children)


@receiver(public_appearances_asked)
def is_a_public_member(**_others: Any) -> Q:
    return Q(Exists(PublicMember.objects.filter(player=OuterRef("pk"))))


@receiver(players_merging)
def keep_membership(kept: Player, dropped: Player, **_others: Any) -> None:
    if PublicMember.objects.filter(player=dropped).exists():
        PublicMember.objects.get_or_create(player=kept)


@receiver(player_anonymised)
def end_membership(player: Player, **_others: Any) -> None:
    show_members([player], Shown.NONE)
