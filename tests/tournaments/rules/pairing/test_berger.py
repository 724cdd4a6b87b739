from collections import Counter
from itertools import permutations

import pytest

from tests.factories import field
from tests.generator import generate
from tests.notation import crosstable
from tournaments.rules.crosstable import Outcome
from tournaments.rules.format import DOUBLE_ROUND_ROBIN, ROUND_ROBIN
from tournaments.rules.pairing import NoLegalPairing, pair_round
from tournaments.rules.pairing.berger import berger_round
from tournaments.rules.pairing.breach import Rule

DOUBLE = DOUBLE_ROUND_ROBIN
HANDBOOK = {
    4: "14 23, 43 12, 24 31",
    6: "16 25 34, 64 53 12, 26 31 45, 65 14 23, 36 42 51",
    8: "18 27 36 45, 85 64 73 12, 28 31 47 56, 86 75 14 23, 38 42 51 67, 87 16 25 34, 48 53 62 71",
}


def schedule(players, system=ROUND_ROBIN):
    rounds = [
        berger_round(players, n, system.structure.meetings == 2)
        for n in range(1, system.structure.rounds_for(players) + 1)
    ]
    return ", ".join(" ".join(f"{white}{black}" for white, black in pairs) for pairs in rounds)


@pytest.mark.parametrize("players", HANDBOOK)
def test_the_tables_are_the_handbooks(players):
    assert schedule(players) == schedule(players - 1) == HANDBOOK[players]


def test_a_double_round_robin_swaps_the_first_cycles_last_two_rounds():
    assert schedule(4, DOUBLE) == "14 23, 24 31, 43 12, 41 32, 34 21, 42 13"


@pytest.mark.parametrize("players", range(2, 17))
def test_in_a_double_round_robin_all_meet_with_both_colours_and_never_have_one_thrice(players):
    table = generate(1, players, DOUBLE.structure.rounds_for(players), format=DOUBLE)
    games = Counter((g.white.number, g.black.number) for n in range(table.rounds) for g in table.games(n + 1))
    assert games == Counter(permutations(table.players, 2))
    for player in table.players.values():
        colours = "".join(turn.colour or "-" for turn in player.turns)
        assert "www" not in colours
        assert "bbb" not in colours
    with pytest.raises(NoLegalPairing, match="complete"):
        pair_round(table)


def test_the_table_ignores_absences_and_gaps_in_the_numbers():
    players = {n: p._replace(byes_ahead=((1, Outcome.ZERO_BYE),)) for n, p in field(9).players.items() if n % 2}
    assert pair_round(field(0)._replace(players=players, format=ROUND_ROBIN))[:2] == (((3, 9), (5, 7)), 1)


def test_a_round_robin_paired_by_hand_is_checked_for_repeats_and_colours():
    def found(lines, *boards):
        table = crosstable(lines, format=DOUBLE_ROUND_ROBIN.paired_by_hand(), rounds=6)
        return [(breach.rule, breach.players) for breach in table.engine.breaches(table, boards)]

    two_rounds = "2000 2w1 3w+\n1900 1b0 4w1\n1800 4w1 1b-\n1700 3b0 2b0"
    assert found(two_rounds, (4, 1), (2, 3)) == []
    assert found(two_rounds, (3, 1)) == [(Rule.ALREADY_MET, (3, 1))]
    assert found(two_rounds, (1, 4)) == [(Rule.THIRD_COLOUR_RUNNING, (1,)), (Rule.THIRD_COLOUR_RUNNING, (4,))]
    one_cycle = "2000 2w1 3w+ 4b1\n1900 1b0 4w1 3b1\n1800 4w1 1b- 2w0\n1700 3b0 2b0 1w0"
    assert found(one_cycle, (2, 1), (4, 3)) == []
    assert found(one_cycle, (1, 2)) == [(Rule.SAME_COLOURS_AGAIN, (1, 2))]


def test_a_double_round_robin_can_keep_the_tables_order():
    table = crosstable("2000\n1900\n1800\n1700", format=DOUBLE_ROUND_ROBIN.with_options(swap_rounds=False), rounds=6)
    rounds = [table.engine.scheduled(table, number).boards for number in (2, 3, 5)]
    assert rounds == [((4, 3), (1, 2)), ((2, 4), (3, 1)), ((3, 4), (2, 1))]
