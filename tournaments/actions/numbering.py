"""Pairing numbers (C.04.2 art. 2), and all else that is settled when round 1 is paired.

These run inside another action's `changing`.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from players.shared.bulk import update_rows
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import log
from tournaments.actions.rating import refresh_start_ratings
from tournaments.actions.teams.seeding import rate_teams
from tournaments.models import Entry, Tournament
from tournaments.rules.crosstable import MAX_ROUNDS, Colour
from tournaments.rules.pairing.acceleration import last_of_top_group, virtual_points
from tournaments.rules.pairing.order import initial_order

FROZEN_FROM_ROUND = 4  # once it is paired, corrections move nobody (art. 2.3)


class _Numbered(NamedTuple):
    id: int
    number: int
    rating: int  # the one that seeds
    title: str
    name: str

    def key(self) -> tuple[int, int, str]:
        return initial_order(self.rating, self.title, self.name)


def prepare_first_round(tournament: Tournament, user: User | None, lots: Random) -> None:
    """Fixes the field, its ratings and numbers, the initial colour and the acceleration."""
    refresh_start_ratings(tournament)
    renumber(tournament)
    field = _field(tournament)
    if (tournament.structure.rounds_for(len(field)) or 0) > tournament.match_rules.most_rounds:
        raise Refused(
            Message(
                "A round robin of %(players)d players needs over %(most)d rounds. Make it a Swiss in the settings.",
                players=len(field),
                most=tournament.match_rules.most_rounds,
            )
        )
    if tournament.numbering == "lot":
        lots.shuffle(field)
        _store(field)
        # Discarding the draft must not be a way to draw again.
        tournament.numbering = "given"
        log(tournament, user, Message("Drew the pairing numbers by lot"))
    if not tournament.initial_colour:
        tournament.initial_colour = lots.choice(list(Colour)).value
    tournament.save(update_fields=["numbering", "initial_colour"])
    if tournament.accelerated:
        tournament.competitors.update(virtual_points=None)
        scoring = tournament.match_rules.competitor_scoring(tournament.scoring)
        entered = tournament.competitors.filter(no_show=False)
        present = entered.exclude(bye_requests__round_number=1).values_list("number", flat=True)
        group_a = entered.filter(number__lte=last_of_top_group(list(present)))
        group_a.update(virtual_points=virtual_points(tournament.rounds_planned, scoring))


def renumber(tournament: Tournament, *, arrived: Iterable[int] = (), corrected: Iterable[int] = ()) -> None:
    """Numbers the field from 1 after any change to it. The two lists hold entries' ids.

    Before the start, a field that is numbered by rating is simply sorted. Otherwise the order stands, and only those
    named are given their fitting place: late entries at any time (art. 2.4), corrected players until round 4.
    """
    if tournament.for_teams:
        _number_players(tournament)
        rerated = rate_teams(tournament)
        if tournament.numbering == "rating" and not tournament.structure.fixed_field:
            arrived = {*arrived, *rerated}  # A late team finds its place as its roster is typed in.
    field, paired = _field(tournament), tournament.rounds.count()
    if not paired and tournament.numbering != "given":
        field.sort(key=_Numbered.key)
    elif tournament.structure.fixed_field:
        new = set(arrived)
        field.sort(key=lambda player: player.id in new)
    else:
        moving, corrected = set(arrived), set(corrected)
        others = [player for player in field if player.id not in moving | corrected]
        # An order that lots or the arbiter gave does not rest on the ratings, so a correction has no bearing on it.
        by_rating = tournament.numbering == "rating" or all(a.rating >= b.rating for a, b in pairwise(others))
        if paired < FROZEN_FROM_ROUND and by_rating:
            moving |= corrected
        field = _fit_in([p for p in field if p.id not in moving], [p for p in field if p.id in moving])
    _store(field)
    if not paired and (needed := tournament.structure.rounds_for(len(field))) is not None:
        tournament.rounds_planned = min(max(needed, 1), MAX_ROUNDS)
        tournament.save(update_fields=["rounds_planned"])
    if paired and arrived:
        _join_top_group(tournament, arrived)


def move_to_number(tournament: Tournament, entry: Entry, number: int) -> None:
    """The entry changes places with whoever holds the number, and the order is no longer by rating."""
    tournament.competitors.filter(no_show=False, number=number).update(number=entry.number)
    tournament.competitors.filter(pk=entry.pk).update(number=number)
    tournament.numbering = "given"
    tournament.save(update_fields=["numbering"])


def _field(tournament: Tournament) -> list[_Numbered]:
    return _numbered(tournament.competitors)


def _numbered(entries: QuerySet[Entry]) -> list[_Numbered]:
    rows = entries.filter(no_show=False).values_list("id", "number", Coalesce("seed_rating", "rating"), "title", "name")
    return [_Numbered(*row) for row in rows]


def _number_players(tournament: Tournament) -> None:
    """In a team event no pairing rests on the players' numbers. They go by rating, and latecomers follow."""
    players = _numbered(tournament.entries.all())
    started = tournament.rounds.filter(published=True).exists()
    _store(sorted(players, key=(lambda player: not player.number) if started else _Numbered.key))


def _fit_in(standing: list[_Numbered], moving: list[_Numbered]) -> list[_Numbered]:
    """Each goes below as many players as rank above it, which also suits an order that is not quite by rating."""
    if not moving:
        return standing
    keys = sorted(player.key() for player in standing)
    slots = [(bisect_right(keys, player.key()), player) for player in sorted(moving, key=_Numbered.key)]
    return [player for _slot, player in sorted([*slots, *enumerate(standing)], key=lambda pair: pair[0])]


def _store(field: Sequence[_Numbered]) -> None:
    moved = [(number, player.id) for number, player in enumerate(field, 1) if player.number != number]
    update_rows(Entry, ["number"], moved)


def _join_top_group(tournament: Tournament, arrived: Iterable[int]) -> None:
    """The same player stays last in group A, so a late entry above that player joins it (C.04.7 art. 1.3)."""
    last = tournament.competitors.filter(no_show=False, virtual_points__isnull=False).exclude(virtual_points=[]).last()
    if last:
        tournament.competitors.filter(pk__in=arrived, number__lt=last.number).update(virtual_points=last.virtual_points)
