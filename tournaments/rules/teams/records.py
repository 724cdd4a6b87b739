"""What each team and each of its players has achieved, and who is best on each board."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from statistics import mode
from typing import NamedTuple

from ratings.rules.tables import half_up
from tournaments.rules.crosstable import PLAYED, Crosstable, Outcome, Points
from tournaments.rules.rating import PlayerRating
from tournaments.rules.standings import Standing
from tournaments.rules.teams.meetings import BoardGame, fielded
from tournaments.rules.teams.projection import team_table
from tournaments.rules.teams.rules import Score


class TeamRecord(NamedTuple):
    """A forfeited match is won or lost like any other. A bye brings points, but is no match."""

    won: int
    drawn: int
    lost: int
    match_points: Points
    game_points: Points

    @property
    def matches(self) -> int:
        return self.won + self.drawn + self.lost


class PlayerRecord(NamedTuple):
    team: int  # the last one played for
    board: int  # the one played most often, and of several such the highest
    points: Points  # with those won by forfeit
    games: int  # played at the board
    half_points: int  # from those games

    @property
    def percentage(self) -> int | None:
        return half_up(50 * self.half_points, self.games) if self.games else None


def team_records(table: Crosstable) -> dict[int, TeamRecord]:
    """By team number. As in the standings, a match against a team that is struck out does not count."""
    by_matches, by_games = team_table(table, Score.MATCH_POINTS), team_table(table, Score.GAME_POINTS)
    match_points, game_points = by_matches.standing_scores(), by_games.standing_scores()
    records = {}
    for number, team in {**by_matches.players, **by_matches.without_struck_out().players}.items():
        outcomes = [turn.outcome for turn in team.turns if turn.opponent]
        records[number] = TeamRecord(
            outcomes.count(Outcome.WIN) + outcomes.count(Outcome.FORFEIT_WIN),
            outcomes.count(Outcome.DRAW),
            outcomes.count(Outcome.LOSS) + outcomes.count(Outcome.FORFEIT_LOSS),
            match_points[number],
            game_points[number],
        )
    return records


def player_records(table: Crosstable) -> dict[int, PlayerRecord]:
    """By pairing number, for those who have a result."""
    teams: dict[int, int] = {}
    games: dict[int, list[BoardGame]] = defaultdict(list)
    for round_number in range(1, table.rounds_paired + 1):
        for number, (meeting, game) in fielded(table, round_number).items():
            if game.outcome is not Outcome.PENDING:
                teams[number] = meeting.team
                games[number].append(game)
    worth, records = table.game_scoring.by_outcome(), {}
    for number, own in games.items():
        outcomes = Counter([game.outcome for game in own])
        records[number] = PlayerRecord(
            teams[number],
            mode(sorted(game.board for game in own)),
            sum(worth[outcome] * count for outcome, count in outcomes.items()),
            sum(outcomes[outcome] for outcome in PLAYED),
            2 * outcomes[Outcome.WIN] + outcomes[Outcome.DRAW],
        )
    return records


def best_by_board(
    table: Crosstable, records: Mapping[int, PlayerRecord], ratings: Mapping[int, PlayerRating]
) -> dict[int, list[Standing]]:
    """For each board, those who have played a game: by points, then percentage, then performance."""
    merits = {
        number: (record.points, Fraction(record.half_points, record.games), ratings[number].performance or 0)
        for number, record in sorted(records.items())
        if record.games
    }
    boards: dict[int, list[Standing]] = {board: [] for board in range(1, table.format.team_rules.boards + 1)}
    for number in sorted(merits, key=merits.__getitem__, reverse=True):
        above, points = boards[records[number].board], records[number].points
        level = above and merits[above[-1].player.number] == merits[number]
        above.append(Standing(above[-1].rank if level else len(above) + 1, table.players[number], points, (), points))
    return boards
