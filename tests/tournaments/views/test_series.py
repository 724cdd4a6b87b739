import csv
from fractions import Fraction

from players.rules.people import PersonDetails
from tests.notation import crosstable
from tests.playing import opened, play, start
from tournaments.actions.entries import add_entries
from tournaments.models import Tournament
from tournaments.models.series import Series
from tournaments.rules.crosstable import Result
from tournaments.rules.series import series_points, series_table
from tournaments.rules.standings import rank


def test_players_on_the_same_score_share_their_places_points():
    ranking = rank(crosstable("2000 4w1\n1900 5w1\n1800 6w1\n1700 1b0\n1600 2b0\n1500 3b0"))
    assert series_points(ranking, [10, 8, 5, 1]) == dict.fromkeys((1, 2, 3), Fraction(23, 3)) | dict.fromkeys(
        (4, 5, 6), Fraction(1, 3)
    )
    assert series_points(ranking) == {1: 1, 2: 1, 3: 1, 4: 0, 5: 0, 6: 0}


def test_the_best_results_count_and_ties_go_by_the_best_single_one():
    table = series_table([{"a": 5, "b": 6, "c": 5, "d": 5}, {"a": 5, "b": 4, "c": 5, "d": 5}, {"a": 1}], best=2)
    assert [(each.rank, each.who, each.total) for each in table] == [
        (1, "b", 10),
        (2, "a", 10),
        (3, "c", 10),
        (3, "d", 10),
    ]
    assert table[1].counted == {0, 1}


def rows(client, query=""):
    return list(csv.reader(client.get(f"/series/grand-prix/?format=csv{query}").content.decode().splitlines()))[1:]


def test_a_series_from_its_form_to_its_table(desk, client, organiser):
    spring, autumn = opened(organiser, 4, name="Spring", rounds_planned=1), opened(organiser, 0, name="Autumn")
    members = list(spring.entries.all())
    add_entries(
        autumn,
        organiser,
        [PersonDetails(each.name, each.rating) for each in members],
        [each.player for each in members],
    )
    play(spring, 1)  # Abel and Dahl win
    play(autumn, 1, Result.DRAW)
    typed = {"name": "Grand Prix", "by_place": "10-8 6;4", "tournaments": [spring.pk, autumn.pk]}
    assert "No place can get more" in desk.post("/manage/series/new/", typed | {"by_place": "1, 2"}).text
    assert desk.post("/manage/series/new/", typed).url == "/series/grand-prix/"
    assert [(row[0], row[1], float(row[3])) for row in rows(client)] == [
        ("1", "Abel", 16),
        ("1", "Dahl", 16),
        ("3", "Berg", 12),
        ("3", "Cruz", 12),
    ]
    assert [row[:2] for row in rows(client, "&rating_below=1925")] == [["1", "Dahl"], ["2", "Cruz"]]
    assert "/series/grand-prix/" in client.get(spring.get_absolute_url()).text

    Tournament.objects.filter(pk=autumn.pk).update(visibility="link")
    assert "Autumn" not in client.get("/series/grand-prix/").text
    assert float(rows(client)[0][3]) == 9
    desk.post("/series/grand-prix/manage/", {"delete": ""})
    assert not Series.objects.exists()
    assert "/series/" not in client.get(spring.get_absolute_url()).text


def test_a_running_tournament_says_which_round_is_counted(client, organiser):
    begun, further = opened(organiser, 4, name="Spring"), opened(organiser, 4, name="Autumn")
    Series.objects.create(name="Grand Prix", slug="grand-prix", owner=organiser).tournaments.set([begun, further])
    start(begun, 1)
    play(further, 1)
    start(further, 2)
    page = client.get("/series/grand-prix/").text
    assert (page.count("not counted yet"), page.count("counted up to round 1")) == (1, 1)
