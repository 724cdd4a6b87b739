"""Telling a round robin from its games."""

from collections import Counter

from tournaments.rules.crosstable import Crosstable, System

ROUND_ROBINS = {1: System.ROUND_ROBIN, 2: System.DOUBLE_ROUND_ROBIN}


def cycle_length(table: Crosstable) -> int:
    return len(table.players) - 1 | 1


def recognise_system(table: Crosstable) -> System:
    """A round robin if all have met equally often in as few rounds as that takes, or are on course by Berger."""
    size, length = len(table.players), cycle_length(table)
    if size < 3 or not table.rounds_paired:
        return System.SWISS
    cycles, spare = divmod(table.rounds, length)
    if spare or not cycles:
        return System.SWISS
    meetings = Counter((p.number, turn.opponent) for p in table.players.values() for turn in p.turns if turn.opponent)
    complete = len(meetings) == size * (size - 1) and set(meetings.values()) == {cycles}
    return ROUND_ROBINS[min(cycles, 2)] if complete else System.SWISS
