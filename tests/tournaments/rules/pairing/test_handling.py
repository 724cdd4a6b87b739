"""What surrounds the Dutch system: orders, acceleration, colours, and pairings made by hand."""

import pytest

from players.shared.refusals import Refused
from tests.factories import field
from tests.generator import THREE_ONE_ZERO, with_round
from tournaments.rules.crosstable import Colour, Result, Scoring, Separation
from tournaments.rules.format import BY_HAND
from tournaments.rules.pairing import Pairing, pair_round
from tournaments.rules.pairing.acceleration import accelerate, top_group_size, virtual_points
from tournaments.rules.pairing.breach import Breach, Rule
from tournaments.rules.pairing.breaches import breaches
from tournaments.rules.pairing.colours import ColourRule, allocate
from tournaments.rules.pairing.history import entrants, preference
from tournaments.rules.pairing.order import board_order, initial_order


def test_initial_order_is_by_rating_then_title_then_name():
    players = [(2400, "", "Zorn"), (2300, "WGM", "Voss"), (2300, "FM", "Ahl"), (2300, "", "berg"), (2300, "", "Cole")]
    assert sorted([players[i] for i in (4, 2, 0, 3, 1)], key=lambda player: initial_order(*player)) == players


def test_boards_go_by_top_score_then_sum_then_the_higher_ranked_players_number():
    scores = {9: 30, 1: 10, 8: 30, 2: 10, 7: 30, 6: 30, 3: 20, 4: 20}
    assert board_order([(3, 4), (1, 9), (8, 2), (7, 6)], scores) == ((7, 6), (8, 2), (1, 9), (3, 4))


def test_bakus_groups_and_points():
    assert (top_group_size(10), top_group_size(161)) == (6, 82)
    assert virtual_points(9, Scoring()) == (10, 10, 10, 5, 5)
    assert virtual_points(6, Scoring()) == (10, 10, 5)
    assert pair_round(accelerate(field(8))).boards == ((1, 3), (4, 2), (5, 7), (8, 6))
    with pytest.raises(Refused, match="two draws"):
        virtual_points(9, THREE_ONE_ZERO)


@pytest.mark.parametrize(
    ("higher", "lower", "white", "rule"),
    [
        ("w", "b", 2, ColourRule.BOTH_PREFERENCES),
        ("", "w", 1, ColourRule.ONLY_PREFERENCE),
        ("wb", "b", 2, ColourRule.STRONGER_PREFERENCE),
        ("wbb", "bb", 2, ColourRule.WIDER_DIFFERENCE),
        ("bwwb", "wbwb", 2, ColourRule.ALTERNATION),
        ("wb", "bwwb", 1, ColourRule.HIGHER_RANKED),
        ("", "", 2, ColourRule.INITIAL_COLOUR),
    ],
)
def test_the_first_colour_rule_that_decides(higher, lower, white, rule):
    histories = [tuple(map(Colour, letters)) for letters in (higher, lower)]
    one, other = (
        e._replace(colours=h, preference=preference(h)) for e, h in zip(entrants(field(2)), histories, strict=True)
    )
    allocation = allocate(other, one, Colour.BLACK)
    assert (allocation.white.number, allocation.rule) == (white, rule)


def test_breaches_of_a_pairing_made_by_hand():
    table = with_round(field(5), Pairing(((1, 2), (3, 4)), 5), [Result.WHITE_WINS, Result.DRAW])
    table = with_round(table, Pairing(((1, 4), (2, 5)), 3), [Result.WHITE_WINS, Result.DOUBLE_FORFEIT])
    table = table._replace(separations=(Separation(frozenset({2, 3}), 3, 3),))
    assert breaches(table, [(5, 1), (4, 2)]) == []
    assert breaches(table, [(2, 1)]) == [Breach(Rule.ALREADY_MET, (2, 1), 1)]
    assert breaches(table, [(2, 3)], bye=5) == [Breach(Rule.KEPT_APART, (2, 3)), Breach(Rule.SECOND_BYE, (5,))]
    assert breaches(table, [(1, 5)]) == [Breach(Rule.COLOUR_DIFFERENCE, (1,)), Breach(Rule.THIRD_COLOUR_RUNNING, (1,))]
    assert breaches(table._replace(rounds=3), [(1, 5)]) == [], "a topscorer in the last round is exempt"


def test_a_tournament_paired_by_hand_has_no_engine():
    with pytest.raises(Refused, match="by hand"):
        pair_round(field(4)._replace(format=BY_HAND))
