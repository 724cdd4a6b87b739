"""Random knockouts, made without a database."""

from random import Random

from tournaments.rules.crosstable import ABSENT, Colour, Crosstable, Outcome, Player, Result, Turn
from tournaments.rules.format import KNOCKOUT
from tournaments.rules.knockout.bracket import rounds_needed
from tournaments.rules.pairing import pair_round
from tournaments.rules.recorded_result import RecordedResult


def generate_cup(seed, size, played=None, **options):
    """A knockout as a Crosstable, with random results."""
    dice = Random(seed)
    players = {n: Player(n, f"Player {n:04}", 2600 - n) for n in range(1, size + 1)}
    table = Crosstable(players, rounds_needed(size), KNOCKOUT.with_options(**options), initial_colour=Colour.WHITE)
    for _round in range(table.rounds if played is None else played):
        pairing = pair_round(table)
        turns = dict.fromkeys(pairing.byes, Turn(Outcome.PAIRING_BYE))
        for board, pair in enumerate(pairing.boards, 1):
            turns.update(zip(pair, _play_match(table.match_rules, pair, board, dice), strict=True))
        players = {n: each._replace(turns=(*each.turns, turns.get(n, ABSENT))) for n, each in table.players.items()}
        table = table._replace(players=players)
    return table


def _play_match(rules, pair, board, dice):
    one, other = [], []
    due = [(each, 0) for each in rules.colours()]
    while due:
        colour, stage = due.pop(0)
        result = RecordedResult(dice.choice([Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS]), rated=not stage)
        one.append(result.turn(colour, pair[1], board)._replace(stage=stage))
        other.append(result.turn(colour.other, pair[0], board)._replace(stage=stage))
        if not (stage and due):
            due = list(rules.state(one, other).due)
    return rules.turns(one, other)
