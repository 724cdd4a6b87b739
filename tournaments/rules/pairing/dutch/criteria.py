"""The quality criteria C6 to C21 (C.04.3 art. 2.4).

A candidate is seen as a complete pairing, in which a downfloater is whoever has a partner below the bracket. Each
criterion then asks for the fewest pairs of some kind, and yields the counts to keep down, the weightiest first.
"Lowest scores, compared highest first" is the fewest on the highest score, then the fewest on the next, and so on.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations_with_replacement
from typing import NamedTuple

from tournaments.rules.crosstable import Colour
from tournaments.rules.pairing.colours import allocate
from tournaments.rules.pairing.dutch.participants import Participants, Players
from tournaments.rules.pairing.history import Entrant, Float, PreferenceStrength
from tournaments.rules.pairing.matching.cheapest import Cost
from tournaments.rules.pairing.matching.sets import first

Counts = Iterator[list[Cost]]


class BracketToPair(NamedTuple):
    """A bracket and what lies below it."""

    participants: Participants
    moved_down: Players
    residents: Players
    next_residents: Players
    further_down: Players  # the bye included
    holds_bye: bool  # one of the bracket's players is going to have the bye
    decides_bye: bool = False  # the bracket has exactly one downfloater, who takes the bye

    @property
    def players(self) -> Players:
        return self.moved_down | self.residents

    @property
    def below(self) -> Players:
        return self.next_residents | self.further_down

    @property
    def moved_down_by_score(self) -> list[Players]:
        """Highest score first."""
        return list(self.participants.grouped(self.moved_down, lambda entrant: entrant.score).values())


def downfloaters(bracket: BracketToPair) -> Counts:
    """C6: the fewest downfloaters, and so the most pairs."""
    yield [Cost(bracket.players, bracket.below)]


def downfloaters_scores(bracket: BracketToPair) -> Counts:
    """C7: downfloaters with the lowest scores. The residents' share follows from C6."""
    for group in bracket.moved_down_by_score:
        yield [Cost(group, bracket.below)]


def next_bracket(bracket: BracketToPair) -> Counts:
    """C8: downfloaters with whom the next bracket does best on C6 and C7."""
    if bracket.next_residents:
        yield [Cost(bracket.players | bracket.next_residents, bracket.further_down)]
        for group in (*bracket.moved_down_by_score, bracket.residents):
            yield [Cost(group, bracket.further_down)]


def unplayed_games_of_bye(bracket: BracketToPair) -> Counts:
    """C9: the bye goes to a player with the fewest unplayed games."""
    if bracket.decides_bye:
        groups = bracket.participants.grouped(bracket.players, lambda entrant: entrant.unplayed)
        yield [Cost(group, bracket.below, unplayed) for unplayed, group in groups.items() if unplayed]


def wide_colour_differences(bracket: BracketToPair) -> Counts:
    """C10: the fewest topscorers and their opponents whose colour difference goes beyond 2."""
    yield _topscorers_pairs(bracket, _ends_with_wide_difference)


def third_colours_running(bracket: BracketToPair) -> Counts:
    """C11: the fewest topscorers and their opponents who get one colour a third time running."""
    yield _topscorers_pairs(bracket, repeats_colour_again)


def denied_preferences(bracket: BracketToPair, at_least: PreferenceStrength) -> Counts:
    """C12, C13: the fewest players denied their colour. Each pair of two who want the same colour denies one."""
    rivals = [bracket.players & bracket.participants.wanting(colour, at_least) for colour in Colour]
    yield [Cost(group, group) for group in rivals]


def repeated_downfloats(bracket: BracketToPair, rounds_ago: int) -> Counts:
    """C14, C16: the fewest residents who float down again."""
    yield [Cost(bracket.residents & bracket.participants.floated(Float.DOWN, rounds_ago), bracket.below)]


def repeated_upfloats(bracket: BracketToPair, rounds_ago: int) -> Counts:
    """C15, C17: the fewest opponents of moved-down players who float up again."""
    yield [Cost(bracket.moved_down, bracket.residents & bracket.participants.floated(Float.UP, rounds_ago))]


def gaps_of_repeated_downfloats(bracket: BracketToPair, rounds_ago: int) -> Counts:
    """C18, C20: the smallest score differences for moved-down players who float down again.

    A player who is paired in this bracket already has the smallest difference still possible. So only those who are
    left in the limbo count.
    """
    for group in bracket.moved_down_by_score:
        yield [Cost(group & bracket.participants.floated(Float.DOWN, rounds_ago), bracket.below)]


def gaps_of_repeated_upfloats(bracket: BracketToPair, rounds_ago: int) -> Counts:
    """C19, C21: the smallest score differences for opponents of moved-down players who float up again."""
    for group in bracket.moved_down_by_score:
        yield [Cost(group, bracket.residents & bracket.participants.floated(Float.UP, rounds_ago))]


CRITERIA: dict[str, Callable[[BracketToPair], Counts]] = {
    "C6": downfloaters,
    "C7": downfloaters_scores,
    "C8": next_bracket,
    "C9": unplayed_games_of_bye,
    "C10": wide_colour_differences,
    "C11": third_colours_running,
    "C12": partial(denied_preferences, at_least=PreferenceStrength.MILD),
    "C13": partial(denied_preferences, at_least=PreferenceStrength.STRONG),
    "C14": partial(repeated_downfloats, rounds_ago=1),
    "C15": partial(repeated_upfloats, rounds_ago=1),
    "C16": partial(repeated_downfloats, rounds_ago=2),
    "C17": partial(repeated_upfloats, rounds_ago=2),
    "C18": partial(gaps_of_repeated_downfloats, rounds_ago=1),
    "C19": partial(gaps_of_repeated_upfloats, rounds_ago=1),
    "C20": partial(gaps_of_repeated_downfloats, rounds_ago=2),
    "C21": partial(gaps_of_repeated_upfloats, rounds_ago=2),
}


def exceeds_colour_difference(entrant: Entrant, colour: Colour) -> bool:
    return entrant.preference.difference * (1 if colour is Colour.WHITE else -1) >= 2


def repeats_colour_again(entrant: Entrant, colour: Colour) -> bool:
    return entrant.colours[-2:] == (colour, colour)


def _ends_with_wide_difference(entrant: Entrant, colour: Colour) -> bool:
    return abs(entrant.preference.difference + (1 if colour is Colour.WHITE else -1)) > 2


def _topscorers_pairs(bracket: BracketToPair, suffers: Callable[[Entrant, Colour], bool]) -> list[Cost]:
    """The pairs in which somebody suffers from the colour they would get.

    Two absolute preferences for one colour can cause that, and C3 allows them only where one is a topscorer.
    Who suffers depends on the colour difference and the last two colours alone. So the players are grouped by these,
    and the colours are worked out for one player of each group.
    """
    participants, costs = bracket.participants, []
    for colour in Colour if bracket.players & participants.topscorers else ():
        rivals = bracket.players & participants.wanting(colour, PreferenceStrength.ABSOLUTE)
        alike = participants.grouped(rivals, lambda entrant: (entrant.preference, entrant.colours[-2:]))
        for some, others in combinations_with_replacement(alike.values(), 2):
            pair = allocate(participants.entrants[first(some)], participants.entrants[first(others)], Colour.WHITE)
            if amount := suffers(pair.white, Colour.WHITE) + suffers(pair.black, Colour.BLACK):
                costs.append(Cost(some, others, amount))
        # After colours were changed by hand, a player may suffer even with the colour that is due.
        if past_help := sum(
            [group for group in alike.values() if suffers(participants.entrants[first(group)], colour)]
        ):
            opponents, top = bracket.players & ~rivals, participants.topscorers
            costs += [Cost(past_help & top, opponents), Cost(past_help & ~top, opponents & top)]
    return costs
