"""Where a team's player sits. Until the line-ups are released, only the team's table is known."""

from html import escape
from typing import Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.rules.names import sort_key
from players.shared.tables import Cell, LeanTable, Markup, Name, Named, Text
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.revisions import per_revision
from tournaments.rules.crosstable import Colour, Outcome
from tournaments.rules.teams.meetings import BoardGame, Meeting, fielded, meetings
from tournaments.rules.teams.projection import teams_in
from tournaments.rules.teams.teams import Team
from tournaments.tables import card_links, team_links
from tournaments.views.hall.pairing_tables import COLOURS, without_game


class TeamNameTable(LeanTable):
    player = Name(_("Player"))
    team = Name(_("Team"), css="quiet team")
    board = Text(_("Board"), title=_("Table and board"), css="n strong")
    colour = Markup(_("Colour"), css="colour")
    opponent = Name(_("Opponent"))

    class Meta:
        attrs = {"class": "team-names"}


class Whereabouts(NamedTuple):
    team: Team | None
    meeting: Meeting | None = None
    game: BoardGame | None = None

    @property
    def awaits_line_up(self) -> bool:
        return bool(self.meeting and not self.meeting.match.released and self.meeting.outcome is Outcome.PENDING)

    @property
    def postponed(self) -> bool:
        return (
            self.game.postponed if self.game else bool(self.meeting and self.awaits_line_up and self.meeting.postponed)
        )

    @property
    def place(self) -> str:
        """The table and the board, such as 3.2, as far as they are known."""
        if self.meeting and self.game:
            return f"{self.meeting.match.table}.{self.game.board}"
        return str(self.meeting.match.table) if self.meeting and self.awaits_line_up else ""


@per_revision
def whereabouts(tournament: Tournament, round_number: int) -> dict[int, Whereabouts]:
    """By pairing number. Round 0 has the teams alone."""
    table = published_crosstable(tournament)
    teams = teams_in(table)
    team_of, met = teams.team_of, meetings(table, round_number) if round_number else {}
    found = {number: Whereabouts(None) for number in table.players}
    found |= {number: Whereabouts(team, met.get(team.number)) for number, team in team_of.items()}
    for number, (meeting, game) in fielded(table, round_number).items() if round_number else ():
        found[number] = Whereabouts(teams.by_number[meeting.team], meeting, game)
    return found


def why_no_game(tournament: Tournament, round_number: int, where: Whereabouts) -> str:
    table = published_crosstable(tournament)
    if where.team is None:
        return gettext("in no team")
    if where.game:
        return gettext("no opponent")
    if where.meeting is None:
        return without_game(
            table, teams_in(table).rounds[round_number - 1].byes.get(where.team.number, Outcome.ZERO_BYE)
        )
    if where.awaits_line_up:
        return gettext("line-ups to come")
    return gettext("not in the line-up") if where.meeting.match.released else gettext("match forfeited")


def by_team_name(tournament: Tournament, round_number: int, **options: Any) -> TeamNameTable:
    return TeamNameTable(team_name_rows(tournament, round_number), **options)


def team_name_rows(tournament: Tournament, round_number: int) -> list[dict[str, Any]]:
    """Everyone in alphabetical order."""
    table, found = published_crosstable(tournament), whereabouts(tournament, round_number)
    link, team_link = card_links(tournament), team_links(tournament)
    colours: dict[Colour, Cell] = {
        colour: Cell(str(word), f'<i class="piece {colour}"></i> {escape(str(word))}')
        for colour, word in COLOURS.items()
    }
    postponed = Cell(gettext("postponed"), escape(gettext("postponed")))
    table_alone, rows = gettext("Table %d"), []
    for player in sorted(table.players.values(), key=lambda player: sort_key(player.name)):
        where = found[player.number]
        row: dict[str, Any] = {
            "attributes": f'data-entry="{player.id}"',
            "number": player.number,
            "player": link(player),
            "team": where.team and team_link(where.team),
            "board": table_alone % int(where.place) if where.awaits_line_up else where.place or None,
        }
        if where.game and where.game.opponent:
            row |= {"colour": colours[where.game.colour], "opponent": link(table.players[where.game.opponent])}
        elif round_number:
            row["opponent"] = Named(why_no_game(tournament, round_number, where))
        if where.postponed:
            row |= {"board": None, "colour": postponed}
        rows.append(row)
    return rows
