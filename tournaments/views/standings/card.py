"""A player's card: every game, and the sums behind the rank."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from players.shared.languages import localised
from players.shared.tables import Named
from ratings.rules.elo import change_text
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking, published_ratings
from tournaments.models.team_standings import published_player_records
from tournaments.rules.crosstable import Crosstable, Outcome, Player, Turn, points_text
from tournaments.rules.rating import PlayerRating
from tournaments.tables import card_links, team_links
from tournaments.views.public import public_page
from tournaments.views.standings.ranked import UNPLAYED, ranking_context, result_marks, turn_marks
from tournaments.views.standings.working import Link, why_this_rank


class GameLine(NamedTuple):
    round: int
    turn: Turn
    opponent: Named | None
    rating: int
    unplayed: str
    result: str
    expected: str
    change: str
    gain: float
    rated_as: str
    k: int
    struck_out: bool  # the opponent has left the standings, and this game with them
    board: str


@public_page
def player_card(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    ranking, table, link = published_ranking(tournament), published_crosstable(tournament), card_links(tournament)
    player = next((each for each in table.players.values() if each.id == entry_id), None)
    if player is None:
        raise Http404
    rating = published_ratings(tournament, table.rounds_paired)[player.number]
    current = tournament.round_being_played
    games = list(_games(table, player, rating, link))
    context = ranking_context(tournament, ranking) | {
        "table": table,
        "player": player,
        "rating": rating,
        "games": games,
        "adjustments": [(number, "+" * (points > 0) + points_text(points)) for number, points in player.adjustments],
        "round_being_played": current,
        "playing": bool(player.turns) and player.turns[current - 1].outcome is Outcome.PENDING,
    }
    if table.teams:
        record = published_player_records(tournament, ranking.round).get(player.number)
        team = table.teams.team_of.get(player.number)
        context |= {
            "team": team and team_links(tournament)(team),
            "points": points_text(record.points if record else 0),
            # Being left out of a line-up is no missed round, and a line-up may not be public yet.
            "games": [game for game in games if game.turn.outcome is not Outcome.ZERO_BYE],
        }
    else:
        standing, tally = ranking[ranking.index_of_entry[entry_id]], ranking.tally
        context |= {
            "standing": standing,
            "points": points_text(standing.points),
            "score": tally.text(standing.score),
            "score_heading": tally.heading,
            "without_points": tally.replaces_points,
            **why_this_rank(ranking, standing, link),
        }
    return render(request, "tournaments/standings/card.html", context)


def _games(table: Crosstable, player: Player, rating: PlayerRating, link: Link) -> Iterator[GameLine]:
    marks, rated = result_marks(table.scoring), rating.games
    mark_of_bye, bye_names = turn_marks(table), table.structure.bye_names
    rounds = enumerate(player.turns, 1)
    for number, order, turn in ((at, *game) for at, whole in rounds for game in enumerate(whole.each_game, 1)):
        opponent, game = table.players.get(turn.opponent), rated.get((number, order))
        yield GameLine(
            number,
            turn,
            link(opponent) if opponent else None,
            game.opponent_rating if game else opponent.rating if opponent else 0,
            str(bye_names.get(turn.outcome, "")) or str(UNPLAYED.get(turn.outcome, "")),
            marks[turn.outcome] if opponent else "" if turn.outcome in bye_names else mark_of_bye(turn),
            localised(f"{game.expected:.2f}") if game else "",
            change_text(game.change) if game else "",
            game.change if game else 0,
            marks[turn.rated_as] if turn.rated_as else "",
            game.k if game else 0,
            bool(opponent and opponent.struck_out),
            _board(table, turn),
        )


def _board(table: Crosstable, turn: Turn) -> str:
    """In a team event the table and the board, such as 3.2."""
    if not (table.teams and turn.board):
        return str(turn.board or "")
    at_table, board = divmod(turn.board - 1, table.match_rules.boards)
    return f"{at_table + 1}.{board + 1}"
