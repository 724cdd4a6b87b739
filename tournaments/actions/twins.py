"""Noticing that a file holds a tournament which the site has already."""

import hashlib
from typing import NamedTuple

from django.db.models import Q

from players.models.player import stored_key
from tournaments.models import Seat, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Colour, Crosstable

BEYOND_CHANCE = 20  # this many equal games make it the same event, whatever its name and date
MOST = 0.8  # leaves room for corrections
SAMPLE = 3

Games = set[tuple[int, str, str, str]]


class Twin(NamedTuple):
    tournament: Tournament
    identical: bool  # rather than an earlier or later state of the same event


def digest(table: Crosstable) -> str:
    players = [
        (p.name, p.rating, [(turn.opponent, *map(str, turn[:3:2])) for turn in p.turns]) for p in table.players.values()
    ]
    return hashlib.sha256(repr((table.details.name, table.details.start, players)).encode()).hexdigest()


def find_twins(table: Crosstable) -> list[Twin]:
    """Stored tournaments with nearly the same games, deleted ones included, the newest first."""
    ours, fingerprint = _games(table), digest(table)
    sample = Q(pk=None)
    for round_number, white, black, _ in sorted(ours)[:SAMPLE]:
        sample |= Q(round__number=round_number, entry__player__name_key=white, opponent__player__name_key=black)
    whites = [white for _, white, _, _ in sorted(ours)[:SAMPLE]]
    sharing = Seat.objects.filter(sample, entry__player__name_key__in=whites).values("round__tournament")
    twins = []
    for tournament in Tournament.objects.filter(Q(source_digest=fingerprint) | Q(pk__in=sharing)).order_by("-pk"):
        stored = load_crosstable(tournament)
        theirs = _games(stored)
        common = len({game[:3] for game in ours} & {game[:3] for game in theirs})
        agreed = len(ours & theirs)
        same_name = stored_key(table.details.name) in (stored_key(tournament.name), stored_key(str(tournament)))
        same_day = table.details.start in (None, tournament.start_date)
        fewer = min(len(ours), len(theirs))
        # Round robins of the same people share their pairings, so without the name and date the results must agree.
        if same_name and same_day:
            alike = common >= MOST * fewer > 0
        else:
            alike = agreed >= max(MOST * fewer if same_day else fewer, BEYOND_CHANCE)
        if alike or tournament.source_digest == fingerprint:
            identical = tournament.source_digest == fingerprint or ours == theirs
            twins.append(Twin(tournament, identical))
    return twins


def _games(table: Crosstable) -> Games:
    keys = {number: stored_key(player.name) for number, player in table.players.items()}
    return {
        (round_number, keys[number], keys[turn.opponent], turn.outcome)
        for number, player in table.players.items()
        for round_number, turn in enumerate(player.turns, 1)
        if turn.colour is Colour.WHITE
    }
