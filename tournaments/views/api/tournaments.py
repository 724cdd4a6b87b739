"""The API's tournaments, pairings and standings."""

from collections.abc import Sequence
from typing import cast

from django.http import Http404, HttpRequest

from ratings.models import list_code
from ratings.rules.elo import change_figure
from tournaments.forms.groups import GroupForm
from tournaments.models import Tournament
from tournaments.models.loading import published_competitors, published_crosstable
from tournaments.models.prize import PrizeRules
from tournaments.models.standings import published_ranking, published_ratings
from tournaments.models.team_standings import published_team_records
from tournaments.models.tournament import with_progress
from tournaments.rules.chess960 import positions_by_round
from tournaments.rules.crosstable import POINT
from tournaments.rules.played import games_played
from tournaments.rules.standings import Ranking, Standing, own_ranks, status_of
from tournaments.views.api import shapes
from tournaments.views.api.endpoints import asked, page_of
from tournaments.views.api.knockout import knockout_matches
from tournaments.views.api.pieces import RESULTS, RoundForm, entrant
from tournaments.views.api.teams import matches_of, teams_of
from tournaments.views.standings.prizes import winners
from tournaments.views.standings.ranked import asked_ranking, is_provisional, members


def tournaments(request: HttpRequest) -> shapes.Tournaments:
    """All listed tournaments, the latest first."""
    _before, found, following = page_of(request, Tournament.objects.listed().order_by("-end_date", "-id"))
    return {"results": [_summary(one) for one in with_progress(found)], "next": following}


def tournament(request: HttpRequest, tournament: Tournament) -> shapes.Tournament:
    """A tournament and its start list."""
    records = dict(tournament.entries.values_list("id", "player"))
    entries: list[shapes.Entry] = [
        {**entrant(player), "player": records[player.id]}
        for player in published_crosstable(tournament).players.values()
    ]
    details = {"announcement": tournament.announcement, "entries": entries}
    answer = cast(shapes.Tournament, {**_summary(tournament), **details})
    if tournament.for_teams:
        answer["teams"] = teams_of(tournament)
    return answer


def pairings(request: HttpRequest, tournament: Tournament, number: int) -> shapes.Round:
    """A published round's pairings and results."""
    table = published_crosstable(tournament)
    if not 1 <= number <= table.rounds_paired:
        raise Http404("This round has not been published.")
    games: list[shapes.Game] = [
        {
            "board": game.board,
            "white": entrant(game.white),
            "black": entrant(game.black),
            "result": RESULTS[game.result],
            "rated": game.rated,
        }
        for game in table.games(number)
    ]
    for shown, game in zip(games, table.games(number), strict=True):
        if game.postponed:
            shown["postponed"] = True
    competitors = published_competitors(tournament)
    worth = competitors.worth
    byes: list[shapes.Bye] = [
        {"player": entrant(player), "kind": turn.outcome.name.lower(), "points": worth.of(turn) / POINT}
        for player in competitors.players.values()
        if not (turn := player.turns[number - 1]).opponent
    ]
    answer: shapes.Round = {"number": number, "complete": table.is_complete(number), "games": games, "byes": byes}
    if position := positions_by_round(table.details.start_positions).get(number):
        answer["start_position"] = {"number": position.number, "pieces": position.pieces, "fen": position.fen}
    if table.teams:
        answer["matches"] = matches_of(tournament, number)
    if table.structure.eliminates:
        answer["knockout"] = knockout_matches(table, number)
    return answer


def standings(request: HttpRequest, tournament: Tournament) -> shapes.Standings:
    """The standings. With a filter, the ranks are those within the group."""
    asked(request, RoundForm)
    group = asked(request, GroupForm).group()
    ranking = asked_ranking(request, tournament)
    shown = members(tournament, ranking, group)
    ratings = {} if tournament.for_teams else published_ratings(tournament, ranking.round)
    rows: list[shapes.Standing] = []
    for standing, rank in zip(shown, own_ranks(shown), strict=True):
        rating = ratings.get(standing.player.number)
        change = rating.change if rating else None
        rows.append(
            {
                "rank": rank if rank and ranking.round else None,
                "player": entrant(standing.player),
                "points": standing.points / POINT,
                "tiebreaks": [float(text) if text else None for text in ranking.texts(standing)],
                "rating_change": None if change is None else change_figure(change, 2),
                "performance": rating.performance if rating else None,
            }
        )
    _add_extras(rows, shown, tournament, ranking)
    answer: shapes.Standings = {
        "round": ranking.round,
        "final": tournament.progress.finished and ranking.round == published_ranking(tournament).round,
        "tiebreaks": [column.tiebreak.code for column in ranking.columns],
        "standings": rows,
    }
    if is_provisional(tournament, ranking):
        answer["provisional"] = True
    return answer


def prizes(request: HttpRequest, tournament: Tournament) -> shapes.Prizes:
    """The prize winners, as they stand after the last complete round."""
    return {
        "round": published_ranking(tournament).round,
        "final": tournament.progress.finished,
        "currency": PrizeRules.of(tournament).currency,
        "winners": [
            {
                "rank": each["rank"],
                "player": entrant(each["player"]),
                "prizes": [{"name": name, "item": item} for name, item in each["prizes"].items()],
                "amount": float(each["amount"] or 0),
            }
            for each in winners(tournament)
        ],
    }


def _add_extras(
    rows: list[shapes.Standing], shown: Sequence[Standing], tournament: Tournament, ranking: Ranking
) -> None:
    """What only some tournaments' standings have."""
    tally = ranking.tally
    values = next((each.values for each in tally.figures() if each.key == "value"), None)
    records = published_team_records(tournament, ranking.round) if tournament.for_teams else None
    played = games_played(ranking.table) if not records and (tournament.show_games or tally.replaces_points) else None
    for row, standing in zip(rows, shown, strict=True):
        if status := status_of(standing.player):
            row["status"] = status
        if tally.heading:
            row["score"] = float(tally.figure(standing.score))
        if values:
            row["value"] = values[standing.player.number]
        if records:
            record = records[standing.player.number]
            row["match_points"], row["game_points"] = record.match_points / POINT, record.game_points / POINT
            row["won"], row["drawn"], row["lost"] = record.won, record.drawn, record.lost
        if played:
            row["games"], row["percentage"] = played[standing.player.number]


def _summary(tournament: Tournament) -> shapes.TournamentSummary:
    progress = tournament.progress
    strength = progress.strength
    return {
        "slug": tournament.slug,
        "name": tournament.name,
        "section": tournament.section,
        "place": tournament.place,
        "start_date": tournament.start_date.isoformat(),
        "end_date": tournament.end_date.isoformat(),
        "system": tournament.system,
        "speed": tournament.speed,
        "time_control": tournament.time_control,
        "rating_list": list_code(tournament.rated_on, tournament.speed) or None,
        "fide_mode": "left" if tournament.left_fide_mode else "on" if tournament.in_fide_mode else None,
        "players": progress.players,
        "mean_rating": strength.mean,
        "category": strength.category,
        "rounds": tournament.rounds_planned,
        "open_ended": tournament.open_ended,
        "round": progress.round,
        "finished": progress.finished,
        "page": tournament.get_absolute_url(),
    }
