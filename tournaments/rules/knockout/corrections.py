"""What follows in the rounds that are already paired when a match gets another winner, or loses the one it had."""

from collections.abc import Iterator
from typing import NamedTuple

from tournaments.rules.knockout.bracket import Bracket, Meeting, foresee, foresee_third_place


class Replacement(NamedTuple):
    old: Meeting
    new: Meeting


def replacements(bracket: Bracket, old: Meeting, new: Meeting) -> Iterator[Replacement]:
    """The later meetings that change when `old` turns out as `new`. `bracket` is as it stood before that."""
    for meetings in bracket.rounds[old.round : bracket.table.rounds_paired]:
        following = next(each for each in meetings if old in each.feeders)
        feeders = [new if each is old else each for each in following.feeders]
        due = foresee(following.round, *feeders)
        if following is bracket.final and (old.loser, old.undecided) != (new.loser, new.undecided):
            third = foresee_third_place(due) if bracket.table.format.all_options.get("third_place") else None
            nobody = Meeting(following.round)
            yield Replacement(bracket.third_place or nobody, third or nobody)
        replaced_by_hand = old.winner and old.winner not in following.sides
        if (old.winner, old.undecided) == (new.winner, new.undecided) or replaced_by_hand:
            return
        # The other side may be someone whom the arbiter put there by hand.
        others = Meeting(0, winner=following.sides[following.feeders[0] is old])
        if others.winner:
            due = foresee(following.round, *[new if each is old else others for each in following.feeders])
            due.feeders = tuple(feeders)
        yield Replacement(following, due)
        old, new = following, due
