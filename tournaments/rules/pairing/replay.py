"""Pairing a past round again, to compare it with what was played."""

from tournaments.rules.crosstable import Colour, Crosstable, Outcome
from tournaments.rules.pairing.initial_colour import initial_colour
from tournaments.rules.pairing.result import Pairing


def before(table: Crosstable, round_number: int) -> Crosstable:
    """The tournament as it stood when that round was to be paired. Whoever took no part in it is known to be absent."""
    earlier = table.after(round_number - 1)
    players = dict(earlier.players)
    for number, player in earlier.players.items():
        turn = table.players[number].turns[round_number - 1]
        if not turn.opponent and turn.outcome is not Outcome.PAIRING_BYE:
            players[number] = player._replace(byes_ahead=((round_number, turn.outcome),))
    return earlier._replace(players=players, initial_colour=initial_colour(table))


def as_played(table: Crosstable, round_number: int) -> Pairing:
    turns = {number: player.turns[round_number - 1] for number, player in table.players.items()}
    boards = [
        (number, turn.opponent) for number, turn in turns.items() if turn.opponent and turn.colour is Colour.WHITE
    ]
    byes = [number for number, turn in turns.items() if turn.outcome is Outcome.PAIRING_BYE]
    return Pairing.with_byes(tuple(sorted(boards, key=lambda pair: turns[pair[0]].board)), byes)


def same_games(one: Pairing, other: Pairing) -> bool:
    """Opponents, colours and the bye must agree. The order of the boards is only recommended (C.04.2 art. 3.6)."""
    return set(one.boards) == set(other.boards) and one.byes == other.byes
