"""Pairing a past round again, to compare it with what was played."""

from tournaments.rules.crosstable import Colour, Crosstable, Outcome
from tournaments.rules.pairing import pair_round
from tournaments.rules.pairing.initial_colour import initial_colour
from tournaments.rules.pairing.result import Pairing


def before(table: Crosstable, round_number: int) -> Crosstable:
    """The tournament as it stood when that round was to be paired. Whoever took no part in it is known to be absent."""
    earlier = table.after(round_number - 1)
    if then := table.paired_on.get(round_number):
        from tournaments.rules.pairing.paired_on import as_it_was  # slow to import, and few files need it

        earlier = as_it_was(earlier, then)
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


def paired_again(table: Crosstable, round_number: int) -> Pairing:
    """The round as the rules give it, on the results, numbers and settings of its day."""
    earlier, then = before(table, round_number), table.paired_on.get(round_number)
    if not (then and then.numbers):
        return pair_round(earlier)
    from tournaments.rules.pairing.paired_on import renumbered  # slow to import, and few files need it

    due, now = pair_round(renumbered(earlier, then.numbers)), {old: new for new, old in then.numbers.items()}
    boards = tuple((now.get(white, white), now.get(black, black)) for white, black in due.boards)
    return Pairing.with_byes(boards, [now.get(bye, bye) for bye in due.byes])


def differences(table: Crosstable, round_number: int) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The pairs that only the table has, and those that only the rules give. A bye is a pair with 0."""

    def only_in(one: Pairing, other: Pairing) -> list[tuple[int, int]]:
        shared = {*other.boards, *((bye, 0) for bye in other.byes)}
        return [pair for pair in (*one.boards, *((bye, 0) for bye in one.byes)) if pair not in shared]

    played = as_played(table, round_number)
    # A round in which at most one player took part leaves nothing to choose.
    due = paired_again(table, round_number) if played.boards else played
    if table.structure.fixed_schedule:  # Files show the free round as a bye of any kind.
        played = played._replace(bye=due.bye)
    return only_in(played, due), only_in(due, played)


def same_games(one: Pairing, other: Pairing) -> bool:
    """Opponents, colours and the bye must agree. The order of the boards is only recommended (C.04.2 art. 3.6)."""
    return set(one.boards) == set(other.boards) and one.byes == other.byes
