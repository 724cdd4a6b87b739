"""The sequences that several tie-breaks share, each worked out once."""

from datetime import date
from enum import StrEnum
from functools import cached_property

from tournaments.rules.crosstable import PLAYED, Crosstable, Points
from tournaments.rules.tiebreaks.codes import TieBreak
from tournaments.rules.tiebreaks.working import Faced, Workings


class Edition(StrEnum):
    AUGUST_2024 = "2024"
    MARCH_2026 = "2026"

    @classmethod
    def on(cls, start: date | None) -> "Edition":
        """The edition in force when a tournament starts stays its edition."""
        return cls.AUGUST_2024 if start and start < date(2026, 3, 1) else cls.MARCH_2026


class Field:
    """The players being ranked, over the rounds being counted."""

    def __init__(self, table: Crosstable, edition: Edition) -> None:
        self.table = table
        self.edition = edition
        self.all_play_all = table.structure.all_play_all
        self.rounds = table.rounds_paired
        self.turns = {number: player.turns for number, player in table.players.items()}
        self.worth = table.scoring.by_outcome()
        self.scores = table.scores()
        self.opposition: dict[tuple[bool, bool], dict[int, Faced]] = {}
        self.workings: dict[TieBreak, Workings] = {}

    @cached_property
    def earned(self) -> dict[int, list[Points]]:
        worth = self.worth
        return {number: [worth[turn.outcome] for turn in turns] for number, turns in self.turns.items()}

    @cached_property
    def met(self) -> dict[int, list[int]]:
        """The opponent of each round that was played at the board, and 0 for the others."""
        return {
            number: [turn.opponent if turn.outcome in PLAYED else 0 for turn in turns]
            for number, turns in self.turns.items()
        }

    @cached_property
    def ratings(self) -> dict[int, int]:
        return {number: player.rating or self.table.unrated_rating for number, player in self.table.players.items()}

    @cached_property
    def opponents_ratings(self) -> dict[int, list[int | None]]:
        rating_of = self.ratings.get
        return {number: list(map(rating_of, opponents)) for number, opponents in self.met.items()}
