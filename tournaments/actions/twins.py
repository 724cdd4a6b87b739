"""Noticing that a file holds a tournament which the site has already."""

import hashlib
from typing import NamedTuple

from django.db.models import Q

from players.models.player import stored_key
from tournaments.models import Game, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Colour, Crosstable, Outcome

BEYOND_CHANCE = 20  # this many equal games make it the same event, whatever its name and date
MOST = 0.8  # leaves room for corrections
SAMPLE = 8  # games to look for; the registry may spell some of the names otherwise

Games = set[tuple[int, str, str, str]]


class Twin(NamedTuple):
    tournament: Tournament
    identical: bool  # rather than an earlier or later state of the same event


def digest(table: Crosstable) -> str:
    """Letters outside ASCII are masked, so that the same file read in another code page is still the same."""
    players = [
        (p.name, p.rating, "".join([f"{turn.opponent}{turn.colour}{turn.outcome} " for turn in p.turns]))
        for p in table.players.values()
    ]
    text = f"{table.details.name} {table.details.start} " + " ".join(" ".join(map(str, each)) for each in players)
    return hashlib.sha256(text.encode("ascii", "replace")).hexdigest()


def find_twins(table: Crosstable) -> list[Twin]:
    """Stored tournaments with nearly the same games, deleted ones included, the newest first."""
    ours, fingerprint = _games(table), digest(table)
    games = sorted(ours)[:SAMPLE]
    sample = Q(pk=None)
    for round_number, white, black, _ in games:
        sample |= Q(round__number=round_number, white__player__name_key=white, black__player__name_key=black)
    whites = [white for _, white, _, _ in games]
    sharing = Game.objects.filter(sample, white__player__name_key__in=whites).values("round__tournament")
    twins = []
    for tournament in Tournament.objects.filter(Q(source_digest=fingerprint) | Q(pk__in=sharing)).order_by("-pk"):
        stored = load_crosstable(tournament)
        theirs = _games(stored)
        same_file = tournament.source_digest == fingerprint
        if same_file or _same_event(table, ours, tournament, stored, theirs):
            twins.append(Twin(tournament, same_file or ours == theirs))
    return twins


def _same_event(table: Crosstable, ours: Games, tournament: Tournament, stored: Crosstable, theirs: Games) -> bool:
    name, start = stored_key(table.details.name), table.details.start
    same_name = name in (stored_key(tournament.name), stored_key(str(tournament)))
    same_day = start in (None, tournament.start_date)
    # A game that is still running in one state may have any result in the other.
    running = {game[:3] for game in ours | theirs if game[3] == Outcome.PENDING}
    met = {game[:3] for game in ours} & {game[:3] for game in theirs}
    agreed = {game[:3] for game in ours & theirs} - running
    fewer = min(len(ours), len(theirs))
    if same_name and same_day:
        return len(met) >= MOST * fewer > 0
    # Round robins of the same people share their pairings, so without the name and date the results must agree.
    decided = fewer - len(met & running)
    if len(agreed) >= max(MOST * decided if same_day else decided, BEYOND_CHANCE):
        return True
    # A few results can agree by chance, but not on the same day with the same start ratings too.
    same_start = same_day and (start or not name) and _ratings(table) == _ratings(stored)
    return bool(same_start) and len(agreed) == decided > 0


def _ratings(table: Crosstable) -> set[tuple[str, int]]:
    return {(stored_key(player.name), player.rating) for player in table.players.values()}


def _games(table: Crosstable) -> Games:
    keys = {number: stored_key(player.name) for number, player in table.players.items()}
    return {
        (round_number, keys[number], keys[turn.opponent], turn.outcome)
        for number, player in table.players.items()
        for round_number, turn in enumerate(player.turns, 1)
        if turn.colour is Colour.WHITE
    }
