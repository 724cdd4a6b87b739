"""The columns that a team event's standings and crosstable have of their own."""

from collections.abc import Callable
from html import escape
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from players.shared.tables import Cell, Number, Text
from tournaments.models import Tournament
from tournaments.models.team_standings import published_team_records
from tournaments.rules.crosstable import Crosstable, Outcome, Player
from tournaments.rules.standings import Ranking
from tournaments.rules.teams import rules
from tournaments.rules.teams.meetings import meetings
from tournaments.tables import Score


def team_score_columns(ranking: Ranking) -> list[tuple[str, Text]]:
    """Both scores, the primary one first."""
    in_order = ranking.table.format.team_rules.primary is rules.Score.MATCH_POINTS
    columns: list[tuple[str, Text]] = [
        ("match_points", Score(_("MP"), title=_("Match points"), css="strong" if in_order else "")),
        ("game_points", Score(_("GP"), title=_("Game points"), css="" if in_order else "strong")),
    ]
    return columns if in_order else columns[::-1]


def match_count_columns(css: str) -> list[tuple[str, Text]]:
    return [
        ("matches", Number(_("Pld"), title=_("Matches played"), css=css)),
        ("won", Number(pgettext("letter for won", "W"), title=_("Matches won"), css="wide")),
        ("drawn", Number(pgettext("letter for drawn", "D"), title=_("Matches drawn"), css="wide")),
        ("lost", Number(pgettext("letter for lost", "L"), title=_("Matches lost"), css="wide")),
    ]


def team_cells(tournament: Tournament, ranking: Ranking) -> Callable[[Player], dict[str, Any]]:
    """A team's values for both kinds of column."""
    records = published_team_records(tournament, ranking.round)
    return lambda team: records[team.number]._asdict() | {"matches": records[team.number].matches}


def running_matches(table: Crosstable, running: int) -> Callable[[Player], Cell]:
    """Each team's score so far in the round being played, or else its table."""
    met, postponed, where, bye = meetings(table, running), _("postp."), _("Table %d"), _("bye")

    def match_of(team: Player) -> Cell:
        meeting = met.get(team.number)
        if meeting and meeting.begun:
            score = meeting.score + "…" * (meeting.outcome is Outcome.PENDING)
            return Cell(score, f"<b>{score}</b>")
        if meeting:
            words = postponed if meeting.postponed else where % meeting.match.table
        else:
            words = "" if team.turns[running - 1].outcome is Outcome.ZERO_BYE else bye
        return Cell(words or None, f"<small>{escape(words)}</small>")

    return match_of
