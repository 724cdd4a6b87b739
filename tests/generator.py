"""Invented tournaments, the same for the same seed, paired by our own engine."""

import random

from tournaments.rules.crosstable import Colour, Crosstable, Details, Outcome, Player, Result, Scoring, Turn
from tournaments.rules.format import SWISS
from tournaments.rules.pairing import NoLegalPairing, pair_round
from tournaments.rules.pairing.acceleration import accelerate

STANDARD = Scoring()
THREE_ONE_ZERO = Scoring(win=30, draw=10, pairing_bye=30)


def generate(
    seed,
    players,
    rounds,
    *,
    played=None,
    format=SWISS,
    scoring=STANDARD,
    draws=0.25,
    forfeits=0.03,
    byes=0.02,
    withdrawals=0.01,
    late=0.0,
    unrated=0.0,
    baku=False,
    separations=(),
):
    """A tournament of `rounds` rounds with the first `played` (all, by default) finished.

    The rates are chances per game or per player and round. It stops early at a round that has no legal pairing.
    """
    chance = random.Random(seed)
    ratings = sorted(
        (0 if chance.random() < unrated else chance.randint(1400, 2700) for _ in range(players)), reverse=True
    )
    field = {}
    for number, rating in enumerate(ratings, 1):
        absences = _absences(chance, rounds, byes, withdrawals, late) if format.structure.takes_requests else ()
        field[number] = Player(number, f"Player{number:04}, Test", rating, byes_ahead=absences)
    table = Crosstable(
        field,
        rounds,
        format,
        scoring,
        chance.choice(list(Colour)),
        tuple(separations),
        details=Details(name=f"Generated {seed}"),
    )
    if baku:
        table = accelerate(table)
    for _ in range(rounds if played is None else played):
        try:
            pairing = pair_round(table)
        except NoLegalPairing:
            break
        games = [pair for pair in pairing.boards for _ in range(table.match_rules.games)]
        results = [_result(chance, field[white], field[black], draws, forfeits) for white, black in games]
        table = with_round(table, pairing, results)
    return table


def with_round(table, pairing, results):
    """The tournament after one more round, with a result for each game, seen from the first of the pair."""
    round_number = table.rounds_paired + 1
    turns = {pairing.bye: Turn(table.structure.odd_one_out)}
    rules, results = table.match_rules, iter(results)
    for board, (first, second) in enumerate(pairing.boards, 1):
        games = [(colour, next(results).outcomes) for colour in rules.colours()]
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


def _absences(chance, rounds, byes, withdrawals, late):
    arrives = chance.randint(2, 4) if chance.random() < late else 1
    leaves = next((number for number in range(2, rounds + 1) if chance.random() < withdrawals), rounds + 1)
    absences = []
    for number in range(1, rounds + 1):
        if not arrives <= number < leaves:
            absences.append((number, Outcome.ZERO_BYE))
        elif chance.random() < byes:
            absences.append(
                (number, chance.choices([Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FULL_BYE], [6, 3, 1])[0])
            )
    return tuple(absences)


def _result(chance, white, black, draws, forfeits):
    if chance.random() < forfeits:
        kinds = [Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT]
        return chance.choices(kinds, [4, 4, 1])[0]
    if chance.random() < draws:
        return Result.DRAW
    expected = 1 / (1 + 10 ** (((black.rating or 1400) - (white.rating or 1400)) / 400))
    return Result.WHITE_WINS if chance.random() < expected else Result.BLACK_WINS
