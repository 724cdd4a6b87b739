"""Board numbers for games that come without them."""

from tournaments.rules.crosstable import Colour, Crosstable
from tournaments.rules.pairing.order import board_order


def boards_by_round(table: Crosstable) -> list[dict[int, int]]:
    """For each round, the board by pairing number: as the source has it, or else as the pairing would have set it."""
    worth = table.worth
    scores = dict.fromkeys(table.players, 0)
    rounds = []
    for index in range(table.rounds_paired):
        turns = {number: player.turns[index] for number, player in table.players.items()}
        boards = {(number, turn.opponent): turn.board for number, turn in turns.items() if turn.colour is Colour.WHITE}
        if len(set(boards.values()) - {0}) < len(boards):
            virtual = {n: sum(player.virtual_points[index : index + 1]) for n, player in table.players.items()}
            order = board_order(boards, {number: score + virtual[number] for number, score in scores.items()})
            if (due := table.engine.scheduled(table, index + 1)) and set(due.boards).issuperset(boards):
                order = tuple(pair for pair in due.boards if pair in boards)
            boards = {pair: board for board, pair in enumerate(order, 1)}
        rounds.append({number: board for pair, board in boards.items() for number in pair})
        for number, player in table.players.items():
            scores[number] += worth.of(turns[number])
            scores[number] += sum(points for given_in, points in player.adjustments if given_in == index + 1)
    return rounds
