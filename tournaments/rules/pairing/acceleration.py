"""Baku acceleration (C.04.7)."""

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.rules.crosstable import Crosstable, Points, Scoring


def allows_baku(scoring: Scoring) -> bool:
    """A win must be worth two draws, and a loss nothing (art. 1.1)."""
    return scoring.win == 2 * scoring.draw and scoring.loss == 0


def top_group_size(players: int) -> int:
    """How many of those entered before round 1 form group A (art. 1.2)."""
    return min(players, 2 * -(-players // 4))


def virtual_points(rounds: int, scoring: Scoring) -> tuple[Points, ...]:
    """What group A has added to its scores in each accelerated round (art. 1.4)."""
    if not allows_baku(scoring):
        raise Refused(
            Message("Baku acceleration needs a scoring in which a win is worth two draws and a loss nothing.")
        )
    accelerated = -(-rounds // 2)
    in_full = -(-accelerated // 2)
    return (scoring.win,) * in_full + (scoring.draw,) * (accelerated - in_full)


def accelerate(table: Crosstable, last_of_top_group: int | None = None) -> Crosstable:
    """The tournament with Baku's virtual points.

    Once there are late entries, name the last player of group A: it stays the same person (art. 1.3).
    """
    points = virtual_points(table.rounds, table.scoring)
    if last_of_top_group is None:
        last_of_top_group = max(list(table.players)[: top_group_size(len(table.players))], default=0)
    players = {
        number: player._replace(virtual_points=points if number <= last_of_top_group else ())
        for number, player in table.players.items()
    }
    return table._replace(players=players)
