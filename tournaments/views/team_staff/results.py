"""What a team event adds to the page of result entry."""

from collections.abc import Mapping
from html import escape

from django.template.loader import get_template
from django.utils.translation import gettext as _

from tournaments.models.line_ups import RoundLineUps
from tournaments.views.team_staff.line_ups import decisions, match_facts, score_text


def with_teams(names: Mapping[int, str], line_ups: RoundLineUps) -> dict[int | None, str]:
    """Each player's cell with their team, since the teams change sides from board to board."""
    cells: dict[int | None, str] = {None: f'<span class="quiet">{escape(_("Empty board"))}</span>'}
    for player, team in line_ups.team_fielding.items():
        cells[player] = f'{names[player]} <small class="team" dir="auto">{escape(line_ups.names[team])}</small>'
    return cells


def match_headings(line_ups: RoundLineUps, arbiter: bool) -> dict[int, str]:
    """By table, the row that stands above the match's boards."""
    template = get_template("tournaments/team_staff/match_heading.html")
    return {
        match.table: template.render(match_facts(line_ups, match) | {"arbiter": arbiter})
        for match in line_ups.matches.values()
    }


def match_news(line_ups: RoundLineUps) -> dict[str, str]:
    """The texts that follow the results and line-ups, by the id of their element."""
    news, decided = {}, decisions(line_ups.tournament, line_ups.round.number)
    for pk, match in line_ups.matches.items():
        news[f"score-{pk}"] = score_text(line_ups, match)
        news[f"decided-{pk}"] = decided.get(pk, "")
        if line_ups.is_open(match):
            news[f"handed-in-{pk}"] = str(sum(team in line_ups.handed_in for team in line_ups.teams_in[pk]))
    return news
