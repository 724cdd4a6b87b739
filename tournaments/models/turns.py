"""Reads rounds' games and byes as Turns.

The database hands over each round as one JSON text, so a round whose text has not changed is not decoded again. That
takes less time than merely fetching the rows would (tests/benchmarks/loading.py).
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from django.db import connection

from players.shared.plain_sql import fetch
from tournaments.rules.crosstable import ABSENT, Colour, Outcome, Turn
from tournaments.rules.matches import MatchRules
from tournaments.rules.recorded_result import RecordedResult

OUTCOMES = {outcome.value: outcome for outcome in Outcome}
COLOURS = {colour.value: colour for colour in Colour}
JSON_FUNCTIONS = {
    "sqlite": {"rows": "json_group_array", "row": "json_array"},
    "postgresql": {"rows": "json_agg", "row": "json_build_array"},
}
# The boards of team matches are numbered on through the round.
GAME = '"order", white_id, black_id, ("table" - 1) * %s + board, result, rated, rated_as, postponed'
GAME_OF_LONGER_MATCH = GAME + ", stage, named_winner = white_side, ruling"
# A round missed for no points is left out, since that is what a player without a turn gets.
GAMES_AND_BYES = """
    SELECT round.id,
        (SELECT CAST({rows}({row}({game})) AS TEXT)
         FROM tournaments_game game JOIN tournaments_match meeting ON meeting.id = game.match_id
         WHERE game.round_id = round.id),
        (SELECT CAST({rows}({row}(entry_id, bye)) AS TEXT)
         FROM tournaments_seat WHERE round_id = round.id AND bye NOT IN ('', 'Z'))
    FROM tournaments_round round WHERE round.id IN ({ids})
"""
GAMES_OF_LOGGED_MATCHES = """
    SELECT round.number, {game} FROM tournaments_game game
    JOIN tournaments_match meeting ON meeting.id = game.match_id
    JOIN tournaments_round round ON round.id = game.round_id
    WHERE game.match_id IN (
        SELECT match_id FROM tournaments_logline line JOIN tournaments_game logged ON logged.id = line.game_id
        WHERE line.tournament_id = %s AND line.id > %s
    )
"""


def turns_by_round(round_ids: Sequence[int], numbers: Mapping[int, int], rules: MatchRules) -> list[tuple[Turn, ...]]:
    """For each of the rounds, the turns in the order of `numbers`, which has the pairing numbers by entry id."""
    if not round_ids:
        return []
    ids = ",".join(["%s"] * len(round_ids))
    query = GAMES_AND_BYES.format(ids=ids, game=_columns(rules), **JSON_FUNCTIONS[connection.vendor])
    texts = {pk: (games or "[]", byes or "[]") for pk, games, byes in fetch(query, [rules.boards, *round_ids])}
    entries, in_order = tuple(numbers), tuple(numbers.values())
    return [_turns(*texts.get(pk, ("[]", "[]")), entries, in_order, rules) for pk in round_ids]


def turns_logged_after(
    line_id: int, tournament_id: int, numbers: Mapping[int, int], rules: MatchRules
) -> dict[int, dict[int, Turn]]:
    """By round and entry id, the turns in the matches that later lines of the log are about."""
    by_round = defaultdict(list)
    query = GAMES_OF_LOGGED_MATCHES.format(game=_columns(rules))
    for number, *game in fetch(query, [rules.boards, tournament_id, line_id]):
        by_round[number].append(game)
    return {number: _of_games(rows, numbers, rules) for number, rows in by_round.items()}


def _columns(rules: MatchRules) -> str:
    return GAME_OF_LONGER_MATCH if rules.several_games else GAME


@lru_cache(maxsize=64)
def _turns(
    games: str, byes: str, entries: tuple[int, ...], numbers: tuple[int, ...], rules: MatchRules
) -> tuple[Turn, ...]:
    number_of = dict(zip(entries, numbers, strict=True))
    turns = {entry: Turn(OUTCOMES[bye]) for entry, bye in json.loads(byes)}
    turns |= _of_games(json.loads(games), number_of, rules)
    return tuple([turns.get(entry, ABSENT) for entry in entries])


def _of_games(rows: list[list[Any]], number_of: Mapping[int, int], rules: MatchRules) -> dict[int, Turn]:
    return _matches(rows, number_of, rules) if rules.several_games else _single_games(rows, number_of)


def _single_games(rows: list[list[Any]], number_of: Mapping[int, int]) -> dict[int, Turn]:
    turns = {}
    for _order, white, black, table, *result in rows:
        one, other = _both_sides(*result)
        turns[white] = Turn(one.outcome, number_of.get(black, 0), one.colour, one.rated, table, one.rated_as)
        turns[black] = Turn(other.outcome, number_of.get(white, 0), other.colour, other.rated, table, other.rated_as)
        if one.postponed:
            turns |= {entry: turns[entry]._replace(postponed=True) for entry in (white, black)}
    return turns


def _matches(rows: list[list[Any]], number_of: Mapping[int, int], rules: MatchRules) -> dict[int, Turn]:
    sides: dict[int, dict[int, list[Turn]]] = defaultdict(lambda: defaultdict(list))  # by table and entry
    for _order, white, black, table, *result, stage, white_named, ruling in sorted(rows):
        for entry, opponent, game in zip((white, black), (black, white), _both_sides(*result), strict=True):
            named = ruling if white_named == (entry == white) else ""
            turn = game._replace(opponent=number_of.get(opponent, 0), board=table, stage=stage, ruling=named)
            sides[table][entry].append(turn)
    turns: dict[int, Turn] = {}
    for games in sides.values():
        turns.update(zip(games, rules.turns(*games.values()), strict=True))
    return turns


@cache
def _both_sides(result: str, rated: bool, rated_as: str, postponed: bool) -> tuple[Turn, Turn]:
    recorded = RecordedResult.from_columns(result, rated, rated_as, postponed)
    return recorded.turn(Colour.WHITE, 0, 0), recorded.turn(Colour.BLACK, 0, 0)
