"""Telling a round robin from its games."""

from collections import Counter

from tournaments.rules.crosstable import Crosstable, Outcome
from tournaments.rules.format import DOUBLE_ROUND_ROBIN, ROUND_ROBIN, SWISS, Format
from tournaments.rules.structures.round_robin import cycle_length

ROUND_ROBINS = {1: ROUND_ROBIN, 2: DOUBLE_ROUND_ROBIN}


def recognise_format(table: Crosstable) -> Format:
    """A round robin if all have met equally often, or the rounds so far are those of the Berger table."""
    size, paired = len(table.players), table.rounds_paired
    cycles, spare = divmod(table.rounds, max(cycle_length(size), 1))
    if size < 3 or not paired or not cycles:
        return SWISS
    if paired < table.rounds:
        guess = ROUND_ROBINS.get(cycles)
        if not guess or spare:
            return SWISS
        if follows_berger(table._replace(format=guess)):
            return guess
        # Once all have met, no Swiss could go on.
        cycle = cycle_length(size)
        all_met = paired >= cycle and recognise_format(table.after(cycle)._replace(rounds=cycle)).structure.all_play_all
        return guess.paired_by_hand() if all_met else SWISS
    turns = [(number, turn) for number, player in table.players.items() for turn in player.turns]
    meetings = Counter((number, turn.opponent) for number, turn in turns if turn.opponent)
    most = max(meetings.values(), default=0)
    missing = most * size * (size - 1) - meetings.total()
    # A file may lack the games of someone who left, but only a Swiss gives points for a round without an opponent.
    swiss_byes = any(not turn.opponent and turn.outcome is not Outcome.ZERO_BYE for _, turn in turns)
    nearly = most == cycles and not spare and not swiss_byes and missing <= meetings.total() // 4
    return ROUND_ROBINS[min(most, 2)] if most and (nearly or not missing) else SWISS


def follows_berger(table: Crosstable) -> bool:
    """Whether the games so far are the table's, so that pairing by it completes the event."""
    for number in range(1, table.rounds_paired + 1):
        due = table.engine.scheduled(table, number)
        games = {(game.white.number, game.black.number) for game in table.games(number)}
        if not due or not games.issubset(due.boards):
            return False
    return table.engine.scheduled(table, table.rounds) is not None
