"""Every game has its day, and the list, the peak and K follow from those days."""

from datetime import date, timedelta

import pytest

from players.actions.records import edit_player, merge_players
from players.shared.refusals import Refused
from ratings.actions.by_hand import adjust_rating, changes_by_hand, set_facts, type_fide_rating, withdraw_change
from ratings.models import history, queries
from ratings.rules.elo import Rules
from ratings.rules.games import day_of_game
from tests.playing import draft, enter_on, opened, play_on, ratings_now, start
from tests.ratings.club import change, correct, match, now, open_event, people, play, starts
from tournaments.actions.entries import add_entries
from tournaments.actions.entry_details import correct_entry
from tournaments.actions.game_days import set_day_played
from tournaments.actions.hall import set_round_times
from tournaments.actions.rounds import publish
from tournaments.models import Game
from tournaments.rules.crosstable import Result

pytestmark = pytest.mark.django_db

LIST, TODAY = "own-standard", date.today()


def ago(days):
    return TODAY - timedelta(days=days)


@pytest.fixture
def pair():
    return people("Berg, Anna", "Dahl, Carl")


def league(players, typed, result, **settings):
    """It began 30 days ago and is due to last 90 more. Only round 1 is played."""
    tournament = open_event(players, typed, ago(30), end_date=ago(-90), rounds_planned=5, **settings)
    set_round_times(tournament, None, {1: (ago(30), None)})
    return play(tournament, result)


def on(day, rating_list=LIST):
    return list(queries.ranking(rating_list, day).values_list("rating", "total_games"))


def k_of(player):
    return history.career_of(player.ledger_rows.all(), LIST).k(Rules(False, TODAY), 0).value


@pytest.mark.parametrize(
    ("typed", "of_round", "result_day", "due"),
    [
        *[(12, 11, 15, 12), (None, 11, 15, 11), (None, None, 15, 15)],  # whichever is known first
        *[(None, 2, 15, 10), (None, None, 28, 20)],  # within the dates
        *[(None, 18, 15, 15), (18, 11, 15, 15), (None, 11, 5, 5)],  # not after the result
    ],
)
def test_the_day_of_a_game_in_a_tournament_from_the_10th_to_the_20th(typed, of_round, result_day, due):
    days = [day and date(2026, 3, day) for day in (typed, of_round, result_day, 10, 20)]
    assert day_of_game(*days).day == due


@pytest.mark.parametrize("rated_on", ["own", "fide"])
def test_a_leagues_game_is_on_the_list_from_its_own_day(client, pair, rated_on):
    league(pair, [1800, 1800], "10", rated_on=rated_on)
    assert on(ago(20), f"{rated_on}-standard") == [(1810, 1), (1790, 1)]
    assert not any(games for _rating, games in on(ago(31), f"{rated_on}-standard"))
    page = client.get(f"/players/{pair[0].pk}/").text
    assert f"{ago(30).day} {ago(30):%b %Y}" in page
    assert f"{ago(-90):%b %Y}" not in page


def test_a_peak_is_a_figure_that_the_list_showed(pair):
    running = league(pair, [2390, 2390], "01")
    match([pair[0], *people("Eke, Dana")], [None, 2415], "10", day=ago(10))
    for last_day in (ago(-90), ago(20)):
        change(running, end_date=last_day)
        assert (now(pair[0]).rating, now(pair[0]).peak, k_of(pair[0])) == (2391, 2391, 20)
        assert [row.rating for row in queries.highest_ratings(LIST) if row.player == pair[0]] == [2391]


def test_a_rating_in_mid_event_is_published_once_a_tournament_starts_with_it(pair):
    running = league(pair, [2395, 2395], "10")
    assert (now(pair[0]).rating, now(pair[0]).peak, k_of(pair[0])) == (2405, 2395, 20)
    assert starts(match(pair, [], "01", day=ago(10)))[0] == (2405, 10)
    assert (now(pair[0]).peak, k_of(pair[0]), queries.highest_ratings(LIST)[0].rating) == (2405, 10, 2405)
    correct(running, 1, "==")
    assert (now(pair[0]).peak, k_of(pair[0])) == (2395, 20)


def test_an_open_game_holds_back_nobody(organiser):
    tournament = opened(organiser, 4, system="round-robin")
    for number in (1, 2):
        start(tournament, number)
        enter_on(tournament, organiser, number, 2, Result.WHITE_WINS)
    assert sum(games for _rating, games in on(TODAY)) == 4
    # Berg beats Cruz, then loses to Abel: 20 × (1 − 0.571) − 20 × 0.429, rounded once.
    assert ratings_now(tournament) == {"Abel": 2009, "Berg": 1950, "Cruz": 1891, "Dahl": 1850}


def test_staff_type_the_day_of_a_game(desk, organiser, pair):
    tournament = league(pair, [1800, 1800], "10", owner=organiser)
    page, game = f"/t/{tournament.slug}/manage/round/1/board/1/", Game.objects.get()
    assert f'value="{ago(30)}"' in desk.get(page).text
    desk.post(page, {"game": game.pk, "day": ago(25)})
    assert (on(ago(26)), on(ago(25))) == ([(1800, 0)] * 2, [(1810, 1), (1790, 1)])
    for day, cause in ((ago(-1), "future"), (ago(31), "runs from")):
        with pytest.raises(Refused, match=cause):
            set_day_played(tournament, organiser, game.pk, day)
    desk.post(page, {"game": game.pk, "day": ""})
    assert on(ago(30)) == [(1810, 1), (1790, 1)]


def test_a_mistyped_adjustment_is_withdrawn_with_its_peak_and_k(admin_client, admin_user, pair):
    match(pair, [1800, 1800], "10")
    adjust_rating(admin_user, pair[0], LIST, 2850, "Slip")
    page = f"/manage/players/{pair[0].pk}/rating/"
    assert "2850 was published" in admin_client.post(page, {"change": "facts", "games": 31}).text
    admin_client.post(page, {"change": "facts", "games": 31, "reached_2400": "on"})
    slip = changes_by_hand(pair[0], LIST).get(kind="adjustment")
    assert "Withdrawn by admin" in admin_client.post(page, {"withdraw": slip.pk}, follow=True).text
    assert (now(pair[0]).rating, now(pair[0]).peak, k_of(pair[0])) == (1810, 1810, 20)
    assert queries.highest_ratings(LIST)[0].rating == 1810
    assert "withdrawn already" in admin_client.post(page, {"withdraw": slip.pk}, follow=True).text


def test_every_other_change_by_hand_can_be_withdrawn(admin_user, organiser):
    anna, carl = people("Berg, Anna", "Dahl, Carl", created_by=organiser)
    adjust_rating(admin_user, anna, LIST, 2850, "Her first rating")
    set_facts(organiser, carl, LIST, 15, 50, True)
    type_fide_rating(admin_user, carl, "fide-rapid", ago(40), 2500)
    with pytest.raises(Refused, match="administrator"):
        withdraw_change(organiser, anna, LIST, changes_by_hand(anna, LIST).get().pk)
    for user, player, code in ((admin_user, anna, LIST), (organiser, carl, LIST), (admin_user, carl, "fide-rapid")):
        withdraw_change(user, player, code, changes_by_hand(player, code).get().pk)
        assert now(player, code) is None
    assert starts(open_event([anna, carl])) == [(0, 40), (0, 40)]


@pytest.mark.parametrize(("corrected", "opening"), [(1580, 1580), (None, 1500)])
def test_a_newcomers_mistyped_rating_is_corrected_after_a_game_elsewhere(pair, corrected, opening):
    first = open_event(pair, [2580, 1600])
    match(pair, [], "==", day=date(2026, 4, 1))
    assert now(pair[0]).rating == 2575
    correct_entry(first, None, first.entries.get(player=pair[0]), rating=corrected)
    assert (now(pair[0]).rating, now(pair[0]).peak) == (opening - 5, corrected or opening - 5)


def test_games_stated_during_an_event_are_added_to_its_own(admin_user, pair):
    tournament = play(open_event(pair, day=ago(1), rounds_planned=3), "==", "==")
    set_facts(admin_user, pair[0], LIST, 0, 28, False)
    assert k_of(pair[0]) == 40
    play(tournament, "==")
    assert [k_of(player) for player in pair] == [20, 40]


def test_a_provisional_rating_is_no_peak(pair):
    match(pair, [None, 1500], "01")
    assert (now(pair[0]).rating, now(pair[0]).peak) == (1480, 1480)
    assert [row.rating for row in queries.highest_ratings(LIST)] == [1510, 1480]


def test_a_start_list_follows_the_list_until_round_one_is_published(
    admin_user, pair, django_capture_on_commit_callbacks
):
    first = match(pair, [1800, 1800], "10")
    coming, begun = open_event(pair, day=ago(-7)), match(pair, [], "??", day=TODAY)
    revision = coming.revision
    with django_capture_on_commit_callbacks(execute=True):
        correct(first, 1, "01")
        set_facts(admin_user, pair[1], LIST, 15, 40, False)
    coming.refresh_from_db()
    assert list(coming.entries.values_list("name", "rating", "k")) == [
        ("Dahl, Carl", 1810, 15),
        ("Berg, Anna", 1790, 20),
    ]
    assert coming.revision > revision
    assert starts(begun) == [(1810, 20), (1790, 20)]


def test_a_corrected_year_of_birth_reaches_the_k_of_unfinished_tournaments(admin_user, pair):
    over, running = match(pair, [1800, 1800], "=="), league(pair, [], "10")
    coming = open_event(pair, day=ago(-7))
    edit_player(admin_user, pair[0], pair[0].described()._replace(birth_year=TODAY.year - 12))
    assert [each.entries.get(player=pair[0]).k for each in (over, running, coming)] == [20, 40, 40]
    assert now(pair[0]).rating == 1820


def test_a_merge_gives_the_entries_of_both_records_the_k_and_the_fide_id(admin_user, pair):
    (double,) = people("Berg, Ana", fide_id=1_700_001, birth_year=TODAY.year - 12)
    running, coming = league(pair, [1800, 1800], "10"), open_event(pair, day=ago(-7))
    merge_players(admin_user, pair[0], double)
    for tournament in (running, coming):
        assert tournament.entries.values_list("k", "fide_id").get(player=pair[0]) == (40, 1_700_001)


def test_a_list_that_fide_publishes_during_a_tournament_keeps_its_changes_expected(admin_user, pair):
    tournament = open_event(pair, [2000, 2000], date(2026, 3, 20), end_date=date(2026, 4, 10), rated_on="fide")
    set_round_times(tournament, None, {1: (date(2026, 3, 20), None)})
    play(tournament, "10")
    type_fide_rating(admin_user, pair[0], "fide-standard", date(2026, 4, 1), 2050)
    assert [on(date(2026, *day), "fide-standard")[0] for day in ((3, 31), (4, 1))] == [(2010, 1), (2060, 1)]
    assert (now(pair[0], "fide-standard").peak, queries.highest_ratings("fide-standard")[0].rating) == (2050, 2050)


def test_a_draft_of_round_one_follows_the_list_too(organiser, admin_user, django_capture_on_commit_callbacks):
    tournament = opened(organiser, 2, rounds_planned=1)
    play_on(tournament)
    coming = opened(organiser, 0)
    players = [entry.player for entry in tournament.entries.all()]
    add_entries(coming, organiser, [player.described() for player in players], players)
    draft(coming)
    with django_capture_on_commit_callbacks(execute=True):
        adjust_rating(admin_user, players[1], LIST, 2100, "Results abroad")
    publish(coming, organiser, 1, confirmed=True)
    assert list(coming.entries.values_list("name", "rating")) == [("Berg", 2100), ("Abel", 2009)]
