"""Pairing a round, bracket by bracket from the top score down (C.04.3 art. 1.9)."""

from collections.abc import Iterator

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.colours import allocate, initial_colour
from tournaments.rules.pairing.dutch.bracket import pair_bracket
from tournaments.rules.pairing.dutch.criteria import Setting
from tournaments.rules.pairing.dutch.deadlock import describe_deadlock
from tournaments.rules.pairing.dutch.field import Field, Players
from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import Graph, disconnect, first
from tournaments.rules.pairing.order import board_order
from tournaments.rules.pairing.result import Bracket, NoLegalPairing, Pairing


def pair_swiss(table: Crosstable) -> Pairing:
    return DutchRound(table).pairing()


class DutchRound:
    """The next round of a tournament. Raises NoLegalPairing if it cannot be completed."""

    def __init__(self, table: Crosstable) -> None:
        self.field = field = Field(table)
        if len(field.entrants) < 2:
            raise NoLegalPairing(f"Round {field.round_number} cannot be paired: fewer than two players are present.")
        self.initial_colour = initial_colour(table)
        self.opponents = field.possible_opponents()
        largest = largest_matching(self.opponents, field.everyone | field.bye)
        if largest.unmatched:
            raise NoLegalPairing(describe_deadlock(table, field, self.opponents, largest))
        self.in_line_for_bye: Players = 0
        if field.bye:  # C5: the bye goes to the lowest score that leaves the others pairable.
            candidates = Candidates(self.opponents, field.everyone | field.bye, largest.mates)
            groups = reversed(field.scoregroups.values())
            self.in_line_for_bye = next(group for group in groups if candidates.seek(first(field.bye), group))
            disconnect(self.opponents, field.bye, field.everyone & ~self.in_line_for_bye)

    def pairing(self) -> Pairing:
        brackets = tuple(self.brackets(dict(self.opponents)))
        entrant = self.field.entrant
        pairs = (
            allocate(entrant(one), entrant(other), self.initial_colour) for b in brackets for one, other in b.pairs
        )
        scores = {player.number: player.score for player in self.field.entrants}
        boards = board_order([(pair.white.number, pair.black.number) for pair in pairs], scores)
        return Pairing(boards, next(iter(brackets[-1].downfloaters), 0), brackets)

    def brackets(self, opponents: Graph, start: int = 0, moved_down: Players = 0) -> Iterator[Bracket]:
        """The brackets from the one at index `start` on. This uses up `opponents`."""
        field = self.field
        groups = [*field.scoregroups.values(), 0]
        for index, score in list(enumerate(field.scoregroups))[start:]:
            residents, following = groups[index : index + 2]
            bracket = Setting(field, moved_down, residents, following, field.below(residents | following))
            holds_bye = bool(field.bye) and not self.in_line_for_bye & bracket.below
            solution = pair_bracket(opponents, bracket, holds_bye)
            yield Bracket(
                score=score,
                moved_down=field.numbers(moved_down),
                residents=field.numbers(residents),
                pairs=tuple([(field.entrants[a].number, field.entrants[b].number) for a, b in solution.pairs]),
                downfloaters=field.numbers(solution.downfloaters),
                upper_half=field.numbers(solution.upper_half),
                counts=solution.counts,
            )
            moved_down = solution.downfloaters
