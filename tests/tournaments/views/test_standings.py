"""The public pages: standings, crosstable, card and statistics."""

import csv
import re
from datetime import date
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import field, store
from tests.generator import generate
from tests.notation import EXERCISE, crosstable, with_player
from tournaments.models import Game, Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.models.standings import published_ranking, published_ratings
from tournaments.rules.format import DOUBLE_ROUND_ROBIN
from tournaments.rules.tiebreaks.catalogue import CATALOGUE

pytestmark = pytest.mark.django_db
RUNNING = crosstable("2000 2w0 3b1\n1900 1b1 4w?\n1800 4w½ 1w0\n1700 3b½ 2b?")
PAGES = ["", "crosstable/", "statistics/", "prizes/"]


def text(response):
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def rows(client, tournament, page="", **query):
    response = client.get(f"/t/{tournament.slug}/{page}", {"format": "csv", **query})
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))


def card(client, tournament, number):
    return text(client.get(f"/t/{tournament.slug}/player/{tournament.entries.get(number=number).pk}/"))


def test_final_standings(client):
    tournament = store(EXERCISE, rated_on="fide")
    assert "Final standings" in text(client.get(tournament.get_absolute_url()))
    second = rows(client, tournament)[1]
    assert [second[key] for key in ("Rk", "Name", "Pts", "BH/C1", "SB", "Perf.")] == [
        *("2", "Player 3", "3.5", "13.0", "10.50", "2089")
    ]


def test_places_gained_are_the_difference_from_the_round_before(client):
    tournament = store(EXERCISE)
    before = {row["Name"]: int(row["Rk"]) for row in rows(client, tournament, round=3)}
    after = rows(client, tournament, round=4)
    assert any(row["↕"] for row in after)
    assert all(int(row["↕"] or 0) == before[row["Name"]] - int(row["Rk"]) for row in after)


def test_during_the_last_round_the_standings_are_not_final(client):
    tournament = store(RUNNING)
    page = text(client.get(tournament.get_absolute_url()))
    assert "Standings after round 1" in page
    assert "Final" not in page
    shown = [(row["Name"], row["Pts"], row["Rd 2"]) for row in rows(client, tournament)]
    assert (shown[0], shown[-1]) == (("Player 2", "1", "Bd 1"), ("Player 1", "0", "1"))


def test_the_ranking_is_kept_while_the_complete_rounds_stay_as_they_were():
    tournament = store(RUNNING._replace(rounds=3))

    def after_changing(rows, **values):
        rows.update(**values)
        raise_revisions(Tournament.objects.all())
        tournament.refresh_from_db()
        return published_ranking(tournament), published_ratings(tournament, 1)

    ranking, ratings = published_ranking(tournament), published_ratings(tournament, 1)
    kept = after_changing(Game.objects.filter(round__number=2, white__number__in=(1, 3)), result="==")
    assert (kept[0] is ranking, kept[1] is ratings) == (True, True)
    ranking, ratings = after_changing(Game.objects.filter(round__number=1), result="==")
    assert ({standing.points for standing in ranking}, ratings[1].performance) == ({5}, 1900)
    assert after_changing(Tournament.objects.all(), rated_on="")[1][1].change is None


def test_a_filter_has_its_own_ranks_and_a_clean_address(client):
    tournament = store(with_player(with_player(EXERCISE, 5, sex="w"), 16, sex="w"))
    assert [(row["Rk"], row["Overall"], row["Name"]) for row in rows(client, tournament, women=1)] == [
        ("1", "5", "Player 16"),
        ("2", "9", "Player 5"),
    ]
    address = tournament.get_absolute_url()
    assert client.get(f"{address}?under=&club=&women=1").headers["Location"] == f"{address}?women=1"
    assert "Nobody in this tournament" in text(client.get(address, {"club": "None"}))


@pytest.mark.parametrize(("query", "status"), [("round=x", 404), ("round=6", 404), ("round=-1", 404), ("under=x", 400)])
def test_a_bad_address(client, query, status):
    assert client.get(f"{store(EXERCISE).get_absolute_url()}?{query}").status_code == status


@pytest.mark.parametrize("order", ["rank", "number"])
def test_a_crosstables_numbers_are_its_own_rows(client, order):
    table = rows(client, store(EXERCISE, tiebreaks=["PTS"]), "crosstable/", order=order)
    names = {row["No."]: row["Name"] for row in table}
    (first,) = [row for row in table if row["Name"] == "Player 1"]
    games = [re.fullmatch(r"(\d+)(.+)", first[f"Rd {number}"]).groups() for number in (1, 2, 3)]
    assert [(names[row], result) for row, result in games] == [
        ("Player 9", "w1"),
        ("Player 13", "b½"),
        ("Player 2", "w½"),
    ]


def test_the_grid_of_a_double_round_robin(client):
    tournament = store(crosstable("2000 2w0 2b½\n1900 1b1 1w½", format=DOUBLE_ROUND_ROBIN), tiebreaks=["BH"])
    assert [(row["Name"], row["1"], row["2"]) for row in rows(client, tournament, "crosstable/")] == [
        ("Player 2", "X", "1 ½"),
        ("Player 1", "0 ½", "X"),
    ]


def test_a_card_shows_how_a_forfeit_enters_sonneborn_berger(client):
    page = card(client, store(EXERCISE, tiebreaks=["SB"], start_date=date(2026, 6, 1)), 11)
    assert "Player 9 won by forfeit Not played: the player's own score counts, but at most this opponent's" in page
    assert "1.5 × 1 = 1.5" in page
    assert "1.75 + 0 + 0 + 1.5 + 1.5 = 4.75" in page


def test_a_card_says_what_separates_the_neighbours(client):
    page = card(client, store(EXERCISE, tiebreaks=["BH/C1", "SB"], start_date=date(2026, 6, 1), rated_on="fide"), 1)
    assert "Player 4 Level on points. Buchholz Cut-1 decides: 11.5 for Player 4 against 11 for Player 1." in page
    assert "points, Buchholz Cut-1. Sonneborn-Berger decides: 8 for Player 1 against 7.25 for Player 16." in page
    assert "Player 9 1800 1 0.92 20 +1.6" in page


def test_every_tiebreak_opens_on_every_card(client):
    codes = [code for code, definition in CATALOGUE.items() if not definition.for_teams]
    tournament = store(EXERCISE, tiebreaks=codes)
    for number in (2, 9, 12):
        assert card(client, tournament, number).count("(Article") == len(codes)


def test_a_card_belongs_to_its_tournament(client):
    stranger = store(field(2)).entries.first()
    assert client.get(f"/t/{store(field(2)).slug}/player/{stranger.pk}/").status_code == 404


def test_statistics(client):
    page = text(client.get(f"/t/{store(EXERCISE).slug}/statistics/"))
    assert "1 Player 14 1550 Player 6 1950 400" in page
    assert page.split("Gap ")[1].startswith("2 Player 15 1500 Player 5 2000 500")
    assert "All 16 8 10 2 59" in page


@pytest.mark.parametrize("table", [field(0), field(1), field(6), RUNNING], ids=["empty", "one", "not begun", "running"])
def test_every_page_opens_at_every_stage_and_keeps_names_as_text(client, table):
    if table.players:
        table = with_player(table, 1, name="<b>x</b>", club='"><b>x</b>', federation="<b>")
    tournament = store(table)
    for page in PAGES + [f"player/{entry.pk}/" for entry in tournament.entries.all()]:
        response = client.get(f"/t/{tournament.slug}/{page}")
        assert (response.status_code, "<b>x" in response.text) == (200, False)


@pytest.mark.parametrize("page", PAGES)
def test_queries_do_not_grow_with_the_field(client, page):
    counts = []
    for players in (12, 40):
        tournament = store(generate(1, players, 4))
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/t/{tournament.slug}/{page}")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_filter_offers_its_tick_boxes(client):
    page = client.get(store(EXERCISE).get_absolute_url()).text
    assert re.findall(r'type="checkbox"\s+name="(\w+)"', page) == ["women", "unrated"]
