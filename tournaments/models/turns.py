"""Reads rounds' seats as Turns.

The database joins each round's seats into one text. Fetched row by row, they would hand Python's global lock to
another thread at every row, which stalls a busy server; and a round whose text is unchanged need not be parsed again.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from django.db import connection

from tournaments.rules.crosstable import Colour, Outcome, Turn

OUTCOMES = {outcome.value: outcome for outcome in Outcome}
COLOURS = {colour.value: colour for colour in Colour}
JOIN_TEXTS = {"sqlite": "GROUP_CONCAT", "postgresql": "STRING_AGG"}
SEATS = """
    SELECT seat.round_id, {join}(
        seat.entry_id || ',' || seat.outcome || ',' || COALESCE(opponent.number, 0) || ',' || seat.colour || ','
        || CAST(seat.rated AS INTEGER) || ',' || COALESCE(seat.board, 0) || ',' || seat.rated_as, ' ')
    FROM tournaments_seat seat LEFT JOIN tournaments_entry opponent ON opponent.id = seat.opponent_id
    WHERE seat.round_id IN ({rounds}) GROUP BY seat.round_id
"""


def turns_by_round(round_ids: Sequence[int]) -> list[Mapping[int, Turn]]:
    """For each of the rounds, the turns by entry id."""
    if not round_ids:
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            SEATS.format(join=JOIN_TEXTS[connection.vendor], rounds=",".join(["%s"] * len(round_ids))), round_ids
        )
        texts = dict(cursor.fetchall())
    return [_parse(texts.get(round_id, "")) for round_id in round_ids]


@lru_cache(maxsize=64)
def _parse(text: str) -> Mapping[int, Turn]:
    return {
        int(entry): Turn(
            OUTCOMES[outcome], int(opponent), COLOURS.get(colour), rated == "1", int(board), OUTCOMES.get(rated_as)
        )
        for entry, outcome, opponent, colour, rated, board, rated_as in (seat.split(",") for seat in text.split())
    }
