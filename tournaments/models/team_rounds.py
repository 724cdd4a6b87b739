"""Reads rounds' team matches. As in turns.py, a round whose text has not changed is not decoded again."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache

from django.db import connection

from tournaments.models.round import Seat
from tournaments.models.turns import JSON_FUNCTIONS, OUTCOMES
from tournaments.rules.teams.teams import Board, TeamMatch, TeamRound

MATCHES_GAMES_AND_SEATS = """
    SELECT round.id,
        (SELECT CAST({rows}({row}("table", id, day, released, named_winner, ruling)) AS TEXT)
         FROM tournaments_match WHERE round_id = round.id),
        (SELECT CAST({rows}({row}(match_id, board, white_side, white_id, black_id, result, postponed)) AS TEXT)
         FROM tournaments_game WHERE round_id = round.id),
        (SELECT CAST({rows}({row}(entry_id, match_id, side, bye)) AS TEXT)
         FROM tournaments_seat WHERE round_id = round.id AND bye <> 'Z')
    FROM tournaments_round round WHERE round.id IN ({ids})
"""


def load_team_rounds(round_ids: Sequence[int], numbers: Mapping[int, int]) -> tuple[TeamRound, ...]:
    """`numbers` has the numbers of both the teams and the players, by entry id."""
    if not round_ids:
        return ()
    with connection.cursor() as cursor:
        ids = ",".join(["%s"] * len(round_ids))
        cursor.execute(MATCHES_GAMES_AND_SEATS.format(ids=ids, **JSON_FUNCTIONS[connection.vendor]), round_ids)
        texts = {pk: [text or "[]" for text in parts] for pk, *parts in cursor.fetchall()}
    entries, in_order = tuple(numbers), tuple(numbers.values())
    return tuple(_round(*texts[pk], entries, in_order) if pk in texts else TeamRound() for pk in round_ids)


@lru_cache(maxsize=64)
def _round(matches: str, games: str, seats: str, entries: tuple[int, ...], numbers: tuple[int, ...]) -> TeamRound:
    number_of = dict(zip(entries, numbers, strict=True))
    boards = defaultdict(list)
    for match, _board, white_side, white, black, result, postponed in sorted(json.loads(games)):
        players = number_of.get(white, 0), number_of.get(black, 0)
        outcomes = OUTCOMES[result[0]], OUTCOMES[result[1]]
        if white_side == Seat.Side.SECOND:
            players, outcomes = players[::-1], outcomes[::-1]
        boards[match].append(Board(players, outcomes, bool(postponed)))

    teams, byes = {}, {}
    for entry, match, side, bye in json.loads(seats):
        if not bye:
            teams[match, side] = number_of[entry]
        elif entry in number_of:
            byes[number_of[entry]] = OUTCOMES[bye]
    in_order = [
        TeamMatch(
            white=teams[pk, Seat.Side.FIRST],
            black=teams[pk, Seat.Side.SECOND],
            boards=tuple(boards[pk]),
            table=table,
            day=day and date.fromisoformat(day),
            released=bool(released),
            id=pk,
            named_winner=teams.get((pk, named_side), 0),
            ruling=ruling,
        )
        for table, pk, day, released, named_side, ruling in sorted(json.loads(matches))
    ]
    return TeamRound(tuple(in_order), byes)
