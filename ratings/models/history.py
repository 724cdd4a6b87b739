"""What the ledger holds of single players: their tournaments, games and opponents."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Self

from players.models import Player
from ratings.models.ledger import LedgerRow
from ratings.rules.elo import Hundredths, Rules, rating_change
from ratings.rules.ledger import Career, Kind, follow
from ratings.rules.performance import Tally
from ratings.rules.rows import PlayedGame


def rows_of(player_ids: Collection[int]) -> list[LedgerRow]:
    """All that the ledger holds of these players, oldest first. A row's `by` and `note` are not for the public."""
    rows = LedgerRow.objects.filter(player__in=player_ids).select_related("event")
    return sorted(rows, key=lambda row: (row.day, row.event_id or 0, row.pk))


def public_rows_of(player_ids: Collection[int]) -> list[LedgerRow]:
    """As `rows_of`, but only on the lists where a player is public. Show a row itself only if it is `listed`."""
    rows = rows_of(player_ids)
    public = {(row.player_id, row.rating_list) for row in rows if row.listed}
    return [row for row in rows if (row.player_id, row.rating_list) in public]


def career_of(rows: Iterable[LedgerRow], rating_list: str) -> Career:
    """From one player's rows."""
    return follow(rating_list, [row.posting for row in rows if row.rating_list == rating_list])


class Appearance(NamedTuple):
    """One player's rows in one tournament."""

    rows: list[LedgerRow]

    @property
    def last(self) -> LedgerRow:
        """The row that holds the figures of the whole tournament."""
        return next((row for row in reversed(self.rows) if row.since), self.rows[-1])

    @property
    def day(self) -> date:
        return self.rows[-1].day

    @property
    def played(self) -> list[PlayedGame]:
        return [game for row in self.rows for game in row.played]

    @property
    def rated_games(self) -> int:
        return sum(row.games for row in self.rows)

    @property
    def change(self) -> Hundredths | None:
        """A long event on FIDE's list has a change for each of its monthly reports."""
        changes = {row.reported: row.change for row in self.rows if row.games and row.k}
        if len({row.reported for row in self.rows}) > 1:
            return sum(changes.values()) if changes else None
        return self.last.change if changes else None

    @property
    def performance(self) -> int | None:
        games = [game for game in self.played if game.opponent_rating]
        points, opponents = sum(game.half_points for game in games), sum(game.opponent_rating for game in games)
        return Tally(len(games), points, opponents).performance


def appearances(rows: Iterable[LedgerRow]) -> list[Appearance]:
    """From one player's rows, in the order of the tournaments' latest days."""
    by_event: dict[int | None, list[LedgerRow]] = {}
    for row in rows:
        if row.kind == Kind.EVENT:
            by_event[row.event_id] = [*by_event.pop(row.event_id, ()), row]
    return [Appearance(own) for own in by_event.values()]


class RatedGame(NamedTuple):
    row: LedgerRow
    game: PlayedGame
    expected: float  # in hundredths of a point
    k: int  # as applied, after the 700 limit
    change: Hundredths


def rated_games(rows: Sequence[LedgerRow]) -> list[RatedGame]:
    """The games that moved one player's rating on one list, oldest first."""
    of_report = Counter[tuple[int | None, date | None]]()
    for row in rows:
        if row.kind == Kind.EVENT:
            of_report[row.event_id, row.reported] += row.games
    games = []
    for row in rows:
        if row.kind in (Kind.EVENT, Kind.CASUAL) and row.games:
            rules = (row.event and row.event.rules) or Rules(False, row.day)
            k = rules.limited(row.k, (of_report[row.event_id, row.reported] or row.games) + row.elsewhere)
            games += [
                RatedGame(row, game, game.expected, k, rating_change(k, 50 * game.half_points - game.expected))
                for game in row.played
                if game.expected is not None
            ]
    return games


@dataclass
class Score:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, games: Iterable[PlayedGame]) -> Self:
        scores = [game.half_points for game in games]
        return cls(scores.count(2), scores.count(1), scores.count(0))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def half_points(self) -> int:
        return 2 * self.wins + self.draws


def score_by_colour(rows: Sequence[LedgerRow]) -> dict[str, Score]:
    """By "w" and "b", over every game played, rated or not. A colour that was never played is left out."""
    scores = {side: Score.of(game for row in rows for game in row.played if game.colour == side) for side in "wb"}
    return {side: score for side, score in scores.items() if score.games}


class Opponents(NamedTuple):
    """A tournament game names the opponent's entry, and a casual game the player."""

    by_entry: Mapping[int, int]

    def of(self, row: LedgerRow, game: PlayedGame) -> int:
        """The player's id, or 0 for an entry that is not known."""
        return game.opponent if row.kind == Kind.CASUAL else self.by_entry.get(game.opponent, 0)


def opponents_in(rows: Iterable[LedgerRow]) -> Opponents:
    entries = {game.opponent for row in rows if row.kind == Kind.EVENT for game in row.played}
    return Opponents(dict(LedgerRow.objects.filter(entry__in=entries).values_list("entry", "player").distinct()))


def head_to_head(rows: Iterable[LedgerRow], opponents: Opponents, limit: int) -> list[tuple[Player, Score]]:
    """One player's score against the opponents met most often."""
    games: dict[int, list[PlayedGame]] = defaultdict(list)
    for row in rows:
        for game in row.played:
            games[opponents.of(row, game)].append(game)
    games.pop(0, None)
    closest = sorted(games, key=lambda player: -len(games[player]))[:limit]
    players = Player.objects.in_bulk(closest)
    return [(players[player], Score.of(games[player])) for player in closest]
