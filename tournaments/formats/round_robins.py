"""Telling a round robin, and matches of two games, from the games."""

from collections import Counter

from players.shared.refusals import BadFile
from tournaments.rules.crosstable import Crosstable, Outcome
from tournaments.rules.format import DOUBLE_ROUND_ROBIN, DOUBLE_SWISS, ROUND_ROBIN, SWISS, Format
from tournaments.rules.game_by_game import match_by_match
from tournaments.rules.structures.round_robin import cycle_length


def recognise_format(table: Crosstable) -> Format:
    """For a table with one game to a round. If the format has longer matches, `match_by_match` is still to be done."""
    if not has_return_games(table):
        return _by_meetings(table)
    found = _by_meetings(match_by_match(table, 2)._replace(format=SWISS))
    if not found.structure.all_play_all:
        return DOUBLE_SWISS
    matches = round_robin(table, found.structure.meetings, games=2)
    return matches if found.engine.automatic else matches.paired_by_hand()


def has_return_games(table: Crosstable) -> bool:
    """Whether every second round repeats the pairs before it with colours reversed, though games may be lacking."""
    # A look at the first rounds rules out nearly every other file.
    pairs = (zip(player.turns[:4:2], player.turns[1:4:2], strict=False) for player in table.players.values())
    matches = sum([0 < one.opponent == two.opponent for own in pairs for one, two in own]) // 2
    if len(table.players) < 3 or matches < 2:
        return False
    try:
        match_by_match(table, 2)
    except BadFile:
        return False
    return True


def round_robin(table: Crosstable, cycles: int, games: int = 1) -> Format:
    """Two cycles are taken in the order that FIDE recommends, unless the games are in the other."""
    if cycles != 2 or games != 1:
        return ROUND_ROBIN.with_options(cycles=cycles, games=games)
    orders = DOUBLE_ROUND_ROBIN, DOUBLE_ROUND_ROBIN.with_options(swap_rounds=False)
    return next((order for order in orders if follows_berger(table._replace(format=order))), DOUBLE_ROUND_ROBIN)


def _by_meetings(table: Crosstable) -> Format:
    """A round robin if all have met equally often, or the rounds so far are those of the Berger table."""
    size, paired = len(table.players), table.rounds_paired
    cycles, spare = divmod(table.rounds, max(cycle_length(size), 1))
    if size < 2 or not paired or not cycles or (size == 2 and paired == 1):
        return SWISS
    if paired < table.rounds:
        if spare:
            return SWISS
        guess = round_robin(table, cycles)
        if follows_berger(table._replace(format=guess)):
            return guess
        # Once all have met, no Swiss could go on.
        cycle = cycle_length(size)
        all_met = paired >= cycle and _by_meetings(table.after(cycle)._replace(rounds=cycle)).structure.all_play_all
        return guess.paired_by_hand() if all_met or size == 2 else SWISS
    turns = [(number, turn) for number, player in table.players.items() for turn in player.turns]
    meetings = Counter((number, turn.opponent) for number, turn in turns if turn.opponent)
    most = max(meetings.values(), default=0)
    missing = most * size * (size - 1) - meetings.total()
    # A file may lack the games of someone who left, but only a Swiss gives points for a round without an opponent.
    swiss_byes = any(not turn.opponent and turn.outcome is not Outcome.ZERO_BYE for _, turn in turns)
    nearly = most == cycles and not spare and not swiss_byes and missing <= meetings.total() // 4
    return round_robin(table, most) if most and (nearly or not missing) else SWISS


def follows_berger(table: Crosstable) -> bool:
    """Whether the games so far are the table's, so that pairing by it completes the event."""
    for number in range(1, table.rounds_paired + 1):
        due = table.engine.scheduled(table, number)
        games = {(match.first.number, match.second.number) for match in table.matches(number)}
        if not due or not games.issubset(due.boards):
            return False
    return table.engine.scheduled(table, table.rounds) is not None
