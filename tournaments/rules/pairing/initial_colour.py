"""The colour with which every Swiss system begins."""

from tournaments.rules.crosstable import Colour, Crosstable, Outcome


def initial_colour(table: Crosstable) -> Colour:
    """The colour drawn by lot (C.04.3 art. 5.1). Where a file does not say, round 1 shows it; before that, White."""
    if table.initial_colour:
        return table.initial_colour
    openers = (turn for player in table.players.values() for turn in player.turns[:1])
    paired = (turn for turn in openers if turn.opponent or turn.outcome is Outcome.PAIRING_BYE)
    for place, turn in enumerate(paired, 1):
        if turn.colour:
            return turn.colour if place % 2 else turn.colour.other
    return Colour.WHITE
