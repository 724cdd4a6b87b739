from datetime import date

import pytest

from ratings.rules.elo import Rules
from tests.generator import THREE_ONE_ZERO, generate
from tournaments.rules.crosstable import Colour, Crosstable, Details, Outcome, Player, Turn
from tournaments.rules.format import ROUND_ROBIN
from tournaments.rules.norms import is_international_swiss, norm_prospects
from tournaments.rules.rating import file_rules, rate, stakes

FIDE, OWN = Rules(True, date(2026, 5, 1)), Rules(False, date(2026, 5, 1))
MIRROR = dict(zip("1=0+-?", "0=1-+?", strict=True))


def gauntlet(rating, opponents, outcomes, **table):
    """Number 1 meets each of the others in turn; they are GMs from different federations."""
    turns = [Turn(Outcome(outcome), n, Colour.WHITE) for n, outcome in enumerate(outcomes, 2)]
    players = {1: Player(1, "Hero", rating, tuple(turns), federation="NOR")}
    for n, (opponent, outcome) in enumerate(zip(opponents, outcomes, strict=True), 2):
        own = [Turn(Outcome.ZERO_BYE)] * len(outcomes)
        own[n - 2] = Turn(Outcome(MIRROR[outcome]), 1, Colour.BLACK)
        players[n] = Player(n, f"Rival {n}", opponent, tuple(own), title="GM", federation=f"F{n}")
    return Crosstable(players, **{"rounds": len(outcomes)} | table)


def with_turn(table, index, **changes):
    hero = table.players[1]
    turns = tuple(turn._replace(**changes) if n == index else turn for n, turn in enumerate(hero.turns))
    return table._replace(players=table.players | {1: hero._replace(turns=turns)})


def test_a_published_calculation_game_by_game():
    hero = rate(gauntlet(2813, [1787, 2025, 2310, 2400, 2505], "1111=", scoring=THREE_ONE_ZERO), FIDE)[1]
    assert [game.change for game in hero.games.values()] == [0, 0, 40, 70, -360]
    assert (hero.k, hero.change) == (10, -250)


def test_forfeits_unfinished_and_unrated_games_change_nothing():
    hero = rate(with_turn(gauntlet(2000, [2000] * 4, "+-?1"), 3, rated=False), OWN)[1]
    assert (hero.change, hero.counted.games, hero.games) == (0, 0, {})


def test_a_correction_for_rating_only_is_what_counts():
    assert rate(with_turn(gauntlet(2000, [2000], "1"), 0, rated_as=Outcome.LOSS), FIDE)[1].change == -1000


def test_an_unrated_opponent_counts_on_an_own_list_alone():
    table = gauntlet(1500, [0], "0")
    fide, own = rate(table, FIDE), rate(table, OWN)
    assert (fide[1].change, fide[2].change, fide[2].first_rating.games_needed) == (0, None, 4)
    assert (own[1].change, own[2].change, own[2].start) == (-1000, 2000, 1500)


def test_an_unrated_tournament_has_performances_only():
    hero = rate(gauntlet(2450, [2300, 2400, 2500, 2600], "11=0"), None)[1]
    assert (hero.change, hero.performance, hero.linear_performance) == (None, 2545, 2550)


def test_what_is_at_stake():
    table = gauntlet(2000, [2100, 0], "??")
    assert (stakes(table, FIDE, 1, 1), stakes(table, FIDE, 1, 2)) == ((1280, 280, -720), None)


def test_a_file_is_rated_by_its_date_and_time_control():
    table = gauntlet(2000, [2000], "1", details=Details(start=date(2013, 5, 1), time_control="90+30"))
    assert (file_rules(table).estimate, rate(table, file_rules(table))[1].k) == (True, 15)


@pytest.mark.parametrize("seed", range(5))
def test_the_formula_gives_one_player_what_it_takes_from_the_other(seed):
    assert sum(figures.surplus for figures in rate(generate(seed, 30, 7), OWN).values()) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("outcomes", "needs"), [("1111111=?", 0), ("111111=0?", 1), ("11111100?", 2), ("11111=00?", None)]
)
def test_the_result_needed_in_the_last_round(outcomes, needs):
    gm = norm_prospects(gauntlet(2400, [2400] * 9, outcomes), 1)[0]
    assert (gm.norm.met, gm.last_game, gm.needs) == (False, True, needs)


@pytest.mark.parametrize(("outcomes", "met"), [("+1111111=", True), ("-1111111=", False)])
def test_eight_games_suffice_after_a_forfeit_win(outcomes, met):
    assert norm_prospects(gauntlet(2400, [2400] * 9, outcomes), 1)[0].norm.met is met


@pytest.mark.parametrize(("outcomes", "met"), [("-1111111=+", True), ("-111111=0+", False)])
def test_a_forfeited_last_game_counts_as_a_loss(outcomes, met):
    assert norm_prospects(gauntlet(2400, [2400] * 10, outcomes), 1)[0].norm.met is met


def test_nine_rounds_of_a_longer_round_robin_are_no_norm():
    table = gauntlet(2400, [2400] * 11, "1" * 11, format=ROUND_ROBIN)
    assert [norm_prospects(table.after(played), 1)[0].norm.met for played in (9, 11)] == [False, True]


@pytest.mark.parametrize(("masters", "exempt"), [(10, True), (9, False)])
def test_a_large_international_swiss_is_exempt_from_the_federation_rules(masters, exempt):
    table = generate(1, 20, 5, forfeits=0, byes=0, withdrawals=0)
    players = {n: p._replace(federation=f"F{n % 3}", title="IM" * (n <= masters)) for n, p in table.players.items()}
    assert is_international_swiss(table._replace(players=players, details=Details(federation="NOR"))) is exempt
