"""The API's tournaments, pairings and standings."""

from collections.abc import Sequence

from django import forms
from django.http import Http404, HttpRequest

from ratings.models import list_code
from ratings.rules.elo import change_figure
from tournaments.forms.groups import GroupForm
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking, published_ratings
from tournaments.models.tournament import with_progress
from tournaments.rules.crosstable import POINT, Player, Result
from tournaments.rules.played import games_played
from tournaments.rules.standings import Ranking, Standing, own_ranks
from tournaments.views.api import shapes
from tournaments.views.api.endpoints import asked, page_of
from tournaments.views.standings.ranked import asked_ranking, is_provisional, members

RESULTS = {
    result: result.label.replace(" ", "").replace("½", "1/2").replace("–", "-").replace("−", "-") or None
    for result in Result
}


class RoundForm(forms.Form):
    round = forms.IntegerField(label="After this round; by default the last complete one", required=False, min_value=0)
    live = forms.BooleanField(label="Count the results so far of the round being played", required=False)


def tournaments(request: HttpRequest) -> shapes.Tournaments:
    """All listed tournaments, the latest first."""
    _before, found, following = page_of(request, Tournament.objects.listed().order_by("-end_date", "-id"))
    return {"results": [_summary(one) for one in with_progress(found)], "next": following}


def tournament(request: HttpRequest, tournament: Tournament) -> shapes.Tournament:
    """A tournament and its start list."""
    records = dict(tournament.entries.values_list("id", "player"))
    entries: list[shapes.Entry] = [
        {**_entrant(player), "player": records[player.id]}
        for player in published_crosstable(tournament).players.values()
    ]
    return {**_summary(tournament), "announcement": tournament.announcement, "entries": entries}


def pairings(request: HttpRequest, tournament: Tournament, number: int) -> shapes.Round:
    """A published round's pairings and results."""
    table = published_crosstable(tournament)
    if not 1 <= number <= table.rounds_paired:
        raise Http404("This round has not been published.")
    games: list[shapes.Game] = [
        {
            "board": game.board,
            "white": _entrant(game.white),
            "black": _entrant(game.black),
            "result": RESULTS[game.result],
            "rated": game.rated,
        }
        for game in table.games(number)
    ]
    for shown, game in zip(games, table.games(number), strict=True):
        if game.postponed:
            shown["postponed"] = True
    worth = table.worth
    byes: list[shapes.Bye] = [
        {"player": _entrant(player), "kind": turn.outcome.name.lower(), "points": worth.of(turn) / POINT}
        for player in table.players.values()
        if not (turn := player.turns[number - 1]).opponent
    ]
    return {"number": number, "complete": table.is_complete(number), "games": games, "byes": byes}


def standings(request: HttpRequest, tournament: Tournament) -> shapes.Standings:
    """The standings. With a filter, the ranks are those within the group."""
    asked(request, RoundForm)
    group = asked(request, GroupForm).group()
    ranking = asked_ranking(request, tournament)
    shown = members(tournament, ranking, group)
    ratings = published_ratings(tournament, ranking.round)
    rows: list[shapes.Standing] = []
    for standing, rank in zip(shown, own_ranks(shown), strict=True):
        rating = ratings[standing.player.number]
        change = rating.change
        rows.append(
            {
                "rank": rank if rank and ranking.round else None,
                "player": _entrant(standing.player),
                "points": standing.points / POINT,
                "tiebreaks": [float(text) if text else None for text in ranking.texts(standing)],
                "rating_change": None if change is None else change_figure(change, 2),
                "performance": rating.performance,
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


def _add_extras(
    rows: list[shapes.Standing], shown: Sequence[Standing], tournament: Tournament, ranking: Ranking
) -> None:
    """What only some tournaments' standings have."""
    tally = ranking.tally
    values = next((each.values for each in tally.figures() if each.key == "value"), None)
    played = games_played(ranking.table) if tournament.show_games or tally.replaces_points else None
    for row, standing in zip(rows, shown, strict=True):
        if tally.heading:
            row["score"] = float(tally.figure(standing.score))
        if values:
            row["value"] = values[standing.player.number]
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
        "players": progress.players,
        "mean_rating": strength.mean,
        "category": strength.category,
        "rounds": tournament.rounds_planned,
        "round": progress.round,
        "finished": progress.finished,
        "page": tournament.get_absolute_url(),
    }


def _entrant(player: Player) -> shapes.Entrant:
    return {
        "entry": player.id,
        "number": player.number,
        "name": player.name,
        "title": player.title,
        "federation": player.federation,
        "club": player.club,
        "rating": player.rating or None,
    }
