"""Whether a Swiss has too many rounds for its field."""

from typing import NamedTuple

from tournaments.rules.structures.round_robin import cycle_length


class Crowding(NamedTuple):
    possible: int  # the rounds after which everyone has met everyone
    advised: int  # beyond this, colours and earlier meetings begin to leave rounds without a legal pairing


def crowding(players: int, rounds: int) -> Crowding | None:
    """None if the rounds suit the field, or there is no field yet."""
    possible = cycle_length(players)
    # Generated tournaments get stuck in the last two rounds that the field allows, but never within three rounds.
    advised = max(possible - 2, min(possible, 3))
    return Crowding(possible, advised) if players > 1 and rounds > advised else None
