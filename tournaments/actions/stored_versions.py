"""Noticing that a file holds a tournament which the site has already."""

import hashlib
from typing import NamedTuple

from django.db.models import Q, QuerySet

from players.models.player import stored_key
from tournaments.models import Game, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Colour, Crosstable, Outcome

BEYOND_CHANCE = 20  # this many equal games make it the same event, whatever its name and date
MOST = 0.8  # leaves room for corrections
SAMPLE = 8  # games to look for; the registry may spell some of the names otherwise

Games = set[tuple[int, str, str, str]]


class StoredVersion(NamedTuple):
    tournament: Tournament
    identical: bool  # rather than an earlier or later state of the same event


def digest(table: Crosstable) -> str:
    """Letters outside ASCII are masked, so that the same file read in another code page is still the same."""
    players = [
        (
            p.name,
            p.rating,
            "".join([f"{turn.opponent}{turn.colour}{turn.outcome} " for whole in p.turns for turn in whole.each_game]),
        )
        for p in table.players.values()
    ]
    text = f"{table.details.name} {table.details.start} " + " ".join(" ".join(map(str, each)) for each in players)
    return hashlib.sha256(text.encode("ascii", "replace")).hexdigest()


class VersionSearch:
    """Finds stored tournaments with nearly the same games as a table, deleted ones included.

    A second search compares only those that have changed since the first, so it is quick enough to run under a lock.
    """

    def __init__(self, table: Crosstable) -> None:
        self.table, self.games, self.digest = table, games_by_name(table), digest(table)
        self._sample = sorted(self.games)[:SAMPLE]
        self._compared: dict[tuple[int, int], tuple[bool, bool]] = {}

    def find(self) -> list[StoredVersion]:
        """The newest first."""
        versions = []
        for tournament in self._candidates():
            state = tournament.pk, tournament.revision
            if state not in self._compared:
                self._compared[state] = self._compare(tournament)
            same_event, identical = self._compared[state]
            if same_event:
                versions.append(StoredVersion(tournament, identical))
        return versions

    def live(self) -> StoredVersion | None:
        return next((version for version in self.find() if not version.tournament.deleted_at), None)

    def _candidates(self) -> QuerySet[Tournament]:
        sample = Q(pk=None)
        for round_number, white, black, _ in self._sample:
            sample |= Q(round__number=round_number, white__player__name_key=white, black__player__name_key=black)
        whites = [white for _, white, _, _ in self._sample]
        sharing = Game.objects.filter(sample, white__player__name_key__in=whites).values("round__tournament")
        return Tournament.objects.filter(Q(source_digest=self.digest) | Q(pk__in=sharing)).order_by("-pk")

    def _compare(self, tournament: Tournament) -> tuple[bool, bool]:
        """Whether it is the same event, and whether it is also in the same state."""
        if tournament.source_digest == self.digest:
            return True, True
        stored = load_crosstable(tournament)
        theirs = games_by_name(stored)
        return _same_event(self.table, self.games, tournament, stored, theirs), self.games == theirs


def _same_event(table: Crosstable, ours: Games, tournament: Tournament, stored: Crosstable, theirs: Games) -> bool:
    name, start = stored_key(table.details.name), table.details.start
    # The name and the day may have been changed here since an earlier file gave them.
    source = tournament.source_settings
    same_name = name in map(stored_key, (tournament.name, str(tournament), source.get("name", tournament.name)))
    same_day = start in (None, tournament.start_date) or str(start) == source.get("start_date")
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


def games_by_name(table: Crosstable) -> Games:
    keys = {number: stored_key(player.name) for number, player in table.players.items()}
    return {
        (round_number, keys[number], keys[turn.opponent], turn.outcome)
        for number, player in table.players.items()
        for round_number, _order, turn in player.games()
        if turn.colour is Colour.WHITE
    }
