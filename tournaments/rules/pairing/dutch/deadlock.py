"""Why a round has no legal pairing, in the arbiter's words."""

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.dutch.field import Field, Players
from tournaments.rules.pairing.matching.largest import Largest
from tournaments.rules.pairing.matching.sets import members

_NAMES_SHOWN = 6


def describe_deadlock(table: Crosstable, field: Field, largest: Largest) -> str:
    """The search that failed leaves a set of players who have too few possible opponents. Name them, and the rules."""

    def names(players: Players) -> str:
        shown = [table.players[number].name for number in field.numbers(players)[:_NAMES_SHOWN]]
        more = players.bit_count() - len(shown)
        return (
            f"{'; '.join(shown)} and {more} more"
            if more
            else " and ".join(filter(None, ["; ".join(shown[:-1]), shown[-1]]))
        )

    opening = f"Round {field.round_number} has no legal pairing."
    if field.bye and not field.may_have_bye:
        return f"{opening} One player must have the bye, but everyone has already had a bye or an unplayed win."

    stuck, helpers = largest.outer & field.everyone, largest.inner & field.everyone
    if largest.blossoms:
        groups = len(largest.blossoms) + (largest.outer & ~sum(largest.blossoms)).bit_count()
        fact = f"{names(stuck)} fall into {groups} groups of odd size that cannot be paired with each other"
    else:
        fact = f"{names(stuck)} cannot meet each other" if stuck.bit_count() > 1 else f"{names(stuck)} cannot be paired"
    others = f"their only other possible opponents are {names(helpers)}" if helpers else "no other opponent is possible"

    causes = []
    others_barred = field.everyone & ~helpers
    if any(field.already_met(place) & others_barred for place in members(stuck)):
        causes.append("players may not meet twice")
    if any(group & stuck and (group & others_barred).bit_count() > 1 for group in field.same_absolute_colour()):
        causes.append("two who must have the same colour may not meet")
    if any(group & stuck and (group & others_barred).bit_count() > 1 for group in field.kept_apart()):
        causes.append("some are to be kept apart")
    if field.bye and stuck & ~field.may_have_bye:
        causes.append("nobody may have the bye after a bye or an unplayed win")
    return f"{opening} {fact}, and {others}. The rules in the way: {'; '.join(causes)}."
