"""Reads a team event's teams and matches for its Crosstable."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from operator import itemgetter

from django.db import connection

from tournaments.models.entry import Adjustment
from tournaments.models.round import Seat
from tournaments.models.team import RosterPlace, Team
from tournaments.models.tournament import Tournament
from tournaments.models.turns import JSON_FUNCTIONS, OUTCOMES
from tournaments.rules.crosstable import Outcome, Player
from tournaments.rules.teams import teams
from tournaments.rules.teams.rules import TeamPoints

# As in turns.py, each round comes as JSON texts, and is decoded again only when they have changed.
MATCHES = """
    SELECT round.id,
        (SELECT CAST({rows}({row}("table", id, day, released)) AS TEXT)
         FROM tournaments_match WHERE round_id = round.id),
        (SELECT CAST({rows}({row}(entry_id, match_id, side, bye)) AS TEXT)
         FROM tournaments_seat WHERE round_id = round.id),
        (SELECT CAST({rows}({row}(board, match_id, white_side, white_id, black_id, result, postponed)) AS TEXT)
         FROM tournaments_game WHERE round_id = round.id)
    FROM tournaments_round round WHERE round.id IN ({ids})
"""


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
    if not round_ids:
        return ()
    with connection.cursor() as cursor:
        ids = ",".join(["%s"] * len(round_ids))
        cursor.execute(MATCHES.format(ids=ids, **JSON_FUNCTIONS[connection.vendor]), round_ids)
        texts = {pk: [text or "[]" for text in own] for pk, *own in cursor.fetchall()}
    entries, in_order = tuple(numbers), tuple(numbers.values())
    return tuple(_team_round(*texts.get(pk, ["[]"] * 3), entries, in_order) for pk in round_ids)


@lru_cache(maxsize=64)
def _team_round(
    matches: str, seats: str, games: str, entries: tuple[int, ...], numbers: tuple[int, ...]
) -> teams.TeamRound:
    number_of = dict(zip(entries, numbers, strict=True))
    boards = defaultdict(list)
    for _board, match, side, white, black, result, postponed in sorted(json.loads(games), key=itemgetter(0)):
        players = number_of.get(white, 0), number_of.get(black, 0)
        outcomes = OUTCOMES[result[0]], OUTCOMES[result[1]]
        if side == Seat.Side.SECOND:
            players, outcomes = players[::-1], outcomes[::-1]
        boards[match].append(teams.Board(players, outcomes, bool(postponed)))

    sides, byes = {}, {}
    for entry, match, side, bye in json.loads(seats):
        if not bye:
            sides[match, side] = number_of[entry]
        elif bye != Outcome.ZERO_BYE and entry in number_of:
            byes[number_of[entry]] = OUTCOMES[bye]

    found = []
    for table, pk, day, released in sorted(json.loads(matches)):
        first, second = sides[pk, Seat.Side.FIRST], sides[pk, Seat.Side.SECOND]
        own_day = date.fromisoformat(day) if day else None
        found.append(teams.TeamMatch(first, second, tuple(boards[pk]), table, own_day, bool(released), pk))
    return teams.TeamRound(tuple(found), byes)
