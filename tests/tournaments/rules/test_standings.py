from tests.notation import EXERCISE, crosstable, with_player
from tournaments.rules.format import ROUND_ROBIN
from tournaments.rules.standings import own_ranks, rank

LEVEL = crosstable("2000 2w½\n1900 1b½\n1800 4w½\n1700 3b½")


def order(ranking):
    return [(standing.rank, standing.player.number) for standing in ranking]


def test_points_come_first_and_then_each_tiebreak():
    assert order(rank(EXERCISE, ["BH/C1", "SB"]))[:5] == [(1, 2), (2, 3), (3, 4), (4, 1), (5, 16)]


def test_players_still_tied_share_a_rank():
    ranking = rank(EXERCISE, ["PTS"])
    assert order(ranking)[:6] == [(1, 2), (2, 1), (2, 3), (2, 4), (2, 16), (6, 6)]
    assert own_ranks(ranking[2:6]) == [1, 1, 1, 4]


def test_a_play_off_orders_only_those_still_tied():
    table = LEVEL
    for number, place in enumerate([3, 2, 3, 1], 1):
        table = with_player(table, number, play_off=place)
    ranking = rank(table)
    assert order(ranking) == [(1, 4), (2, 2), (3, 1), (3, 3)]
    assert ranking.gap(*ranking[:2]).by_play_off
    assert not ranking.gap(*ranking[2:]).by_play_off
    assert [len(group) for group in ranking.unbroken_ties()] == [4]
    assert order(rank(with_player(table, 1, play_off=0))) == order(rank(LEVEL))  # not the tie that it was played for
    assert order(rank(with_player(EXERCISE, 10, play_off=1))) == order(rank(EXERCISE))


def test_the_gap_names_the_deciding_tiebreak():
    ranking = rank(EXERCISE, ["BH/C1", "SB"])
    assert ranking.gap(*ranking[:2]).by_points
    gap = ranking.gap(*ranking[3:5])
    assert ([each.tiebreak.code for each in gap.level_on], gap.by_column.tiebreak.code) == (["BH/C1"], "SB")


def test_a_running_round_is_left_out():
    ranking = rank(crosstable("2000 2w0 3b1\n1900 1b1 4w?\n1800 4w½ 1w0\n1700 3b½ 2b?"))
    assert (ranking.round, [standing.points for standing in ranking]) == (1, [10, 5, 5, 0])


def test_a_penalty_counts_from_its_round():
    table = with_player(EXERCISE, 2, adjustments=((5, -10),))
    assert [rank(table, after=n)[0].player.number for n in (4, 5)] == [2, 3]


def test_an_early_leavers_games_leave_a_round_robin():
    table = crosstable(
        """
        2000 4w1 2w0 3b½
        1900 3w½ 1b1 4w+
        1800 2b½ 4b+ 1w½
        1700 1b0 3w- 2b-
        """,
        format=ROUND_ROBIN,
    )
    ranking = rank(with_player(table, 4, struck_out=True), ["SB"])
    assert [(s.rank, s.player.number, s.points, *ranking.texts(s)) for s in ranking] == [
        (1, 2, 15, "1"),
        (2, 3, 10, "1"),
        (3, 1, 5, "0.5"),
        (0, 4, 0, ""),
    ]


def test_an_empty_field_and_one_without_rounds():
    every = ["DE", "BH/M2", "FB", "SB/C2", "KS", "AOB", "PS/C2", "APPO", "APRO", "ARO/C1", "STD"]
    assert rank(LEVEL._replace(players={}), every) == []
    assert {standing.rank for standing in rank(LEVEL, every, after=0)} == {1}


def test_a_play_off_on_points_goes_before_the_tiebreaks():
    by_tiebreaks, table = rank(EXERCISE, ["BH/C1", "SB"]), EXERCISE
    for number, place in {3: 3, 4: 3, 1: 2, 16: 1}.items():
        table = with_player(table, number, play_off_on_points=place)
    ranking = rank(table, ["BH/C1", "SB"])
    assert order(ranking)[:5] == [(1, 2), (2, 16), (3, 1), (4, 3), (5, 4)]
    assert {each.tiebreaks for each in ranking} == {each.tiebreaks for each in by_tiebreaks}
    assert [ranking.gap(*ranking[n : n + 2]).by_play_off for n in (1, 2, 3)] == [True, True, False]
    assert order(rank(with_player(table, 3, play_off_on_points=0), ["BH/C1", "SB"])) == order(by_tiebreaks)
