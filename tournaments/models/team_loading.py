"""Reads a team event's teams and matches for its Crosstable."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tournaments.models.entry import Adjustment
from tournaments.models.game import Game
from tournaments.models.round import Match, Seat
from tournaments.models.team import RosterPlace, Team
from tournaments.models.tournament import Tournament
from tournaments.models.turns import OUTCOMES
from tournaments.rules.crosstable import Outcome, Player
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


def load_team_rounds(round_ids: Sequence[int], numbers: Mapping[int, int]) -> tuple[teams.TeamRound, ...]:
    """`numbers` has the numbers of both the teams and the players, by entry id."""
    boards = defaultdict(list)
    games = Game.objects.filter(round__in=round_ids).order_by("board")
    rows = games.values_list("match", "white_side", "white", "black", "result", "postponed")
    for match, side, white, black, result, postponed in rows:
        players, outcomes = (numbers.get(white, 0), numbers.get(black, 0)), (OUTCOMES[result[0]], OUTCOMES[result[1]])
        if side == Seat.Side.SECOND:
            players, outcomes = players[::-1], outcomes[::-1]
        boards[match].append(teams.Board(players, outcomes, postponed))

    sides: dict[tuple[int, int | None], int] = {}
    byes: dict[int, dict[int, Outcome]] = {pk: {} for pk in round_ids}
    seats = Seat.objects.filter(round__in=round_ids, entry__no_show=False)
    for round_id, entry, match, place, bye in seats.values_list("round", "entry", "match", "side", "bye"):
        if not bye:
            sides[match, place] = numbers[entry]
        elif bye != Outcome.ZERO_BYE:
            byes[round_id][numbers[entry]] = OUTCOMES[bye]

    matches: dict[int, list[teams.TeamMatch]] = {pk: [] for pk in round_ids}
    stored = Match.objects.filter(round__in=round_ids).order_by("table")
    for pk, round_id, table, day, released in stored.values_list("id", "round", "table", "day", "released"):
        first, second = sides[pk, Seat.Side.FIRST], sides[pk, Seat.Side.SECOND]
        matches[round_id].append(teams.TeamMatch(first, second, tuple(boards[pk]), table, day, released, pk))
    return tuple(teams.TeamRound(tuple(matches[pk]), byes[pk]) for pk in round_ids)
