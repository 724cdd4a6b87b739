import random
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from players.shared.refusals import Refused
from players.signals import player_edited, players_merging
from ratings.actions.book import Book
from ratings.actions.by_hand import adjust_rating, set_facts, type_fide_rating
from ratings.actions.fide import adopt_fide_list
from ratings.models import LISTS, LedgerRow, ListSettings, current_ratings
from ratings.models.fide_list import FideList, FidePlayer
from ratings.rules.ledger import NOW
from tests.factories import store
from tests.generator import generate
from tests.ratings.club import change, correct, match, now, open_event, people, play, starts
from tournaments.actions.entry_details import correct_entry
from tournaments.actions.rating import recalculate_ratings, refresh_start_ratings, set_start_ratings
from tournaments.models.loading import load_crosstable
from tournaments.models.rating import rate_stored

pytestmark = pytest.mark.django_db

APRIL, MAY = date(2026, 4, 11), date(2026, 5, 9)
FIDE = "fide-standard"


@pytest.fixture
def pair():
    return people("Berg, Anna", "Dahl, Carl")


@pytest.fixture
def rival(django_user_model):
    return django_user_model.objects.create(username="rita")


@pytest.fixture
def admin(django_user_model):
    return django_user_model.objects.create(username="ada", is_superuser=True)


def ratings(players, rating_list="own-standard"):
    return [line.rating if (line := now(player, rating_list)) else None for player in players]


def load_fide(month, fide_id, name, standard, k=20, rapid=0):
    FideList.objects.update(speeds="")
    loaded = FideList.objects.create(month=month, speeds="standard rapid blitz", loading=False)
    figures = {"standard": standard, "standard_k": k, "rapid": rapid, "rapid_k": 0, "blitz": 0, "blitz_k": 0}
    FidePlayer.objects.create(fide_list=loaded, fide_id=fide_id, name=name, birth_year=0, **figures)
    adopt_fide_list()


def test_the_next_tournament_starts_from_the_new_rating(pair):
    first = match(pair, [1800, 1800], "10")
    assert starts(first) == [(1800, 20), (1800, 20)]
    assert starts(open_event(pair, day=APRIL)) == [(1810, 20), (1790, 20)]


def test_a_newcomer_starts_from_the_entry_rating_and_is_listed_once_they_have_played(pair):
    tournament = open_event(pair)
    assert (starts(tournament), ratings(pair)) == ([(0, 40), (0, 40)], [None, None])
    play(tournament, "10")
    assert ratings(pair) == [1520, 1480]


def test_correcting_a_newcomers_year_of_birth_leaves_them_new(pair):
    tournament = match(pair, [], "10")
    match(pair, [], "10", day=APRIL)
    correct_entry(tournament, None, tournament.entries.first(), birth_year=1980)
    assert starts(tournament) == [(0, 40), (0, 40)]


def test_a_change_is_rounded_once_from_its_exact_value(pair):
    # 20 × (1 − 1 / (1 + 10^(−127/400))) = 6.499
    match(pair, [1927, 1800], "10")
    assert ratings(pair) == [1933, 1794]


def test_k_falls_after_thirty_games_and_the_old_event_keeps_its_own(pair):
    first = match(pair, [], *["=="] * 30)
    assert starts(open_event(pair, day=APRIL)) == [(1500, 20), (1500, 20)]
    recalculate_ratings(first)
    assert rate_stored(first, load_crosstable(first))[1][:3] == (1500, 23, 40)


def test_k_stays_at_10_after_a_fall_from_2400(pair):
    match(pair, [2395, 2395], "10")
    match(pair, [], "01", "01", day=APRIL)
    assert starts(open_event(pair, day=MAY)) == [(2394, 10), (2406, 10)]


def test_forfeits_and_unfinished_rounds_are_not_rated(pair):
    match(pair, [1800, 1800], "+-", "??")
    assert [(now(player).rating, now(player).total_games) for player in pair] == [(1800, 0)] * 2


def test_a_correction_moves_the_current_rating_but_not_a_later_tournament(pair):
    first = match(pair, [1800, 1800], "10")
    second = match(pair, [], "==", day=APRIL)
    assert ratings(pair) == [1809, 1791]
    correct(first, 1, "01")
    assert (ratings(pair), starts(second)) == ([1789, 1811], [(1810, 20), (1790, 20)])


def test_overlapping_tournaments_both_count(pair):
    one, other = open_event(pair, [1800, 1800]), open_event(pair, day=date(2026, 3, 1))
    play(one, "10")
    play(other, "10")
    assert ratings(pair) == [1820, 1780]


def test_deleting_and_restoring_a_tournament(pair):
    first = match(pair, [1800, 1800], "10")
    change(first, deleted_at=timezone.now())
    assert ratings(pair) == [None, None]
    change(first, deleted_at=None)
    match(pair, [], "==", day=APRIL)
    change(first, deleted_at=timezone.now())
    assert ratings(pair) == [1799, 1801]
    change(first, deleted_at=None)
    assert ratings(pair) == [1809, 1791]


def test_a_tournament_moved_to_another_list_takes_its_changes_along(pair):
    tournament = match(pair, [1800, 1800], "10")
    change(tournament, speed="rapid")
    assert (ratings(pair), ratings(pair, "own-rapid")) == ([None, None], [1810, 1790])
    change(tournament, rated_on="")
    assert ratings(pair, "own-rapid") == [None, None]


def test_an_old_import_is_history_and_leaves_the_newer_rating(pair):
    match(pair, [2000, 2000], "10")
    match(pair, [1400, 1400], "10", day=date(2015, 5, 1), imported=True)
    assert ratings(pair) == [2010, 1990]
    assert LedgerRow.objects.get(player=pair[0], since__year=2015).rating == 1410


def test_an_import_starts_from_the_list_of_its_day_whatever_was_played_since(pair):
    match(pair, [2000, None], "10")
    in_order = starts(open_event(pair, day=APRIL))
    match(pair, [], "10", "10", day=MAY)
    assert starts(open_event(pair, day=APRIL, imported=True)) == in_order == [(2001, 20), (1498, 40)]
    assert starts(open_event(pair, day=APRIL, end_date=MAY, imported=True)) == in_order
    assert starts(open_event(pair, day=date(2015, 5, 1), imported=True)) == [(2000, 20), (0, 40)]


def test_a_typed_rating_cannot_rewrite_one_that_others_rely_on(pair, organiser, rival):
    open_event(pair, [1800, 1800], owner=organiser)
    theirs = match(pair, [2600, 2600], "10", owner=rival, day=APRIL)
    assert (starts(theirs)[0][0], ratings(pair)) == (2600, [1805, 1795])
    assert starts(open_event(pair, day=MAY))[0] == (1805, 20)


def test_correcting_a_first_typed_rating_corrects_the_list(pair):
    tournament = match(pair, [1580, 1850], "10")
    entry = tournament.entries.first()
    set_start_ratings(tournament, [entry], {entry.player_id: 1850})
    entry.save()
    recalculate_ratings(tournament)
    assert ratings(pair) == [1860, 1840]


def test_entries_made_in_advance_follow_the_list_until_round_one(pair):
    first = open_event(pair, [1800, 1800])
    second = open_event(pair, [None, 1750], day=APRIL)
    play(first, "10")
    refresh_start_ratings(second)
    assert starts(second) == [(1810, 20), (1750, 20)]
    play(second, "==")
    correct(first, 1, "01")
    refresh_start_ratings(second)
    assert starts(second)[0] == (1810, 20)


def test_list_settings_affect_later_tournaments_only(pair):
    first = match(pair, [2000, 1608], "10")
    ListSettings.objects.create(rating_list="own-standard", fide_table=True, older_k=True, entry_rating=1000)
    recalculate_ratings(first)
    assert rate_stored(first, load_crosstable(first))[1].change == pytest.approx(190, abs=0.5)
    later = match(people("Eke, Dana", "Falk, Finn"), [1392], "10", day=APRIL)
    assert starts(later) == [(1392, 15), (0, 30)]
    assert rate_stored(later, load_crosstable(later))[2].start == 1000
    assert rate_stored(later, load_crosstable(later))[1].change == 120


def test_an_own_rating_stops_at_100(pair):
    match(pair, [105, 105], "10")
    assert ratings(pair) == [115, 100]


def test_fide_changes_are_expected_until_the_next_list(pair):
    pair[0].fide_id = 1_700_001
    pair[0].save()
    load_fide(date(2026, 3, 1), 1_700_001, "Berg, Anna", 2000, k=40)
    assert starts(match(pair, [None, 2000], "10", rated_on="fide")) == [(2000, 40), (2000, 20)]
    assert (ratings(pair, FIDE), current_ratings([pair[0].pk], FIDE)) == ([2020, 1990], {pair[0].pk: 2000})
    match(pair, [], "10", rated_on="fide", day=APRIL)
    load_fide(date(2026, 4, 1), 1_700_001, "Berg, Anna", 2033)
    assert (now(pair[0], FIDE).published, now(pair[0], FIDE).rating) == (2033, 2053)


def test_correcting_a_fide_id_drops_the_namesakes_rating(admin):
    (anna,) = people("Berg, Anna", fide_id=1_700_001)
    load_fide(date(2026, 3, 1), 1_700_001, "Berg, Anna", 2300)
    load_fide(date(2026, 4, 1), 1_700_002, "Berg, Anna", 1600)
    before, anna.fide_id = anna.person_fields() | {"birth_date": None}, 1_700_002
    player_edited.send(None, player=anna, before=before, user=admin)
    assert (now(anna, FIDE).rating, now(anna, FIDE).peak) == (1600, 1600)


def test_a_junk_fide_id_brings_no_rating(pair):
    pair[0].fide_id = 1_700_001
    pair[0].save()
    load_fide(date(2026, 3, 1), 1_700_001, "Someone, Else", 2700)
    assert starts(open_event(pair, rated_on="fide")) == [(0, 0), (0, 0)]


def test_fide_rapid_and_an_own_list_fall_back_on_the_standard_rating(pair, admin):
    type_fide_rating(admin, pair[0], FIDE, date(2026, 2, 1), 2100)
    assert starts(open_event(pair, rated_on="own")) == [(2100, 20), (0, 40)]
    rapid = match(pair, [None, 2100], "10", rated_on="fide", speed="rapid")
    assert (starts(rapid), ratings(pair, "fide-rapid")) == ([(2100, 40), (2100, 20)], [2120, 2090])


def test_the_700_limit_reaches_back_into_the_months_earlier_tournament(pair, django_capture_on_commit_callbacks):
    first = match(pair, [2000, 2000], *["10"] * 20, rated_on="fide")
    with django_capture_on_commit_callbacks(execute=True):
        match(pair, [], *["=="] * 19, rated_on="fide", day=date(2026, 3, 20))
    revision = first.revision
    first.refresh_from_db()
    assert first.revision > revision
    assert (rate_stored(first, load_crosstable(first))[1].k, ratings(pair, FIDE)) == (17, [2170, 1830])


def test_a_merge_renews_the_pages_of_the_months_other_tournament(pair, admin, django_capture_on_commit_callbacks):
    first = match(pair, [2000, 2000], "10", rated_on="fide")
    twin, other = people("Berg, A.", "Eng, Eva")
    match([twin, other], [2000, 2000], "10", rated_on="fide", day=date(2026, 3, 20))
    first.refresh_from_db()
    revision = first.revision
    with django_capture_on_commit_callbacks(execute=True):
        players_merging.send(None, kept=pair[0], dropped=twin, user=admin)
    first.refresh_from_db()
    assert first.revision > revision


def test_fide_events_imported_in_any_order_end_at_the_newest(pair):
    for day, rating in ((APRIL, 2100), (date(2019, 6, 1), 1700), (date(2026, 2, 7), 2050)):
        match(pair, [rating, rating], "10", rated_on="fide", day=day, imported=True)
    assert ratings(pair, FIDE) == [2110, 2090]


def test_another_organisers_typed_fide_rating_is_not_published(pair, organiser, rival):
    open_event(pair, [2000, 2000], rated_on="fide", owner=organiser)
    open_event(pair, [2700], rated_on="fide", owner=rival, day=APRIL)
    assert ratings(pair, FIDE) == [2000, 2000]
    open_event(pair, [2015], rated_on="fide", owner=organiser, day=MAY)
    assert ratings(pair, FIDE) == [2015, 2000]


def test_an_adjustment_is_logged_and_later_corrections_still_tell(pair, admin, organiser):
    tournament = match(pair, [1800, 1800], "10")
    with pytest.raises(Refused, match="administrator"):
        adjust_rating(organiser, pair[0], "own-standard", 1900, "Mine")
    adjust_rating(admin, pair[0], "own-standard", 1900, "Results abroad")
    assert (now(pair[0]).rating, now(pair[0]).by, now(pair[0]).note) == (1900, admin, "Results abroad")
    correct(tournament, 1, "==")
    assert now(pair[0]).rating == 1890


@pytest.mark.parametrize(("facts", "k"), [((0, 3, False), 40), ((0, 99, True), 10), ((25, 99, False), 25)])
def test_an_organiser_sets_what_k_depends_on(organiser, rival, facts, k):
    pair = people("Berg, Anna", "Dahl, Carl", created_by=organiser)
    match(pair, [1800, 1800], "10", owner=organiser)
    set_facts(organiser, pair[0], "own-standard", *facts)
    assert starts(open_event(pair, owner=rival, day=APRIL))[0] == (1810, k)
    match(pair, [], "10", owner=rival, day=MAY)
    with pytest.raises(Refused, match="another organiser"):
        set_facts(organiser, pair[0], "own-standard", *facts)


def test_merged_records_add_their_changes_to_the_stated_rating(pair, admin):
    (double,) = people("Berg, Ana")
    match(pair, [1800, 1800], "10")
    match([double, *people("Eke, Dana")], [], "10", day=APRIL)
    players_merging.send(None, kept=double, dropped=pair[0], user=admin)
    assert (now(double).rating, now(double).total_games, now(pair[0])) == (1830, 2, None)


def test_recalculation_makes_as_many_queries_for_any_field_and_repeats_no_write():
    counts = []
    for size in (8, 80):
        tournament = store(generate(size, size, 3))
        for _ in range(2):
            with CaptureQueriesContext(connection) as queries:
                recalculate_ratings(tournament)
            counts.append(len(queries))
    assert counts[:2] == counts[2:]
    assert not [query for query in queries if "INSERT" in query["sql"] or 'UPDATE "ratings_ledgerrow"' in query["sql"]]


@pytest.mark.parametrize("seed", range(2))
def test_resuming_from_a_stored_balance_gives_what_the_whole_history_would(admin, seed):
    chance, rated_on = random.Random(seed), ("own", "fide")[seed % 2]
    players, tournaments = people("Berg, Anna", "Dahl, Carl", "Eke, Dana"), []
    for _ in range(40):
        step, day = chance.random(), date(2026, 1, 1) + timedelta(days=10 * chance.randrange(25))
        if step < 0.4 or not tournaments:
            typed = [chance.choice([None, None, 1410, 2000]) for _ in range(2)]
            results = chance.choices(["10", "==", "01", "+-", "??"], k=2)
            options = {"day": day, "rated_on": rated_on, "imported": step < 0.07}
            tournaments.append(match(chance.sample(players, 2), typed, *results, **options))
        elif step < 0.75:
            correct(chance.choice(tournaments), chance.randint(1, 2), chance.choice(["10", "01", "??"]))
        elif step < 0.9:
            changes = [{"deleted_at": timezone.now()}, {"deleted_at": None}, {"start_date": day, "end_date": day}]
            change(chance.choice(tournaments), **chance.choice(changes))
        elif rated_on == "fide":
            type_fide_rating(admin, chance.choice(players), FIDE, day, chance.choice([0, 1500, 2100]))
        else:
            adjust_rating(admin, chance.choice(players), "own-standard", chance.randint(2500, 3000), "")
        stored = list(LedgerRow.objects.order_by("pk").values())
        book = Book([player.pk for player in players], LISTS)
        book.review_all()
        book.save()
        assert list(LedgerRow.objects.order_by("pk").values()) == stored


@pytest.mark.django_db(transaction=True)
def test_tournaments_that_share_players_can_be_recalculated_at_once(pair):
    match(pair, [1800, 1800], "==")
    tournaments = [open_event(pair, [1800, 1800], day=APRIL) for _ in range(4)]
    together = Barrier(len(tournaments))

    def finish(tournament):
        together.wait()
        play(tournament, "10")
        connection.close()

    with ThreadPoolExecutor(len(tournaments)) as threads:
        list(threads.map(finish, tournaments))
    assert list(LedgerRow.objects.filter(until=NOW).order_by("player").values_list("rating", flat=True)) == [1840, 1760]
