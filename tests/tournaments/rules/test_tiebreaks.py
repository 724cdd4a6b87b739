from datetime import date

import pytest

from players.shared.refusals import Refused
from tests.notation import EXERCISE, crosstable, with_player
from tournaments.rules.crosstable import Details, Scoring
from tournaments.rules.format import DOUBLE_ROUND_ROBIN, ROUND_ROBIN, SWISS
from tournaments.rules.standings import rank
from tournaments.rules.tiebreaks.codes import choose, parse, usable
from tournaments.rules.tiebreaks.working import Basis

# The exercises' answers under the edition of March 2026, by pairing number.
ANSWERS = {
    "BH": "12.5 13 15.5 14 8.5 11.5 14.5 13.5 9 13 12.5 11.5 14 11 12 12.5",
    "BH-C1": "11 12 13 11.5 7.5 10.5 12.5 12 7.5 11.5 11 9.5 12 9 11 11",
    "SB": "8 9.5 10.5 9.25 4.25 6 3.25 5.25 2.25 1.5 4.75 4 4.25 4.5 3.5 7.25",
    "SB-C1": "7.25 8.5 9.25 7.75 3.25 5 1.25 3.75 2.25 0 3.25 4 4.25 3 2.5 5.75",
    "AOB": "12.4 13.6 12.9 13.38 13.2 13.25 11.7 12.9 12.75 10.8 12.75 14 11.9 13 12.2 13.1",
    "PS": "11 13 11 11.5 5 6 6 8.5 2.5 4 5.5 7 7 6 7 10.5",
    "ARO": "1820 1880 1940 1888 1690 1813 1760 1730 1975 1880 1863 2050 1930 1800 1860 1820",
    "TPR": "1969 2120 2089 2081 1690 1813 1611 1730 1175 1640 1776 1250 1781 1925 1788 1969",
    "PTP": "2029 2216 2112 2168 1689 1810 1531 1715 950 1575 1763 1250 1744 1942 1768 2013",
    "FB": "13.5 13.5 15 14.5 10 12 13.5 12.5 9.5 12.5 12 11 13.5 10.5 12 13.5",
}


def values(table, code):
    (column,) = rank(table, [code]).columns
    return [column.text(working.value) for working in column.workings.values()]


def working(table, code, number):
    return rank(table, [code]).columns[0].workings[number]


def ranks(table, *codes):
    return [standing.rank for standing in sorted(rank(table, codes), key=lambda standing: standing.player.number)]


@pytest.mark.parametrize("code", ANSWERS)
def test_fide_exercise(code):
    assert values(EXERCISE, code) == ANSWERS[code].split()


@pytest.mark.parametrize(
    ("start", "expected"), [(date(2026, 2, 28), ["15", "12", "13.5"]), (date(2026, 3, 1), ["14", "11.5", "12.5"])]
)
def test_the_start_date_decides_the_edition(start, expected):
    buchholz = values(EXERCISE._replace(details=Details(start=start)), "BH")
    assert [buchholz[number - 1] for number in (4, 6, 11)] == expected


def test_the_working_names_each_rule_applied():
    own_bye = working(EXERCISE, "BH/C1", 4)
    assert list(own_bye.terms) == [30, 25, 15, 35, 35]
    assert own_bye.opposition.bases[:3] == [Basis.ADJUSTED, Basis.CAPPED_BY_DRAWS, Basis.OPPONENT]
    assert own_bye.cut == [1]  # the requested bye, although round 3's opponent scored less
    forfeit = working(EXERCISE, "SB", 11)
    assert (forfeit.opposition.scores[3], forfeit.opposition.bases[3], forfeit.terms[3]) == (
        15,
        Basis.CAPPED_BY_OPPONENT,
        150,
    )


def test_fore_buchholz_is_buchholz_before_the_final_round():
    assert values(EXERCISE.after(4), "FB") == values(EXERCISE.after(4), "BH")


def test_a_game_with_no_winner_and_no_draw_gives_equal_standard_points():
    assert values(crosstable("2000 2w0 2b½\n1900 1b0 1w0"), "STD") == ["1.5", "0.5"]


def test_performances_ignore_the_scoring():
    assert values(EXERCISE._replace(scoring=Scoring(30, 10, 0, 30)), "TPR") == ANSWERS["TPR"].split()


def test_a_perfect_score_and_no_game_at_all():
    table = crosstable("2000 2w1\n1900 1b0\n1800 PAB")
    assert values(table, "PTP") == ["2636", "1200", ""]
    assert ranks(table, "ARO") == [1, 3, 2]


def test_direct_encounter_counts_both_games_of_a_double_round_robin():
    table = crosstable(
        """
        2000 2w1 3b0 4w½ 2b½ 3w½ 4b1
        2000 1b0 4w1 3w1 1w½ 4b½ 3b½
        2000 4w0 1w1 2b0 4b0 1b½ 2w½
        2000 3b1 2b0 1b½ 3w1 2w½ 1w0
        """,
        format=DOUBLE_ROUND_ROBIN,
    )
    assert ranks(table, "DE") == [1, 2, 4, 3]
    (step,) = working(table, "DE", 1).steps
    assert [score / step.unit for score in step.scores.values()] == [0.75, 0.25]


def test_in_a_swiss_only_a_certain_leader_is_placed():
    table = crosstable("""
        2000 2w1 3b1 ZPB
        2000 1b0 FPB FPB
        2000 FPB 1w0 FPB
    """)
    assert ranks(table, "DE") == [1, 2, 2]
    unmet = crosstable("2000 2w1 ZPB\n2000 1b0 FPB\n2000 FPB ZPB")
    assert ranks(unmet, "DE") == [1, 1, 1]


def test_a_forfeit_is_an_encounter_only_in_a_round_robin_or_on_request():
    table = crosstable("2000 2w+ 3b0 ZPB\n2000 1b- ZPB 3w1\n2000 FPB 1w1 2b0")
    assert ranks(table, "DE") == [2, 2, 1]
    assert ranks(table, "DE/P") == [2, 3, 1]
    assert ranks(table._replace(format=ROUND_ROBIN), "DE") == [2, 3, 1]


@pytest.mark.parametrize("year", [2025, 2027])
def test_a_round_robins_forfeit_is_a_game_except_where_a_tiebreak_asks_for_one_over_the_board(year):
    lines = "2000 2b+ 3w½ ZPB\n1800 1w- ZPB 3b1\n1600 ZPB 1b½ 2w0"
    table = crosstable(lines, format=ROUND_ROBIN, details=Details(start=date(year, 1, 10)))
    first = {code: values(table, code)[0] for code in ("SB", "WIN", "WON", "BPG", "ARO")}
    assert first == {"SB": "1.25", "WIN": "1", "WON": "0", "BPG": "0", "ARO": "1600"}


def test_rating_tiebreaks_drop_out_with_an_unrated_player_unless_a_rating_is_stated():
    table = with_player(EXERCISE, 16, rating=0)
    ranking = rank(table, ["ARO", "BH"])
    assert [[each.code for each in ranking.dropped], [each.tiebreak.code for each in ranking.columns]] == [
        ["ARO"],
        ["BH"],
    ]
    assert values(table._replace(unrated_rating=1450), "ARO") == ANSWERS["ARO"].split()


@pytest.mark.parametrize(
    ("typed", "code"),
    [("BH-C1", "BH/C1"), (" bh/p/m2", "BH/M2/P"), ("KS/L-1", "KS/L-1"), ("KS-L+2", "KS/L+2"), ("GE", "REP")],
)
def test_codes(typed, code):
    assert parse(typed).code == code


@pytest.mark.parametrize("code", ["XYZ", "", "BH/C3", "SB/M1", "BH/C1/C2", "WIN/P", "KS/L1", "BH:XP", "BH/"])
def test_an_unknown_code_is_an_error(code):
    with pytest.raises(Refused, match="Unknown tie-break"):
        parse(code)


@pytest.mark.parametrize("code", ["BH", "BH-C1", "FB", "AOB"])
def test_buchholz_is_refused_in_a_round_robin(code):
    with pytest.raises(Refused, match=r"round robin.*article 8"):
        choose([code], ROUND_ROBIN.structure)
    assert usable([code, "SB"], ROUND_ROBIN.structure) == ("SB",)


def test_only_direct_encounter_may_be_listed_twice():
    assert len(choose(["PTS", "DE", "SB", "DE"], SWISS.structure)) == 3
    with pytest.raises(Refused, match="twice"):
        choose(["BH/C1", "BH-C1"], SWISS.structure)


@pytest.mark.parametrize(
    ("treatment", "expected"),
    [({}, ()), ({"unrated_rating": 1400}, (1650, 1843)), ({"unrated_left_out": True}, (1900, 1900))],
)
def test_three_ways_to_treat_the_unrated(treatment, expected):
    """Number 1 draws with 1900 and beats the unrated player: 75 per cent is worth 193, and 50 nothing."""
    table = crosstable("2000 2w½ 3b1\n1900 1b½ 4w1\n0 4w1 1w0\n1700 3b0 2b0", **treatment)
    ranking = rank(table, ["ARO", "TPR", "PTP", "APRO", "RTNG"])
    assert next(each for each in ranking if each.player.number == 1).tiebreaks[:2] == expected
