"""What a generated tournament is like."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.rules.crosstable import Scoring, Separation
from tournaments.rules.format import SWISS, Format


class Settings(NamedTuple):
    """Every float is a chance from 0 to 1."""

    competitors: int  # players or teams
    rounds: int
    format: Format = SWISS
    scoring: Scoring = Scoring()
    tiebreaks: tuple[str, ...] = ()
    baku: bool = False
    separations: Sequence[Separation] = ()

    ratings: tuple[int, ...] = ()  # one for each competitor; without them, they are drawn from the range
    rating_range: tuple[int, int] = (1400, 2700)
    unrated: float = 0

    # For each game.
    draws: float = 0.25  # between equals; the rating table leaves room for fewer where the gap is wide
    forfeits: float = 0
    odd_results: float = 0  # ½–0, 0–½ and a played 0–0

    # For each competitor and round.
    half_byes: float = 0
    zero_byes: float = 0
    full_byes: float = 0
    withdrawals: float = 0
    late: float = 0  # for each competitor

    # For teams.
    reserves: int = 1
    forfeited_matches: float = 0
    empty_boards: float = 0
    out_of_order: float = 0  # for each line-up
