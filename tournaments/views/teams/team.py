"""A team's page: its matches, its players round by round, and the sums behind its rank."""

from collections.abc import Iterator
from html import escape
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from players.shared.tables import Cell, LeanTable, Markup, Name, Number, Text, table_page
from tournaments.models import Tournament
from tournaments.models.loading import published_competitors, published_crosstable
from tournaments.models.standings import published_ranking
from tournaments.models.team_standings import published_team_records
from tournaments.rules.crosstable import Outcome, points_text
from tournaments.rules.teams.meetings import Meeting, meeting_of
from tournaments.rules.teams.projection import teams_in
from tournaments.rules.teams.teams import Team
from tournaments.tables import card_links, team_links
from tournaments.views.hall.pairing_tables import without_game
from tournaments.views.public import public_page
from tournaments.views.standings.ranked import ranking_context, result_marks
from tournaments.views.standings.working import why_this_rank
from tournaments.views.teams.matches import match_result, piece, with_decision
from tournaments.views.teams.players import Columns, in_use, player_cells, record_columns


@public_page
def team_page(request: HttpRequest, tournament: Tournament, team_id: int) -> HttpResponse:
    team = find_team(tournament, team_id)
    context = team_context(tournament, team)
    name = f"{tournament.slug} {team.name}"
    return table_page(request, "tournaments/teams/team.html", context, context["table"], name)


def team_context(tournament: Tournament, team: Team) -> dict[str, Any]:
    ranking = published_ranking(tournament)
    standing, met = ranking[ranking.index_of_entry[team.id]], meetings_of(tournament, team)
    record = published_team_records(tournament, ranking.round)[team.number]
    return ranking_context(tournament, ranking) | {
        "team": team,
        "standing": standing,
        "score_heading": ranking.tally.heading,
        "score": ranking.tally.text(standing.score),
        "without_points": ranking.tally.replaces_points,
        "match_points": points_text(record.match_points),
        "game_points": points_text(record.game_points),
        "table": _players_table(tournament, team, met),
        "matches": _matches_table(tournament, team, met),
        "adjustments": [(number, *map(_signed, given)) for number, given in team.adjustments],
        **why_this_rank(ranking, standing, card_links(tournament)),
    }


def find_team(tournament: Tournament, team_id: int) -> Team:
    teams = published_crosstable(tournament).teams
    for team in teams.by_number.values() if teams else ():
        if team.id == team_id:
            return team
    raise Http404


def meetings_of(tournament: Tournament, team: Team) -> dict[int, Meeting]:
    """By round."""
    table = published_crosstable(tournament)
    found = {number: meeting_of(table, number, team.number) for number in range(1, table.rounds_paired + 1)}
    return {number: meeting for number, meeting in found.items() if meeting}


def _signed(points: int) -> str:
    return "+" * (points > 0) + points_text(points)


def _matches_table(tournament: Tournament, team: Team, met: dict[int, Meeting]) -> LeanTable:
    table, link = published_competitors(tournament), team_links(tournament)

    def rows() -> Iterator[dict[str, Any]]:
        for number, turn in enumerate(table.players[team.number].turns, 1):
            address, meeting = reverse("round", args=[tournament.slug, number]), met.get(number)
            bye = without_game(table, turn.outcome)
            row: dict[str, Any] = {"opponent": Cell(bye, escape(bye))}
            if meeting:
                address += f"#match-{meeting.match.table}"
                opponent = link(teams_in(table).by_number[meeting.opponent])
                row = {
                    "opponent": with_decision(table, meeting, Cell(opponent.name, opponent.html())),
                    "where": _("home") if meeting.at_home else _("away"),
                    "result": match_result(table, meeting),
                }
            elif turn.outcome is Outcome.ZERO_BYE and table.structure.eliminates:
                continue
            yield row | {"round": Cell(number, f'<a href="{address}">{number}</a>')}

    columns: Columns = [
        ("round", Markup(_("Rd"), title=_("Round"), css="n tight")),
        ("opponent", Markup(_("Opponent"), css="name")),
        ("where", Text(_("Where"), css="quiet")),
        ("result", Markup(_("Result"), css="c strong")),
    ]
    return LeanTable(list(rows()), extra_columns=columns, empty_text=_("The matches will appear once they are paired."))


def _players_table(tournament: Tournament, team: Team, met: dict[int, Meeting]) -> LeanTable:
    """The roster, and after it anyone else who has played for the team."""
    table = published_crosstable(tournament)
    cells, marks = player_cells(tournament, table.rounds_paired), result_marks(table.scoring)
    rows = {number: cells(table.players[number]) | {"place": place} for place, number in enumerate(team.roster, 1)}
    for number, meeting in met.items():
        for game in meeting.games():
            if game.player:
                mark = marks[game.outcome] or "…"
                board = escape(_("Board %d") % game.board)
                html = f'<span title="{board}">{piece(game.colour)} {mark}</span>'
                rows.setdefault(game.player, cells(table.players[game.player]))[f"round{number}"] = Cell(mark, html)
    columns: Columns = [
        ("place", Number(_("No."), title=_("Place in the roster"), css="tight quiet")),
        ("name", Name(_("Name"))),
        ("rating", Number(_("Rating"))),
        *((f"round{number}", Markup(_("Rd %d") % number, css="n")) for number in met),
        *record_columns(),
    ]
    listed = list(rows.values())
    return LeanTable(
        listed,
        extra_columns=in_use(columns, listed),
        attrs={"class": "crosstable"},
        empty_text=_("This team has no players yet."),
    )
