"""What the public sees of a team event beside its ranking, worked out once per revision."""

from tournaments.models.revisions import carried_over, per_revision
from tournaments.models.standings import published_ratings, published_table
from tournaments.models.tournament import Tournament
from tournaments.rules.standings import Standing
from tournaments.rules.teams.records import PlayerRecord, TeamRecord, best_by_board, player_records, team_records


def published_team_records(tournament: Tournament, after: int) -> dict[int, TeamRecord]:
    table = published_table(tournament, after)
    return carried_over(tournament, ("team records", after), table, lambda: team_records(table))


def published_player_records(tournament: Tournament, after: int) -> dict[int, PlayerRecord]:
    table = published_table(tournament, after)
    return carried_over(tournament, ("player records", after), table, lambda: player_records(table))


@per_revision
def published_best_by_board(tournament: Tournament, after: int) -> dict[int, list[Standing]]:
    records, ratings = published_player_records(tournament, after), published_ratings(tournament, after)
    return best_by_board(published_table(tournament, after), records, ratings)
