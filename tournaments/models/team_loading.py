"""Reads a team event's teams for its Crosstable."""

from collections import defaultdict
from collections.abc import Mapping

from tournaments.models.entry import Adjustment
from tournaments.models.team import RosterPlace, Team
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Player
from tournaments.rules.teams import teams
from tournaments.rules.teams.rules import TeamPoints


def load_teams(
    tournament: Tournament, entered: Mapping[int, Player], numbers: Mapping[int, int]
) -> dict[int, teams.Team]:
    """`entered` has what the teams' entries say, by number. `numbers` has the players' numbers by entry id."""
    captains = dict(Team.objects.filter(entry__tournament=tournament).order_by().values_list("pk", "captain"))
    rosters = defaultdict(list)
    places = RosterPlace.objects.filter(entry__tournament=tournament, entry__no_show=False)
    for team, entry in places.values_list("team", "entry"):
        rosters[team].append(numbers[entry])
    adjustments = defaultdict(list)
    given = Adjustment.objects.filter(entry__tournament=tournament).order_by("round_number", "id")
    for team, round_number, *points in given.values_list("entry", "round_number", "points", "game_points"):
        adjustments[team].append((round_number, TeamPoints(*points)))
    shared = [field for field in teams.Team._fields if field in Player._fields and field != "adjustments"]
    return {
        number: teams.Team(
            **{field: getattr(entry, field) for field in shared},
            roster=tuple(rosters[entry.id]),
            captain=captains[entry.id],
            adjustments=tuple(adjustments[entry.id]),
        )
        for number, entry in entered.items()
    }
