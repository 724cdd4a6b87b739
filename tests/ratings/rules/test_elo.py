"""Expected values are FIDE's own calculations and lists of 2025 and 2026, unless worked out from the regulations."""

from datetime import date

import pytest

from ratings.rules.category import category_span, strength
from ratings.rules.elo import Rules, change_text, exact_change_text, fide_period, rating_change, whole_points
from ratings.rules.ledger import Kind, Posting, follow
from ratings.rules.performance import Tally, first_rating
from ratings.rules.tables import dp, expected_score
from ratings.rules.time_control import Speed, suggest_speed

FIDE = Rules(True, date(2026, 1, 10))
BLITZ = FIDE._replace(speed=Speed.BLITZ)
OWN = FIDE._replace(fide=False)


def games_of(text):
    return [(int(game[:-1]), "-=+".index(game[-1])) for game in text.split()]


def tally(text):
    games = games_of(text)
    return Tally(len(games), sum(score for _, score in games), sum(opponent for opponent, _ in games))


def surplus(rules, rating, text):
    return 50 * tally(text).half_points - sum(rules.expected(rating, [opponent for opponent, _ in games_of(text)]))


def event(day, rating, k, text):
    day = date.fromisoformat(day)
    gained = surplus(Rules(True, day), rating, text)
    return Posting(1, "fide-standard", Kind.EVENT, day, rating, k, *tally(text), gained)


def listed(day, rating):
    return Posting(1, "fide-standard", Kind.PUBLISHED, date.fromisoformat(day), rating)


def test_the_tables_are_copied_rightly():
    assert sum(dp(per_cent) for per_cent in range(50, 101)) == 11787
    assert sum(expected_score(difference) for difference in range(801)) == 68707
    assert (dp(0), dp(37), expected_score(-736), expected_score(-735)) == (-800, -95, 0, 1)


# FIDE prints a capped opponent as 400 away; those here are further, which must give the same.
PUBLISHED = {
    "no cap from 2650": ([event("2025-11-07", 2813, 10, "1787+ 2025+ 2310+ 2400+ 2505=")], [-250], 2810),
    "a change that rounds away": ([event("2025-11-07", 2053, 20, "1675+ 2310- 1500+ 1884+ 2218-")], [-20], 2053),
    "added to the latest list": (
        [
            listed("2025-10-01", 2499),
            event("2025-10-31", 2499, 10, "2000+ 2322+ 2422+ 2325= 2255="),
            listed("2025-11-01", 2505),
            event("2025-11-07", 2505, 10, "2105+ 1900+ 2237= 2134+ 2813="),
            event("2025-11-21", 2505, 10, "1700+ 2000+ 2105+ 2400- 2118+"),
        ],
        [210, 290, -310],
        2507,
    ),
    "the 700 limit, rounded once": (
        [
            event("2026-08-30", 2054, 20, "2406- 1908+ 2220+ 2216- 2204= 2189+ 2223- 2221="),
            event("2026-09-03", 2054, 20, "2350- 1928- 2085+ 1993+ 1931+ 2055= 2500= 1861+"),
            event("2026-09-05", 2054, 20, "2217+ 1743+ 1947+ 2266= 2189= 2186+"),
            event("2026-09-13", 2054, 20, "1600+ 2283- 1822+ 2251- 1884+ 2215= 2210= 1872+"),
            event("2026-09-20", 2054, 20, "1654+ 2247+ 2308- 2168- 1810- 1747+ 1852+ 1875= 1400+"),
        ],
        [2448, 1938, 3978, 1343, -459],
        2146,
    ),
    "capped against one who is not": ([event("2025-11-07", 2400, 10, "1900+ 2000+ 2121+ 2813- 2084+")], [370], 2404),
}


@pytest.mark.parametrize(("postings", "changes", "rating"), PUBLISHED.values(), ids=PUBLISHED)
def test_fides_published_calculations(postings, changes, rating):
    career = follow("fide-standard", reversed(postings))
    assert [balance.change for posting, balance in career.balances if posting.kind == Kind.EVENT] == changes
    assert career.rating == rating


US_CHAMPIONSHIP_2025 = [  # rating, points, opponents' mean, change, change in another event, next list
    (2789, 8, 2675, 830, -260, 2795),
    (2756, 7.5, 2678, 840, 0, 2764),
    (2738, 5.5, 2679, -880, 0, 2729),
    (2722, 6.5, 2681, 390, 240, 2728),
    (2710, 5, 2682, -920, 0, 2701),
    (2698, 6, 2683, 280, 0, 2701),
    (2664, 4.5, 2686, -660, 0, 2657),
    (2661, 5, 2686, -130, 0, 2660),
    (2654, 4.5, 2687, -510, 0, 2649),
    (2652, 4, 2687, -980, 0, 2642),
    (2590, 5.5, 2693, 1530, 0, 2605),
    (2577, 4, 2694, 210, 0, 2579),
]


def test_the_us_championship_of_2025():
    field = [row[0] for row in US_CHAMPIONSHIP_2025]
    assert strength(field) == (2684, 18)
    for rating, points, mean, change, elsewhere, next_list in US_CHAMPIONSHIP_2025:
        opponents = [other for other in field if other != rating]
        assert Tally(11, 0, sum(opponents)).average == mean
        assert rating_change(10, 100 * points - sum(FIDE.expected(rating, opponents))) == change
        assert rating + whole_points(change + elsewhere) == next_list
    assert round(rating_change(10, 800 - sum(OWN.expected(2789, field[1:])))) == 792


@pytest.mark.parametrize(
    ("rules", "rating", "game", "change"),
    [
        *((FIDE, rating, "2000+", change) for rating, change in ((2003, 500), (2004, 490), (2391, 90), (2392, 80))),
        (FIDE, 1656, "2000-", -120),
        (FIDE, 1655, "2000-", -110),
        (FIDE, 2649, "2149+", 80),
        (FIDE, 2650, "2150+", 40),
        (BLITZ, 2650, "2150+", 80),
        (FIDE._replace(start=date(2025, 9, 30)), 2650, "2150+", 80),
        (FIDE, 2700, "1964+", 0),
        (FIDE, 2700, "1964-", -1000),
        (FIDE._replace(start=date(2023, 5, 1)), 2500, "2000+ 1900+", 40 + 80),
        (FIDE._replace(start=date(2008, 5, 1)), 2500, "2000+", 110),
        (OWN, 2600, "2000+", 31),
    ],
)
def test_change_with_k_10(rules, rating, game, change):
    assert round(rating_change(10, surplus(rules, rating, game))) == change


def test_rapid_and_blitz_leave_out_a_gap_of_600_above_2600():
    assert [BLITZ.rates(*pair) for pair in ((2601, 2001), (2001, 2601), (2600, 2000))] == [False, False, True]
    assert FIDE.rates(2601, 2001)
    assert BLITZ._replace(start=date(2024, 11, 30)).rates(2601, 2001)


def test_below_the_floor_a_player_is_unrated():
    assert follow("fide-standard", [event("2026-01-10", 1405, 20, "1405-")]).rating == 0
    assert follow("fide-standard", [event("2026-01-10", 1410, 20, "1410-")]).rating == 1400


@pytest.mark.parametrize(
    ("games", "computed", "rating"),
    [
        (tally("1902= 1877= 1884+ 2012- 1832+"), 1922, 1922),
        (Tally(5, 2, 5 * 1600), 1499, 1499),
        (Tally(5, 6, 5 * 2400), 2279, 2200),
        (Tally(5, 1, 5 * 1450), 1320, 0),
        (Tally(6, 8, 6 * 1600), 1745, 1745),
    ],
)
def test_first_rating(games, computed, rating):
    assert (first_rating(games).computed, first_rating(games).rating) == (computed, rating)


def test_a_first_rating_pools_26_months_and_drops_a_first_zero():
    def pooled(*events):
        return follow("fide-standard", [event(day, 0, 0, games) for day, games in events])

    start = ("2024-05-10", "1902= 1877= 1884+")
    assert pooled(start).first_rating.games_needed == 2
    assert pooled(("2024-04-10", "1500- 1500-"), start, ("2026-06-10", "2012- 1832+")).rating == 1922
    assert pooled(start, ("2026-07-10", "2012- 1832+")).first_rating.games_needed == 3


@pytest.mark.parametrize(
    ("rules", "peak", "games", "born", "k"),
    [
        (FIDE._replace(start=date(2026, 12, 31)), 2100, 200, 2008, 40),
        (FIDE._replace(start=date(2027, 1, 1)), 2100, 200, 2008, 20),
        (FIDE, 2300, 200, 2012, 20),
        (FIDE, 2400, 5, 2012, 10),
        (FIDE, 1800, 29, 0, 40),
        (FIDE, 1800, 30, 0, 20),
        (FIDE._replace(start=date(2014, 6, 30)), 2100, 200, 2000, 15),
        (FIDE._replace(start=date(2012, 1, 1)), 2100, 0, 0, 30),
        (FIDE._replace(start=date(2010, 1, 1)), 2100, 0, 0, 25),
        (OWN._replace(older_k=True), 2100, 200, 2012, 15),
    ],
)
def test_k(rules, peak, games, born, k):
    assert rules.k(peak, games, born).value == k


def test_where_the_700_limit_first_bites():
    limits = [FIDE.limited(k, games) for k, first in ((40, 18), (20, 36), (10, 71)) for games in (first - 1, first)]
    assert limits == [40, 38, 20, 19, 10, 9]


def test_a_list_takes_tournaments_that_end_three_days_before():
    assert [fide_period(date(2026, 12, day)) for day in (29, 30)] == [date(2027, 1, 1), date(2027, 2, 1)]


def test_halves_round_away_from_zero():
    assert [whole_points(change) for change in (250, -250, 249, -49)] == [3, -3, 2, 0]
    assert [change_text(change) for change in (825, -25, -4)] == ["+8.3", "−0.3", "0.0"]


def test_both_performances():
    games = tally("2300+ 2400+ 2500= 2600-")
    assert (games.performance, games.linear_performance, Tally().performance) == (2545, 2550, None)


@pytest.mark.parametrize(
    ("ratings", "mean", "category"),
    [
        ([2250, 2250], 2250, None),
        ([2250, 2251], 2251, 1),
        ([2275, 2275], 2275, 1),
        ([2276, 2276], 2276, 2),
        ([2340], 2340, None),
        ([2877, 2805, 2801, 2787, 2772, 2768], 2802, 23),
        ([2500, 0], 2500, None),
        ([0], None, None),
    ],
)
def test_category(ratings, mean, category):
    assert strength(ratings) == (mean, category)
    assert category is None or category_span(category)[0] <= mean <= category_span(category)[1]


@pytest.mark.parametrize(
    ("speed", "controls"),
    [
        (Speed.BLITZ, ["3+2", "5+5", "10+0", "180+2", "5 min", "3' + 2\""]),
        (Speed.RAPID, ["10+1", "25+10", "900+10", "15 Minuten + 5 Sekunden", "G/25;d5"]),
        (Speed.STANDARD, ["90+30", "45+15", "40/5400+30:1800+30", "90 min/40 moves + 30 min + 30 sec", "2 hours"]),
        (None, ["", "classical", "0+0"]),
    ],
)
def test_a_time_control_suggests_the_speed(speed, controls):
    assert {control: suggest_speed(control) for control in controls} == dict.fromkeys(controls, speed)


def test_hours_and_minutes_as_on_a_clock():
    assert suggest_speed("1:30 + 10 from move 1") is suggest_speed("1:30 plus 15 per move") is Speed.STANDARD


@pytest.mark.parametrize(("change", "text"), [(830, "+8.30"), (749.6, "+7.496"), (-749.96, "−7.4996"), (750, "+7.50")])
def test_a_change_is_written_with_the_decimals_that_explain_its_rounding(change, text):
    assert exact_change_text(change) == text


def test_an_exact_half_by_the_formula_goes_away_from_zero():
    for gap in range(1, 200):
        assert whole_points(rating_change(15, surplus(OWN, 2000, f"{2000 + gap}+ {2000 - gap}="))) == 8
