"""Baku acceleration (C.04.7)."""

from collections.abc import Sequence

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.rules.crosstable import Crosstable, Outcome, Player, Points, Scoring


def allows_baku(scoring: Scoring) -> bool:
    """A win must be worth two draws, and a loss nothing (art. 1.1)."""
    return scoring.win == 2 * scoring.draw and scoring.loss == 0


def top_group_size(players: int) -> int:
    """How many of those paired in round 1 form group A (art. 1.2)."""
    return min(players, 2 * -(-players // 4))


def last_of_top_group(present: Sequence[int]) -> int:
    """Its pairing number, from those of all who are paired in round 1.

    Whoever misses that round is a late entry (C.04.2 art. 2.4), and joins group A if ranked above its last player.
    """
    return max(present[: top_group_size(len(present))], default=0)


def virtual_points(rounds: int, scoring: Scoring) -> tuple[Points, ...]:
    """What group A has added to its scores in each accelerated round (art. 1.4)."""
    if not allows_baku(scoring):
        raise Refused(
            Message("Baku acceleration needs a scoring in which a win is worth two draws and a loss nothing.")
        )
    accelerated = -(-rounds // 2)
    in_full = -(-accelerated // 2)
    return (scoring.win,) * in_full + (scoring.draw,) * (accelerated - in_full)


def accelerate(table: Crosstable) -> Crosstable:
    """The tournament with Baku's virtual points."""
    points = virtual_points(table.rounds, table.scoring)
    last = last_of_top_group([number for number, player in table.players.items() if _starts(player)])
    players = {
        number: player._replace(virtual_points=points if number <= last else ())
        for number, player in table.players.items()
    }
    return table._replace(players=players)


def _starts(player: Player) -> bool:
    if not player.turns:
        return 1 not in dict(player.byes_ahead)
    return bool(player.turns[0].opponent) or player.turns[0].outcome is Outcome.PAIRING_BYE
