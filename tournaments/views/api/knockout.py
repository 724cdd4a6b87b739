"""What a round of a knockout adds to the API."""

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.knockout.bracket import Bracket
from tournaments.views.api import shapes


def knockout_matches(table: Crosstable, number: int) -> list[shapes.KnockoutMatch]:
    bracket = Bracket(table.competitors)
    players = bracket.table.players
    return [
        {
            "board": turns[0].board,
            "entries": [players[side].id for side in meeting.sides],
            "winner": players[meeting.winner].id if meeting.winner else None,
            "ruling": turns[0].ruling or turns[1].ruling or None,
            "third_place": meeting is bracket.third_place,
        }
        for meeting in filter(bracket.seated, bracket.with_third_place(number))
        for turns in [[bracket.turn(side, number) for side in meeting.sides]]
    ]
