"""What the printed sheets hold in a team event."""

from typing import Any

from django.utils.translation import gettext as _

from players.shared.messages import ordinal
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking
from tournaments.models.team_standings import published_player_records
from tournaments.rules.crosstable import Player
from tournaments.rules.teams.meetings import home_meetings
from tournaments.rules.teams.projection import teams_in
from tournaments.views.standings.prizes import prizes_won


def match_cards(tournament: Tournament, number: int) -> dict[str, Any]:
    """Until a match's line-ups are released, its card has room to write the names."""
    table = published_crosstable(tournament)
    teams, rules = teams_in(table).by_number, table.format.team_rules
    cards = []
    for meeting in home_meetings(table, number):
        match = meeting.match
        seated = [(game.player, game.opponent) for game in meeting.games()] or [(0, 0)] * rules.boards
        colours = (rules.colour_on(board, match.colour_of(meeting.team)) for board in range(1, len(seated) + 1))
        boards = [
            ((colour, table.players.get(home)), (colour.other, table.players.get(away)))
            for colour, (home, away) in zip(colours, seated, strict=True)
        ]
        sides = {"home": teams[meeting.team], "away": teams[meeting.opponent]}
        cards.append({"table": match.table, "day": match.day, "boards": boards, **sides})
    return {"games": cards, "heading": _("Round %d: match cards") % number}


def team_place_cards(tournament: Tournament) -> list[Player]:
    """Each team's own, followed by those of its players, which name the team in place of the club."""
    table = published_crosstable(tournament)
    return [
        card
        for team in teams_in(table).by_number.values()
        for card in (
            Player(team.number, team.name, club=team.club, federation=team.federation),
            *(table.players[number]._replace(club=team.name) for number in team.roster),
        )
    ]


def team_diplomas(tournament: Tournament, *, winners_only: bool) -> list[dict[str, Any]]:
    """One for each team, and one for each who played for it. A team's prize stands on its players' diplomas too."""
    table, ranking, prizes = published_crosstable(tournament), published_ranking(tournament), prizes_won(tournament)
    records, diplomas = published_player_records(tournament, ranking.round), []
    for standing in ranking:
        team = standing.player
        players = [table.players[number] for number, each in sorted(records.items()) if each.team == team.number]
        won = prizes.get(team.id, [])
        shared = {
            "place": ordinal(standing.rank) if standing.rank else "",
            "points": ranking.tally.text(standing.score),
        }
        if standing.rank and players:
            diplomas.append({"name": team.name, "club": team.club, "prizes": won, **shared})
        for player in players:
            own = [*won, *prizes.get(player.id, ())]
            if standing.rank or own:
                diplomas.append({"name": player.name, "team": team.name, "prizes": own, **shared})
    return [diploma for diploma in diplomas if diploma["prizes"] or not winners_only]
