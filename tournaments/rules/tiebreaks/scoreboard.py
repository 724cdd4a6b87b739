"""What tie-breaks are calculated from. Whatever several of them need is worked out once."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from tournaments.rules.crosstable import PLAYED, Crosstable, Points
from tournaments.rules.tiebreaks.edition import Edition

T = TypeVar("T")


class Scoreboard:
    """The results of the players being ranked, over the rounds being counted. Players go by pairing number."""

    def __init__(self, table: Crosstable, edition: Edition) -> None:
        self.table = table
        self.edition = edition
        self.all_play_all = table.structure.all_play_all
        self.rounds = table.rounds_paired
        self.turns = {number: player.turns for number, player in table.players.items()}
        self.worth = table.scoring.by_outcome()
        self.tally = table.structure.tally(table)
        self.scores = table.scores() if self.tally.heading else self.tally.scores  # game points
        # The lowest key ranks first. The ranking extends each key as it applies one tie-break after another.
        self.sort_keys: dict[int, list[float]] = {number: [-score] for number, score in self.tally.scores.items()}
        self._calculated: dict[tuple[object, ...], Any] = {}

    def once(self, calculate: Callable[..., T], *arguments: object) -> T:
        """Calls `calculate(self, *arguments)`, or returns what the same call gave before."""
        call = (calculate, *arguments)
        if call not in self._calculated:
            self._calculated[call] = calculate(self, *arguments)
        answer: T = self._calculated[call]
        return answer

    def tied_groups(self) -> Iterable[list[int]]:
        """The players who are level on everything that has been applied so far."""
        groups: dict[tuple[float, ...], list[int]] = {}
        for number, key in self.sort_keys.items():
            groups.setdefault(tuple(key), []).append(number)
        return groups.values()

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
