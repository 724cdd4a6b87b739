"""The field and the rounds of a generated tournament for individuals."""

from collections.abc import Iterable

from tournaments.rules.crosstable import Crosstable, Outcome, Player, Result, Turn
from tournaments.rules.generator.luck import Luck
from tournaments.rules.pairing import Pairing
from tournaments.rules.pairing.acceleration import accelerate


def invented_player(number: int, rating: int) -> Player:
    return Player(number, f"Player{number:04}, Test", rating)


def enter(table: Crosstable, luck: Luck) -> Crosstable:
    players = {
        number: invented_player(number, rating)._replace(byes_ahead=luck.absences())
        for number, rating in enumerate(luck.ratings(), 1)
    }
    table = table._replace(players=players, separations=tuple(luck.settings.separations))
    return accelerate(table) if luck.settings.baku else table


def play(table: Crosstable, pairing: Pairing, luck: Luck) -> Crosstable:
    players, games = table.players, range(table.match_rules.games)
    results = [luck.result(players[one].rating, players[other].rating) for one, other in pairing.boards for _ in games]
    return with_round(table, pairing, results)


def with_round(table: Crosstable, pairing: Pairing, results: Iterable[Result]) -> Crosstable:
    """The tournament after one more round, with a result for each game, seen from the first of the pair."""
    round_number = table.rounds_paired + 1
    turns = {pairing.bye: Turn(table.structure.odd_one_out)}
    rules, remaining = table.match_rules, iter(results)
    for board, (first, second) in enumerate(pairing.boards, 1):
        games = [(colour, next(remaining).outcomes) for colour in rules.colours()]
        turns[first], turns[second] = rules.turns(
            [Turn(outcomes[0], second, colour, board=board) for colour, outcomes in games],
            [Turn(outcomes[1], first, colour.other, board=board) for colour, outcomes in games],
        )
    players = {}
    for number, player in table.players.items():
        turn = turns.get(number) or Turn(dict(player.byes_ahead).get(round_number, Outcome.ZERO_BYE))
        ahead = tuple(bye for bye in player.byes_ahead if bye[0] > round_number)
        players[number] = player._replace(turns=(*player.turns, turn), byes_ahead=ahead)
    return table._replace(players=players)
