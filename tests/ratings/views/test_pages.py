import re
from datetime import date
from html import unescape

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from players.models import Player
from ratings.charts import date_ticks, round_ticks
from ratings.models import ListSettings
from ratings.views.words import rating_class
from tests.factories import store
from tests.generator import generate
from tests.notation import crosstable
from tests.ratings.club import match, now, people
from tests.tournaments.rules.test_rating import gauntlet
from tournaments.actions.rating import recalculate_ratings
from tournaments.models.loading import load_crosstable

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(organiser):
    """Anna beats Carl in March and draws with Dana in May."""
    born = {"birth_year": 1990, "birth_date": date(1990, 7, 19)}
    (anna,) = people("Berg, Anna", sex="w", club="Örn Rooks", federation="NOR", created_by=organiser, **born)
    (carl,) = people("Dahl, <b>Carl</b>", birth_year=1950, federation="SWE")
    (dana,) = people("Eke, Dana", sex="w", birth_year=date.today().year - 10)
    match([anna, carl], [1800, 1800], "10", name="March Cup", owner=organiser)
    match([dana, anna], [1810], "==", day=date(2026, 5, 9), name="May Cup", owner=organiser)
    return anna, carl, dana


def words(html):
    return " ".join(unescape(strip_tags(re.sub(r"<(td|dd|dt)", r" <\1", html))).split())


def read(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return words(response.text)


def listed(client, query):
    rows = client.get(f"/ratings/?format=csv&{query}").content.decode("utf-8-sig").splitlines()[1:]
    return [re.search(r"(Berg|Dahl|Eke).*?,(\d{4}),", row).expand(r"\1 \2") for row in rows]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["Berg 1810", "Eke 1810", "Dahl 1790"]),
        ("on=2026-04-01", ["Berg 1810", "Dahl 1790"]),
        ("on=2026-03-06", []),
        ("group=women", ["Berg 1810", "Eke 1810"]),
        ("group=juniors", ["Eke 1810"]),
        ("group=seniors", ["Dahl 1790"]),
        ("club=örn+rooks", ["Berg 1810"]),
        ("federation=swe", ["Dahl 1790"]),
        ("list=own-blitz", []),
    ],
)
def test_the_list_and_its_filters(client, club, query, expected):
    assert listed(client, query) == expected


def test_the_list_opens_at_one_that_is_in_use_and_says_what_is_expected(client):
    match(people("Berg, Anna", "Dahl, Carl"), [1800, 1800], "10", rated_on="fide")
    page = read(client, "/ratings/")
    assert "Berg, Anna 1810 +10 1800 1" in page
    assert "changes expected" in page


def test_the_list_has_pages(client, club, monkeypatch):
    monkeypatch.setattr("ratings.views.lists.PAGE", 2)
    assert "Next" in read(client, "/ratings/")
    assert "3 Dahl" in read(client, "/ratings/?page=2")


@pytest.mark.parametrize("query", ["page=0", "page=x", "page=²", "page=99999999999999999999", "list=own"])
def test_an_impossible_address_is_not_found(client, query):
    assert client.get(f"/ratings/?{query}").status_code == 404


def test_an_impossible_date_is_named(client, club):
    assert "Enter a valid date" in read(client, "/ratings/?on=2026-02-30")


def test_a_profile_tells_the_story_without_private_data(client, club):
    html = client.get(f"/players/{club[0].pk}/").text
    page = words(html)
    for fact in ("Rating 1810", "K is 20 because the player is established", "Strong club player", "White 1 0 0 100%"):
        assert fact in page
    assert "March Cup Standard 1/1 2600 1800 20 +10.0 1810" in page
    assert "Eke, Dana 0 1 0 ½/1" in page
    assert "<polyline" in html
    assert not re.search(r"1990-07|19 Jul|<b>Carl|Rating and K", html)


def test_an_unrated_player_sees_how_many_games_are_needed(client):
    pair = people("Berg, Anna", "Dahl, Carl")
    match(pair, [None, 1800], "10", "==", "01", rated_on="fide")
    assert "2 more games needed" in read(client, f"/players/{pair[0].pk}/")


def test_records(client, club):
    page = read(client, "/ratings/records/")
    assert "Berg, Anna 1810 Mar 2026" in page
    assert "Berg, Anna March Cup +10.0" in page
    assert page.index("May Cup 2026 2 1810") < page.index("March Cup 2026 2 1800")


def test_comparing(client, club):
    anna, carl, dana = club
    response = client.get(f"/ratings/compare/?player={anna.pk}&player={carl.pk}&player=0&player=x&q=dana")
    assert "Berg, Anna 1810 1810 2 1/1" in words(response.text)
    assert f"player={anna.pk}&amp;player={carl.pk}&amp;player={dana.pk}" in response.text


def test_the_pages_make_as_many_queries_on_a_larger_site(client, club):
    def count():
        with CaptureQueriesContext(connection) as queries:
            for path in ("/ratings/", "/ratings/records/", f"/players/{club[0].pk}/"):
                read(client, path)
        return len(queries)

    small = count()
    recalculate_ratings(store(generate(1, 60, 3)))
    for rival in Player.objects.order_by("-pk")[:5]:
        match([club[0], rival], [], "10")
    assert count() == small


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("rating=2813&games=1787%2B 2025%2B 2310%2B 2400%2B 2505=", "New rating 2810 Change −2.50"),
        ("rating=2450&games=2300 1%0A2400 w%0A%0A2500 0,5%0A2600 0", "(FIDE) 2545 Performance (rule of 400) 2550"),
        ("rating=2600&k=10&rules=elo&games=2000 1", "Change +0.31"),
        ("rating=2601&rules=fide-fast&games=2001 1", "1 game is not rated"),
        ("games=1902= 1877 ½ 1884 1, 2012- 1832 1", "The first rating would be 1922"),
        ("games=1902 1%0A21000 1", "Line 2: “21000 1” is not"),
        ("games=1902", "Line 1"),
        ("ratings=2877 2805, 2801 2787 2772 2768", "2802: category 23"),
        ("ratings=2877 28o5", "“28o5” is not a rating"),
    ],
)
def test_the_calculator(client, query, expected):
    assert expected in read(client, f"/ratings/calculator/?{query}")


def test_the_administrator_adjusts_and_the_reason_stays_private(admin_client, client, club):
    path = f"/manage/players/{club[0].pk}/rating/"
    assert "3500" in admin_client.post(path, {"change": "rating", "rating": 21000, "note": "Slip"}).text
    page = admin_client.post(path, {"change": "rating", "rating": 1900, "note": "Sandbagging"}, follow=True)
    assert "admin +90, to 1900 · Sandbagging" in words(page.text)
    public = read(client, f"/players/{club[0].pk}/")
    assert "Adjusted by the administrator" in public
    assert "Sandbagging" not in public
    admin_client.post(f"{path}?list=fide-rapid", {"change": "rating", "month": "2026-06", "rating": 1950, "k": 40})
    assert "K is 40 because that is the K on FIDE's list" in read(client, f"/players/{club[0].pk}/?list=fide-rapid")


def test_an_organiser_sets_k_for_their_own_player_and_nothing_more(desk, client, club):
    path = f"/manage/players/{club[0].pk}/rating/"
    desk.post(path, {"change": "facts", "games": 50, "reached_2400": "on"})
    desk.post(path, {"change": "rating", "rating": 2500, "note": "Mine"})
    assert "K is 10 because" in read(client, f"/players/{club[0].pk}/")
    assert now(club[0]).rating == 1810
    match(club[:2], [], "10", name="Another organiser's")
    assert desk.get(path).status_code == desk.get(f"/manage/players/{club[0].pk}/").status_code == 403
    assert desk.get("/manage/ratings/").status_code == 403


def test_a_newcomer_is_unrated_and_counts_provisionally_from_the_entry_rating(client):
    players = people("Berg, Anna", "Neu, Nina")
    tournament = match(players, [1200], "01")
    address, newcomer = tournament.get_absolute_url(), tournament.entries.last()
    standings = read(client, address)
    assert "Neu, Nina 1500* 1" in standings
    assert "Mean rating 1200" in standings
    assert re.findall("Anna|Nina", read(client, f"{address}?unrated=1")) == ["Nina", "Nina"]  # podium and table
    card = read(client, f"{address}player/{newcomer.pk}/")
    assert "Provisional rating 1500 K 40 Change +6.0" in card
    assert "+6.04 counts as +6." in card
    assert "Provisional entry rating" in read(client, f"/players/{players[1].pk}/")


def test_the_administrator_sets_a_list_up(admin_client):
    for rating in (900, 1000):
        admin_client.post("/manage/ratings/?list=own-rapid", {"entry_rating": rating, "older_k": "on"})
    assert list(ListSettings.objects.values_list("rating_list", "entry_rating", "older_k")) == [
        ("own-rapid", 1000, True)
    ]


def test_a_card_shows_stakes_performances_and_norms(client):
    tournament = store(gauntlet(2400, [2400] * 9, "111111=0?"), rated_on="fide")
    pieces = "{% load rating_pieces %}{% rating_stakes t x 1 9 %} {% rating_summary t x 1 %}{% norms t x 1 %}"
    card = words(Template(pieces).render(Context({"t": tournament, "x": load_crosstable(tournament)})))
    needed = "GM norm: a draw in the last game appears to be enough"
    for fact in ("win +5.0, draw 0.0, loss −5.0", "Expected change +25.0", "(FIDE) 2651", "(rule of 400) 2650", needed):
        assert fact in card
    assert needed in read(client, f"/t/{tournament.slug}/norms/")


@pytest.mark.parametrize(
    ("rating", "sex", "name"),
    [
        (999, "", "Beginner"),
        (1000, "", "Novice"),
        (2100, "w", "Expert · WFM level"),
        (2750, "w", "GM level"),
        (2751, "m", "World-title contender"),
    ],
)
def test_classes(rating, sex, name):
    assert rating_class(rating, sex) == name


def test_a_charts_axes_have_few_round_ticks():
    assert [label for _, label in round_ticks(1487, 1622)] == ["1450", "1500", "1550", "1600", "1650"]
    assert [label for _, label in date_ticks(date(2019, 3, 2), date(2026, 5, 1))] == ["2020", "2022", "2024", "2026"]


def test_a_large_club_or_federation_is_filtered_like_a_small_one(client, club, monkeypatch):
    monkeypatch.setattr("ratings.models.queries._FEW", 1)
    assert listed(client, "club=orn+rooks") == listed(client, "federation=nor") == ["Berg 1810"]
    assert listed(client, "club=orn+rooks&federation=SWE") == []


def test_a_card_says_when_its_change_is_ahead_of_the_standings(client):
    tournament = store(crosstable("2000 2w1\n1900 1b0\n1800 4w?\n1700 3b?"))
    cards = [read(client, f"{tournament.get_absolute_url()}player/{entry.pk}/") for entry in tournament.entries.all()]
    assert ["includes the round being played" in card for card in cards] == [True, True, False, False]
