"""The players of a team event: all rosters, and the best on each board."""

from collections.abc import Callable, Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from players.shared.tables import Cell, Change, LeanTable, Markup, Name, Number, Text, table_page
from ratings.rules.elo import change_figure
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking, published_ratings
from tournaments.models.team_standings import published_best_by_board, published_player_records
from tournaments.rules.crosstable import Player
from tournaments.rules.teams.projection import teams_in
from tournaments.tables import Score, card_links, team_links
from tournaments.views.public import public_page
from tournaments.views.standings.ranked import asked_ranking, ranking_context

Row = dict[str, Any]
Columns = list[tuple[str, Text]]


@public_page
def rosters(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.for_teams:
        raise Http404
    after = published_ranking(tournament).round
    table, context = rosters_table(tournament, after), {"tournament": tournament, "round": after}
    return table_page(request, "tournaments/teams/rosters.html", context, table, f"{tournament.slug} teams")


@public_page
def best_by_board(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.for_teams:
        raise Http404
    ranking, template = asked_ranking(request, tournament), "tournaments/teams/boards.html"
    if "format" in request.GET:
        return table_page(request, template, {}, boards_table(tournament, ranking.round), f"{tournament.slug} boards")
    columns = _board_columns()
    boards = [
        (board, LeanTable(rows, extra_columns=columns, attrs={"class": "by-board"}))
        for board, rows in _board_rows(tournament, ranking.round).items()
        if rows
    ]
    return render(request, template, ranking_context(tournament, ranking) | {"boards": boards})


def rosters_table(tournament: Tournament, after: int) -> LeanTable:
    """Team by team in board order, with what each player has made up to that round."""
    table, cells, link = published_crosstable(tournament), player_cells(tournament, after), team_links(tournament)
    rows = []
    for team in teams_in(table).by_number.values():
        own = [cells(table.players[number]) | {"place": place} for place, number in enumerate(team.roster, 1)] or [{}]
        for row in own:
            row["team"] = Cell(team.name, "")
        own[0] |= {"team": Cell(team.name, link(team).html())}
        own[0]["attributes"] = f'class="first" {own[0].get("attributes", "")}'
        rows += own
    columns: Columns = [
        ("team", Markup(_("Team"), css="name strong")),
        ("place", Number(_("No."), title=_("Place in the roster"), css="tight quiet")),
        ("name", Name(_("Name"))),
        ("rating", Number(_("Rating"))),
        *record_columns(),
    ]
    return LeanTable(rows, extra_columns=in_use(columns, rows), attrs={"class": "rosters"})


def boards_table(tournament: Tournament, after: int) -> LeanTable:
    """All boards in one table."""
    rows = [row | {"board": board} for board, rows in _board_rows(tournament, after).items() for row in rows]
    return LeanTable(rows, extra_columns=[("board", Number(_("Board"), css="tight")), *_board_columns()])


def player_cells(tournament: Tournament, after: int) -> Callable[[Player], Row]:
    """For "name", "rating" and the `record_columns`."""
    link, records = card_links(tournament), published_player_records(tournament, after)
    ratings = published_ratings(tournament, after)

    def cells(player: Player) -> Row:
        row = {"attributes": f'data-entry="{player.id}"', "name": link(player), "rating": player.rating or None}
        if not (record := records.get(player.number)):
            return row
        rating = ratings[player.number]
        return row | {
            "points": record.points,
            "games": record.games,
            "percentage": record.percentage,
            "performance": rating.performance,
            "change": None if rating.change is None else change_figure(rating.change),
        }

    return cells


def record_columns() -> Columns:
    return [
        ("points", Score(_("Pts"), title=_("Points"), css="strong")),
        ("games", Number(_("Games"), title=_("Games played at the board"))),
        ("percentage", Number("%", title=_("The percentage scored in those games"), css="wide")),
        ("performance", Number(_("Perf."), title=_("Performance"), css="wide")),
        ("change", Change(_("Elo ±"), title=_("Rating change"), css="wide", decimals=1)),
    ]


def in_use(columns: Iterable[tuple[str, Text]], rows: list[Row]) -> Columns:
    return [(name, column) for name, column in columns if any(row.get(name) is not None for row in rows)]


def _board_rows(tournament: Tournament, after: int) -> dict[int, list[Row]]:
    teams, link = teams_in(published_crosstable(tournament)).by_number, team_links(tournament)
    cells, records = player_cells(tournament, after), published_player_records(tournament, after)
    return {
        board: [
            cells(each.player) | {"rank": each.rank, "team": link(teams[records[each.player.number].team])}
            for each in standings
        ]
        for board, standings in published_best_by_board(tournament, after).items()
    }


def _board_columns() -> Columns:
    return [
        ("rank", Number(_("Rk"), title=_("Rank"), css="tight")),
        ("name", Name(_("Name"))),
        ("team", Name(_("Team"), css="quiet")),
        ("rating", Number(_("Rating"), css="wide")),
        *record_columns(),
    ]
