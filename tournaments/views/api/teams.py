"""What the API adds for a team event."""

from django.http import Http404, HttpRequest

from ratings.rules.elo import change_figure
from tournaments.models import Tournament
from tournaments.models.loading import published_competitors, published_crosstable
from tournaments.models.standings import published_ranking, published_ratings
from tournaments.models.team_standings import published_best_by_board, published_player_records
from tournaments.rules.crosstable import POINT, Colour, Crosstable, Outcome, Player
from tournaments.rules.teams.meetings import Meeting, both_sides, home_meetings
from tournaments.rules.teams.projection import teams_in
from tournaments.tables import card_links
from tournaments.views.api import shapes
from tournaments.views.api.endpoints import asked
from tournaments.views.api.pieces import RESULTS, RoundForm, entrant
from tournaments.views.standings.ranked import asked_ranking
from tournaments.views.standings.working import why_this_rank
from tournaments.views.teams.team import find_team, meetings_of


def team(request: HttpRequest, tournament: Tournament, team_id: int) -> shapes.TeamPage:
    """A team with its players' scores, its matches, and the working of its tie-breaks."""
    found, table, ranking = (
        find_team(tournament, team_id),
        published_crosstable(tournament),
        published_ranking(tournament),
    )
    standing = ranking[ranking.index_of_entry[team_id]]
    workings = why_this_rank(ranking, standing, card_links(tournament)).get("sums", ())
    home = {number: next(both_sides(table, [own.match])) for number, own in meetings_of(tournament, found).items()}
    return {
        "team": entrant(standing.player),
        "round": ranking.round,
        "rank": standing.rank if standing.rank and ranking.round else None,
        "roster": [_score(tournament, table.players[number], table.rounds_paired) for number in found.roster],
        "matches": [_match(tournament, number, meeting) for number, meeting in home.items()],
        "tiebreaks": [
            {
                "code": column.tiebreak.code,
                "value": float(text) if text else None,
                "terms": [None if line.term == "–" else float(line.term) for line in working.lines],
                "cut": [line.round for line in working.lines if line.cut],
                "conclusion": working.conclusion,
            }
            for column, text, working in zip(ranking.columns, ranking.texts(standing), workings, strict=False)
        ],
    }


def boards(request: HttpRequest, tournament: Tournament) -> shapes.BestByBoard:
    """A team event's players, ranked on the board that each played most."""
    if not tournament.for_teams:
        raise Http404("This is not a team event.")
    asked(request, RoundForm)
    after, teams = asked_ranking(request, tournament).round, published_competitors(tournament).players
    records = published_player_records(tournament, after)
    return {
        "round": after,
        "players": [
            {
                "board": board,
                "rank": each.rank,
                "team": entrant(teams[records[each.player.number].team]),
                **_score(tournament, each.player, after),
            }
            for board, standings in published_best_by_board(tournament, after).items()
            for each in standings
        ],
    }


def teams_of(tournament: Tournament) -> list[shapes.Team]:
    table, teams = published_crosstable(tournament), published_competitors(tournament).players
    return [
        {**entrant(teams[number]), "roster": [table.players[player].id for player in each.roster]}
        for number, each in teams_in(table).by_number.items()
    ]


def matches_of(tournament: Tournament, number: int) -> list[shapes.TeamMatch]:
    return [_match(tournament, number, each) for each in home_meetings(published_crosstable(tournament), number)]


def _match(tournament: Tournament, number: int, meeting: Meeting) -> shapes.TeamMatch:
    table, teams = published_crosstable(tournament), published_competitors(tournament).players
    match, (home, away) = meeting.match, meeting.game_points
    winner = meeting.winner
    return {
        "round": number,
        "table": match.table,
        "day": match.day.isoformat() if match.day else None,
        "home": entrant(teams[meeting.team]),
        "away": entrant(teams[meeting.opponent]),
        "home_points": home / POINT,
        "away_points": away / POINT,
        "complete": meeting.outcome is not Outcome.PENDING,
        "winner": teams[winner].id if winner else None,
        "postponed": meeting.postponed,
        "released": match.released,
        "boards": [
            {
                "board": game.board,
                "home": _entry(table, game.player),
                "away": _entry(table, game.opponent),
                "home_has_white": game.colour is Colour.WHITE,
                "result": RESULTS[game.result],
            }
            for game in meeting.games()
        ],
    }


def _entry(table: Crosstable, number: int) -> int | None:
    return table.players[number].id if number else None


def _score(tournament: Tournament, player: Player, after: int) -> shapes.PlayerScore:
    record = published_player_records(tournament, after).get(player.number)
    rating = published_ratings(tournament, after)[player.number]
    return {
        "player": entrant(player),
        "points": record.points / POINT if record else 0.0,
        "games": record.games if record else 0,
        "percentage": record.percentage if record else None,
        "rating_change": None if rating.change is None else change_figure(rating.change, 2),
        "performance": rating.performance,
    }
