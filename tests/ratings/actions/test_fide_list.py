import random
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.actions.matching import store_players
from players.rules.people import PersonDetails
from players.shared.refusals import BadFile, Refused
from ratings.actions import fide_list
from ratings.actions.suggestions import suggest
from ratings.models import current_ratings
from ratings.models.fide_list import FideList, FideNames, FidePlayer, fide_months, fide_records, search_fide
from tests.fide_files import PEOPLE, Listed, load, single_txt, txt
from tests.sites import Site

pytestmark = pytest.mark.django_db

ANNA, FEBRUARY, MARCH = PEOPLE[0], date(2026, 2, 1), date(2026, 3, 1)


@pytest.fixture
def small_steps(monkeypatch):
    for name, size in {"_RUN": 40, "_CHUNK": 7, "_TRANSACTION": 25, "_PAGES": 3}.items():
        monkeypatch.setattr(fide_list, name, size)


def crowd(size):
    return [Listed(n, f"Player{n}, Pat", 1400 + n % 999) for n in random.Random(3).sample(range(10**5, 10**8), size)]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("berg", ["Berg, Anna", "Bergman, Olle"]),
        ("ber", ["Bergman, Olle", "Berg, Anna"]),
        ("ANNA b", ["Berg, Anna"]),
        ("maria müller", ["Mueller, Eva Maria"]),
        ("mue", ["Mueller, Eva Maria"]),
        ("li wu", ["Wu, Li"]),
        ("1700456", ["Bergman, Olle"]),
        *((query, []) for query in ("", "b", "erg", "anna olle", "9" * 30, "berg 17", "berg 3")),
    ],
)
def test_search(query, found):
    load(txt())
    assert [record.name for record in search_fide(query)] == found


def test_a_new_list_replaces_the_old_one_whole(small_steps):
    load(txt())
    people = crowd(130)
    load(txt(people + people[:1]))
    records = fide_records([one.fide_id for one in people + PEOPLE])
    assert {n: record.described().rating for n, record in records.items()} == {p.fide_id: p.standard for p in people}
    assert (FidePlayer.objects.count(), FideList.objects.get().size) == (130, 130)
    assert not FideNames.objects.filter(stem="ber").exists()
    assert search_fide("pat", 1)[0].fide_id == max(people, key=lambda one: one.standard).fide_id


def test_the_old_list_serves_until_the_new_one_is_complete(small_steps):
    load(txt())
    seen = []
    load(
        txt(crowd(130)),
        progress=lambda percent: seen.append((percent, len(search_fide("berg")), len(search_fide("pat")))),
    )
    assert seen == sorted(seen, key=lambda step: step[0])
    assert ({step[1:] for step in seen[:-1]}, seen[-1]) == ({(2, 0)}, (100, 0, 10))


def test_a_broken_file_leaves_the_old_list(small_steps):
    load(txt(), month=FEBRUARY)
    pages = FideNames.objects.count()
    with pytest.raises(BadFile, match="Line 131"):
        load(txt(crowd(130))[:-50])
    assert (FidePlayer.objects.count(), FideNames.objects.count(), fide_months()["blitz"]) == (4, pages, FEBRUARY)


def test_a_list_of_one_speed_leaves_the_other_speeds():
    load(txt(), month=FEBRUARY)
    load(single_txt([ANNA._replace(rapid=2222)], "rapid"), "rapid_rating_list.txt")
    [record] = search_fide("anna")
    assert record.ratings == {"standard": (2105, 20, FEBRUARY), "rapid": (2222, 20, MARCH), "blitz": (0, 0, FEBRUARY)}


def test_a_month_yet_to_come_is_refused():
    with pytest.raises(Refused, match="not yet published"):
        load(txt(), month=date.today() + timedelta(days=70))


def test_one_list_loads_at_a_time_and_a_dead_loader_is_given_up():
    other = fide_list.begin_loading("other.zip")
    with pytest.raises(Refused, match="Another list"):
        load(txt())
    FideList.objects.update(updated=other.updated - timedelta(minutes=3))
    load(txt())
    assert FideList.objects.get().size == 4


def test_the_type_ahead_joins_the_registry_and_the_list():
    anna, junk = store_players(
        [PersonDetails("Anna Berg", fide_id=ANNA.fide_id), PersonDetails("Bo Berg", fide_id=1700456)], None
    )
    load(txt())
    assert current_ratings([anna.pk, junk.pk], "fide-rapid") == {anna.pk: 2050}
    assert [
        (one.person.name, one.person.rating, one.player) for one in suggest("berg", "fide-rapid", "rapid", user=None)
    ] == [
        ("Anna Berg", 2050, anna),
        ("Bo Berg", 0, junk),
        ("Bergman, Olle", 2380, None),
    ]
    assert suggest("olle", user=None)[0].person == PersonDetails(
        "Bergman, Olle", 2410, "IM", "m", "SWE", "", 1700456, 1990, k=20
    )


def test_the_type_ahead_scans_no_long_table():
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL rightly scans tables as small as these")
    store_players([PersonDetails("Anna Berg", fide_id=ANNA.fide_id)], None)
    load(txt())
    with CaptureQueriesContext(connection) as queries:
        suggest("berg an", user=None), suggest("1712345", user=None)
    with connection.cursor() as cursor:
        steps = {row[3] for query in list(queries) for row in cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}")}
    assert {step for step in steps if step.startswith("SCAN")} == {"SCAN ratings_fidelist"}


def test_the_command(tmp_path):
    (tmp_path / "list.txt").write_bytes(single_txt(PEOPLE, "rapid"))
    done = Site(tmp_path).run("fide-list", tmp_path / "list.txt", "--speed", "rapid")
    assert done.stdout == "Loaded 2 players: rapid, March 2026.\n"
