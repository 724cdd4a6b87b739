"""Why a round has no legal pairing, in the arbiter's words."""

from collections.abc import Iterator

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.dutch.field import Field, Players
from tournaments.rules.pairing.matching.largest import Largest
from tournaments.rules.pairing.matching.sets import Graph, members, neighbours

_NAMES_SHOWN = 6


def describe_deadlock(table: Crosstable, field: Field, opponents: Graph, largest: Largest) -> str:
    """The search that failed leaves odd groups of players with too few opponents outside. Name them, and the rules."""

    def names(players: Players) -> str:
        shown = "; ".join(table.players[number].name for number in field.numbers(players)[:_NAMES_SHOWN])
        more = players.bit_count() - _NAMES_SHOWN
        return f"{shown}; and {more} more" if more > 0 else shown

    opening = f"Round {field.round_number} has no legal pairing."
    if field.bye and not field.may_have_bye:
        return f"{opening} One player must have the bye, but everyone has already had a bye or an unplayed win."

    # There are at least two groups too many, so the proof holds without the one that would be hardest to read.
    groups = [*largest.blossoms, *(1 << place for place in members(largest.outer & ~sum(largest.blossoms)))]
    spare = max(groups, key=lambda group: (group & field.bye, group.bit_count()))
    if spare & field.bye or spare.bit_count() > 1:
        groups.remove(spare)
    stuck = sum(groups)
    reach = neighbours(opponents, stuck) & ~stuck

    if stuck.bit_count() == 1:
        fact = f"{names(stuck)} has no possible opponent."
    elif len(groups) == 1:
        fact = f"These players are an odd number, and can meet only each other: {names(stuck)}."
    else:
        how = "cannot meet each other"
        if len(groups) < stuck.bit_count():
            how = f"form {len(groups)} groups of odd size that {how}"
        helpers = reach & field.everyone
        outside = f"Their only other possible opponents: {names(helpers)}." if helpers else "Nobody else is possible."
        fact = f"These players {how}: {names(stuck)}. {outside}"
    return f"{opening} {fact} The rules in the way: {'; '.join(_causes(field, stuck, reach))}."


def _causes(field: Field, stuck: Players, reach: Players) -> Iterator[str]:
    out_of_reach = field.everyone & ~reach
    if any(field.already_met(place) & out_of_reach for place in members(stuck)):
        yield "players may not meet twice"
    for groups, rule in (
        (field.same_absolute_colour(), "two who must have the same colour may not meet"),
        (field.kept_apart(), "some are to be kept apart"),
    ):
        if any(group & stuck and (group & out_of_reach).bit_count() > 1 for group in groups):
            yield rule
    if field.bye & reach:
        yield "only one player can have the bye"
    elif field.bye:
        yield "nobody may have the bye after a bye or an unplayed win"
