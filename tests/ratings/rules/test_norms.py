import pytest

from ratings.rules.norms import TITLES, Attempt, Check, NormGame, check_norm, half_points_needed, titles_open_to

GM, IM, WGM, WIM = TITLES
FIELD = [1900, 2010, 2300, 2350, 2380, 2400, 2420, 2450, 2480]


def attempt(ratings, half_points, titles=None, federations=None, **options):
    """The first games are the wins."""
    titles = titles or ["GM"] * len(ratings)
    federations = federations or [f"F{n}" for n in range(len(ratings))]
    scores = [max(0, min(2, half_points - 2 * n)) for n in range(len(ratings))]
    rows = zip(ratings, titles, federations, scores, strict=True)
    return Attempt(tuple(NormGame(n, *row) for n, row in enumerate(rows, 1)), "NOR", **options)


def figures(norm):
    values = {condition.check: condition.value for condition in norm.conditions}
    return values[Check.AVERAGE], values[Check.PERFORMANCE], norm.met


def failed(norm):
    return {condition.check for condition in norm.conditions if not condition.met}


@pytest.mark.parametrize(
    ("title", "half_points", "expected"),
    [
        (GM, 13, (2332, 2498, False)),
        (IM, 13, (2316, 2482, True)),
        (IM, 12, (2316, 2441, False)),
        (WGM, 13, (2310, 2476, True)),
        (WGM, 12, (2310, 2435, True)),
    ],
)
def test_only_the_lowest_opponent_is_raised(title, half_points, expected):
    assert figures(check_norm(title, attempt(FIELD, half_points))) == expected


def test_a_win_may_be_ignored_except_in_a_round_robin():
    swiss = attempt([1500, 1700, 2350, 2380, 2400, 2420, 2440, 2460, 2480, 2500], 13)
    assert (figures(check_norm(IM, swiss)), check_norm(IM, swiss).ignored_rounds) == ((2387, 2467, True), (1,))
    assert figures(check_norm(IM, swiss._replace(fixed_pairings=True))) == (2318, 2428, False)


def test_games_after_the_norm_may_be_ignored():
    assert check_norm(GM, attempt([2380] * 11, 14)).ignored_rounds == (10, 11)


@pytest.mark.parametrize(("half_points", "lowest"), [(14, 2380), (13, 2434), (11, 2520), (9, 2600), (7, 2680)])
def test_the_lowest_average_for_a_gm_norm_in_nine_games(half_points, lowest):
    assert [check_norm(GM, attempt([ra] * 9, half_points)).met for ra in (lowest - 1, lowest)] == [False, True]
    assert half_points_needed(GM, attempt([lowest] * 9, 0)) == half_points


def test_under_35_per_cent_is_no_norm():
    assert failed(check_norm(GM, attempt([2800] * 13, 9, fixed_pairings=True))) == {Check.SCORE}


@pytest.mark.parametrize(
    ("n", "limits"), [(9, [5, 3, 2, 5, 6]), (10, [5, 4, 2, 6, 6]), (11, [6, 4, 2, 6, 7]), (13, [7, 5, 2, 7, 8])]
)
def test_minimums_round_up_and_maximums_down(n, limits):
    assert [condition.limit for condition in check_norm(GM, attempt([2400] * n, 0)).conditions[1:6]] == limits


def test_which_titles_count():
    titles = ["WGM", "WGM", "IM", "IM", "CM", "CM", "WCM", "", ""]
    assert failed(check_norm(IM, attempt([2450] * 9, 14, titles))) == {Check.TITLED, Check.QUALIFYING}
    assert failed(check_norm(WGM, attempt([2450] * 9, 14, titles))) == {Check.TITLED}


def test_fides_flag_is_no_federation():
    games = attempt([2450] * 9, 14, federations=["FID"] * 7 + ["NOR", "SWE"])
    assert (failed(check_norm(GM, games)), check_norm(GM, games).needs_exemption) == ({Check.FEDERATIONS}, True)
    exempt = check_norm(GM, games._replace(exempt=True))
    lifted = {condition.check for condition in exempt.conditions if condition.exempt}
    assert (exempt.met, lifted) == (True, {Check.FEDERATIONS, Check.OWN_FEDERATION, Check.ONE_FEDERATION})


def test_which_titles_a_player_can_use():
    assert [titles_open_to(*player) for player in (("IM", "m"), ("WIM", "w"), ("GM", "w"))] == [[GM], [GM, IM, WGM], []]
