"""Telling a round robin from its games."""

from collections import Counter

from tournaments.rules.crosstable import Colour, Crosstable, Outcome, System

ROUND_ROBINS = {1: System.ROUND_ROBIN, 2: System.DOUBLE_ROUND_ROBIN}


def cycle_length(table: Crosstable) -> int:
    return (len(table.players) - 1) | 1


def recognise_system(table: Crosstable) -> System:
    """A round robin if all have met equally often, or the rounds so far are those of the Berger table."""
    size, paired = len(table.players), table.rounds_paired
    cycles, spare = divmod(table.rounds, cycle_length(table))
    if size < 3 or not paired or not cycles:
        return System.SWISS
    if paired < table.rounds:
        system = ROUND_ROBINS.get(cycles)
        return system if system and not spare and follows_berger(table, system) else System.SWISS
    turns = [(number, turn) for number, player in table.players.items() for turn in player.turns]
    meetings = Counter((number, turn.opponent) for number, turn in turns if turn.opponent)
    most = max(meetings.values(), default=0)
    missing = most * size * (size - 1) - meetings.total()
    # A file may lack the games of someone who left, but only a Swiss gives points for a round without an opponent.
    swiss_byes = any(not turn.opponent and turn.outcome is not Outcome.ZERO_BYE for _, turn in turns)
    nearly = most == cycles and not spare and not swiss_byes and missing <= meetings.total() // 4
    return ROUND_ROBINS[min(most, 2)] if most and (nearly or not missing) else System.SWISS


def follows_berger(table: Crosstable, system: System) -> bool:
    """Whether the games so far are the table's, so that pairing by it completes the event."""
    from tournaments.rules.pairing.berger import berger_round, rounds_needed  # slow to import, and seldom needed

    players = list(table.players.values())
    places = {player.number: place for place, player in enumerate(players, 1)}
    for index in range(table.rounds_paired):
        turns = [player.turns[index] for player in players]
        games = {(at, places[turn.opponent]) for at, turn in enumerate(turns, 1) if turn.colour is Colour.WHITE}
        if not games <= set(berger_round(len(players), index + 1, system)):
            return False
    return table.rounds <= rounds_needed(len(players), system)
