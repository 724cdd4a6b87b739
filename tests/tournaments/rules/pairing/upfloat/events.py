"""Invented team Swisses and double Swisses, the same for the same seed."""

import random

from tournaments.rules.crosstable import Colour, Separation
from tournaments.rules.pairing import NoLegalPairing
from tournaments.rules.pairing.acceleration import top_group_size
from tournaments.rules.pairing.upfloat.competitors import DOUBLE_SWISS, RoundToPair
from tournaments.rules.pairing.upfloat.history import PastRound, Record, competitors_from
from tournaments.rules.pairing.upfloat.round import pair


def rounds_of(seed, size, rules):
    """Each round as it is to be paired, with forfeits and absences. The last may have no legal pairing."""
    chance = random.Random(seed)
    numbers, rounds, initial = range(1, size + 1), min(size, chance.randint(5, 9)), chance.choice(list(Colour))
    by_match_points = rules is not DOUBLE_SWISS and chance.random() < 0.6
    boards = 2 if rules is DOUBLE_SWISS else chance.randint(2, 4)
    uses_secondary = rules is not DOUBLE_SWISS and chance.random() < 0.7
    virtual = (20, 20, 10) if chance.random() < 0.25 else ()
    apart = [Separation(frozenset(chance.sample(numbers, size // 3 + 1)), 1, rounds - 2)] * (chance.random() < 0.4)
    past = {number: [] for number in numbers}

    def scores(game_points):
        match_points = 20 if game_points > 5 * boards else 10 if game_points == 5 * boards else 0
        primary, secondary = (match_points, game_points) if by_match_points else (game_points, match_points)
        return primary, secondary * uses_secondary

    for round_number in range(1, rounds + 1):
        records = [
            Record(n, f"Team {n}", past[n], virtual * (n <= top_group_size(size)), present=chance.random() > 0.04)
            for n in numbers
        ]
        round_ = RoundToPair(rules, competitors_from(records), round_number, rounds, initial, apart)
        yield round_
        try:
            pairing = pair(round_)
        except NoLegalPairing:
            return
        outcomes = {pairing.bye: PastRound(*scores(15 if rules is DOUBLE_SWISS else 5 * boards), bars_bye=True)}
        for white, black in pairing.boards:
            if chance.random() < 0.06:
                outcomes[chance.choice([white, black])] = PastRound(*scores(10 * boards), bars_bye=True)
            else:
                points = sum(chance.choices([0, 5, 10], k=boards))
                outcomes[white] = PastRound(*scores(points), black, Colour.WHITE)
                outcomes[black] = PastRound(*scores(10 * boards - points), white, Colour.BLACK)
        for number in numbers:
            past[number] = [*past[number], outcomes.get(number, PastRound())]
