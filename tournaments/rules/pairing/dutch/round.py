"""Pairing a round, bracket by bracket from the top score down (C.04.3 art. 1.9)."""

from collections.abc import Iterator
from itertools import pairwise

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.colours import allocate, initial_colour
from tournaments.rules.pairing.dutch.bracket import pair_bracket
from tournaments.rules.pairing.dutch.criteria import Setting
from tournaments.rules.pairing.dutch.deadlock import describe_deadlock
from tournaments.rules.pairing.dutch.field import Field, Players
from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import Graph, disconnect, members
from tournaments.rules.pairing.order import board_order
from tournaments.rules.pairing.result import Bracket, NoLegalPairing, Pairing


def pair_swiss(table: Crosstable) -> Pairing:
    field = Field(table)
    if len(field.entrants) < 2:
        raise NoLegalPairing(f"Round {table.rounds_paired + 1} cannot be paired: fewer than two players are present.")
    brackets = tuple(_brackets(field, _completable_graph(field, table)))
    initial = initial_colour(table)
    entrants = {entrant.number: entrant for entrant in field.entrants}
    pairs = (allocate(entrants[one], entrants[other], initial) for bracket in brackets for one, other in bracket.pairs)
    scores = {number: entrant.score for number, entrant in entrants.items()}
    boards = board_order([(pair.white.number, pair.black.number) for pair in pairs], scores)
    return Pairing(boards, next(iter(brackets[-1].downfloaters), 0), brackets)


def _completable_graph(field: Field, table: Crosstable) -> Graph:
    """Who may meet whom. In an odd field the bye is one more opponent, who ranks below everyone."""
    opponents = field.possible_opponents()
    place_of_bye = len(field.entrants)
    bye = place_of_bye % 2 << place_of_bye
    if bye:  # C2
        opponents[place_of_bye] = field.may_have_bye
        for place in members(field.may_have_bye):
            opponents[place] |= bye
    largest = largest_matching(opponents, field.everyone | bye)
    if largest.unmatched:
        raise NoLegalPairing(describe_deadlock(table, field, largest))
    if bye:  # C5: the lowest score that leaves the others pairable.
        candidates = Candidates(opponents, field.everyone | bye, largest.mates)
        lowest = next(group for group in reversed(field.scoregroups.values()) if candidates.seek(place_of_bye, group))
        disconnect(opponents, bye, field.everyone & ~lowest)
    return opponents


def _brackets(field: Field, opponents: Graph) -> Iterator[Bracket]:
    place_of_bye = len(field.entrants)
    below = field.everyone | (place_of_bye in opponents) << place_of_bye
    in_line_for_bye = opponents.get(place_of_bye, 0)
    moved_down: Players = 0
    for score, (residents, following) in zip(
        field.scoregroups, pairwise([*field.scoregroups.values(), 0]), strict=True
    ):
        below &= ~residents
        bracket = Setting(field, moved_down, residents, following, below & ~following)
        solution = pair_bracket(opponents, bracket, holds_bye=bool(in_line_for_bye and not in_line_for_bye & below))
        yield Bracket(
            score=score,
            moved_down=field.numbers(moved_down),
            residents=field.numbers(residents),
            pairs=tuple([(field.entrants[one].number, field.entrants[other].number) for one, other in solution.pairs]),
            downfloaters=field.numbers(solution.downfloaters),
            upper_half=field.numbers(solution.upper_half),
            concessions=tuple(solution.concessions.items()),
        )
        moved_down = solution.downfloaters
