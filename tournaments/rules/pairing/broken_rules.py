"""The rules that hold whoever makes the pairs, in the arbiter's words."""

from collections.abc import Iterable

from players.shared.messages import Message
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.breach import Rule
from tournaments.rules.pairing.engine import Pairs
from tournaments.rules.pairing.replay import as_played, before

BREACHES = {
    Rule.ALREADY_MET: Message("%(one)s and %(other)s already played in round %(round)d (C.04.1 art. 2)."),
    Rule.MET_LATELY: Message("%(one)s and %(other)s met as lately as round %(round)d."),
    Rule.SECOND_BYE: Message("%(one)s has already had a bye or a win without playing (C.04.1 art. 4)."),
    Rule.COLOUR_DIFFERENCE: Message("%(one)s would have one colour three times more than the other (C.04.1 art. 6)."),
    Rule.THIRD_COLOUR_RUNNING: Message("%(one)s would have the same colour three times running (C.04.1 art. 7)."),
    Rule.SAME_COLOURS_AGAIN: Message("%(one)s already had White against %(other)s in round %(round)d."),
    Rule.KEPT_APART: Message("%(one)s and %(other)s are to be kept apart in this round."),
    Rule.KNOCKED_OUT: Message("%(one)s is out of the knockout."),
    Rule.OFF_BRACKET: Message("This departs from the bracket. Later rounds follow from the matches as you pair them."),
    Rule.OFF_SCHEDULE: Message(
        "This departs from the Berger table, which the other rounds still follow (C.05 Annex 1)."
    ),
}


def broken_rules(table: Crosstable, boards: Pairs, byes: Iterable[int]) -> list[Message]:
    """The rules that these boards and pairing-allocated byes break as the next round."""
    found = table.engine.breaches(table, boards)
    for bye in byes:
        found += table.engine.breaches(table, [], bye)
    named = table.players
    return [
        Message(BREACHES[rule].template, one=named[who[0]].name, other=named[who[-1]].name, round=met)
        for rule, who, met in found
    ]


def broken_in_round(table: Crosstable, number: int) -> list[Message]:
    """The same for a round that is paired, whichever system it was meant to follow."""
    earlier, played = before(table, number), as_played(table, number)
    return broken_rules(earlier._replace(format=table.format.paired_by_hand()), played.boards, played.byes)
