"""Swiss tournaments of every sort that strains a pairing engine, each known by its seed."""

import random
from contextlib import suppress

from tests.generator import THREE_ONE_ZERO, generate, with_round
from tournaments.rules.crosstable import Result, Scoring, Separation
from tournaments.rules.pairing import NoLegalPairing, pair_round
from tournaments.rules.pairing.history import entrants
from tournaments.rules.pairing.replay import before

SORTS = (
    "ordinary",
    "nearly as many rounds as players",
    "many forfeits",
    "everyone drawing",
    "big groups kept apart",
    "byes, withdrawals and late entries",
    "Baku acceleration",
    "3-1-0",
    "other scorings",
    "no draws",
)
SCORINGS = (Scoring(pairing_bye=5), Scoring(pairing_bye=0), Scoring(20, 10, 0, 20), Scoring(30, 20, 10, 30))


def sort_of(seed):
    return SORTS[seed % len(SORTS)]


def varied(seed, most_players=300):
    """Small fields are the commonest, because they are where the criteria collide."""
    chance = random.Random(f"varied {seed}")
    fewest, most = chance.choices([(5, 14), (15, 30), (31, 100), (101, 300)], [50, 38, 10, 2])[0]
    players = chance.randint(fewest, most) if most <= most_players else chance.randint(5, most_players)
    rounds = min(players - 1, chance.randint(5, 11))
    options = {}
    match sort_of(seed):
        case "nearly as many rounds as players":
            players = chance.randint(5, min(24, most_players))
            rounds = max(4, players - chance.randint(1, 3))
        case "many forfeits":
            options = {"forfeits": chance.uniform(0.15, 0.5)}
        case "everyone drawing":
            options = {"draws": chance.choice([1, 1, 0.9]), "forfeits": chance.choice([0, 0.03]), "byes": 0}
            options["rating_range"] = (2000, 2003)  # Only equals can draw every game.
        case "big groups kept apart":
            options = {"separations": groups_apart(chance, players, rounds)}
        case "byes, withdrawals and late entries":
            options = {"byes": 0.15, "withdrawals": 0.04, "late": 0.2}
        case "Baku acceleration":
            options = {"baku": True}
        case "3-1-0":
            options = {"scoring": THREE_ONE_ZERO}
        case "other scorings":
            options = {"scoring": chance.choice(SCORINGS), "forfeits": 0.08}
        case "no draws":
            options = {"draws": 0}
    return generate(seed, players, rounds, **options)


def with_colours_swapped(seed):
    """A small Swiss before its last round. By hand, three players have nearly always been given White."""
    chance = random.Random(f"swapped {seed}")
    players, rounds = chance.randint(8, 10), chance.randint(5, 7)
    table, favoured = generate(seed, players, rounds, played=0, withdrawals=0), chance.sample(range(1, players + 1), 3)
    with suppress(NoLegalPairing):
        for _ in range(rounds - 1):
            due = pair_round(table)
            boards = [pair[::-1] if pair[1] in favoured and chance.random() < 0.9 else pair for pair in due.boards]
            results = chance.choices([Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS], k=len(boards))
            table = with_round(table, due._replace(boards=tuple(boards)), results)
    return table


def groups_apart(chance, players, rounds):
    numbers = list(range(1, players + 1))
    if chance.random() < 0.6:
        chance.shuffle(numbers)
    size = max(2, round(players * chance.uniform(0.15, 0.45)))
    groups = [frozenset(numbers[start : start + size]) for start in range(0, size * chance.randint(1, 3), size)]
    return [Separation(group, 1, chance.choice([rounds, rounds - 2])) for group in groups if len(group) > 1]


def positions(table):
    """The tournament before each of its rounds, and before the one that could not be paired, if any."""
    yield from (before(table, number) for number in range(1, table.rounds_paired + 1))
    if table.rounds_paired < table.rounds and len(entrants(table)) > 1:
        yield table


def our_pairs(table):
    """As a set, with the bye as (n, 0); empty where there is no legal pairing."""
    try:
        pairing = pair_round(table)
    except NoLegalPairing:
        return set()
    return {*pairing.boards, (pairing.bye, 0)} - {(0, 0)}
