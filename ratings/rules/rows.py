"""What the ledger is made of: postings, which are facts, and balances, which follow from them."""

import json
from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from ratings.rules.elo import Hundredths

NOW = date.max
"""The end of a rating that is still in force."""


class Kind(StrEnum):
    EVENT = "event"  # one day's games in a tournament; `amount` is the start rating
    CASUAL = "casual"  # one day's casual games; `amount`, `k` and `surplus` follow from the list of that morning
    ENTERED = "entered"  # the rating with which a player arrived
    PUBLISHED = "published"  # from FIDE's list, loaded or typed
    ADJUSTMENT = "adjustment"  # `amount` is added
    FACTS = "facts"  # what K depends on: `k` if fixed, `games` played, and in `amount` a rating once reached


class PlayedGame(NamedTuple):
    """A game as one of its two players saw it."""

    colour: str
    half_points: int
    opponent: int  # the id of an entry, or in a casual game of a player
    opponent_rating: int
    expected: float | None  # in hundredths of a point; None if the game moves no rating


class Posting(NamedTuple):
    """Something that bears on a rating. The fields are columns of the ledger."""

    player_id: int
    rating_list: str
    kind: str
    day: date
    amount: int
    k: int = 0
    games: int = 0  # those that count for rating, as do the next three figures
    half_points: int = 0
    opponents: int = 0  # the sum of their ratings
    surplus: float = 0  # score less expected score, in hundredths of a point
    results: str = ""  # see pack_games
    event_id: int | None = None
    entry: int = 0
    reported: date | None = None  # the tournament's last day, which decides FIDE's month
    final: bool = True  # whether the tournament ended on this day
    imported: bool = False
    void: bool = False  # no entry stands behind this opening rating, so only games put it on the list
    extra_games: int = 0  # how many more games were stated than the ledger had counted
    birth_year: int = 0  # this and the next two are for casual games
    older_k: bool = False
    fide_table: bool = False
    by_id: int | None = None
    note: str = ""
    withdrawn_on: date | None = None
    withdrawn_by_id: int | None = None
    id: int = 0  # 0 until stored

    @property
    def moves_rating(self) -> bool:
        return self.kind == Kind.ADJUSTMENT or (self.kind in (Kind.EVENT, Kind.CASUAL) and self.games > 0)

    @property
    def provisional(self) -> bool:
        """Whether an opening rating is only the list's entry rating, which nobody stated for this player."""
        return not self.games and (self.void or self.event_id is not None)


class Balance(NamedTuple):
    """Where a posting left the rating. One that leaves no mark on the list has no `since` and `until`."""

    rating: int = 0
    published: int = 0
    change: Hundredths = 0  # for a tournament, of all its games so far
    gain: int = 0  # the latest change as the list shows it
    peak: int = 0
    total_games: int = 0
    experience: int = 0
    reached: int = 0
    elsewhere: int = 0  # games of the same FIDE month in other tournaments
    last_played: date | None = None
    is_published: bool = False  # whether this very rating was published
    settled: bool = False  # the day's last, with no change outstanding, so later balances need no earlier ones
    since: date | None = None
    until: date | None = None


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def pack_games(games: Iterable[PlayedGame]) -> str:
    return _encode(list(games))


def unpack_games(results: str) -> list[PlayedGame]:
    return [PlayedGame(*game) for game in json.loads(results or "[]")]


def is_fide(rating_list: str) -> bool:
    return rating_list.startswith("fide")
