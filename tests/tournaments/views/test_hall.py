import csv
import re
from datetime import date

import pytest
from django.utils.html import strip_tags

from tests.factories import field, store
from tests.generator import generate
from tests.playing import entry, opened, play, start
from tournaments.rules.format import ROUND_ROBIN


@pytest.fixture
def table():
    return generate(2, 9, 5, played=2)


@pytest.fixture
def tournament(organiser, table):
    return store(table, organiser, slug="open", start_date=date(2026, 5, 1))


def test_the_list_shows_mean_and_category(client, db):
    table = field(6)
    st_louis_2014 = [2877, 2805, 2801, 2787, 2772, 2768]
    store(
        table._replace(players={n: p._replace(rating=st_louis_2014[n - 1]) for n, p in table.players.items()}), slug="a"
    )
    [row] = csv.DictReader(client.get("/?format=csv").content.decode("utf-8-sig").splitlines())
    assert (row["Mean"], row["Cat."], row["Status"]) == ("2802", "23", "Not started")
    assert re.search(r"Mean rating 2802.*Category 23", client.get("/t/a/").text, re.S)


def test_the_list_makes_as_many_queries_for_many_tournaments(client, tournament, table, django_assert_num_queries):
    for _ in range(2):
        with django_assert_num_queries(8):
            client.get("/")
        store(table)


def test_a_round_lists_its_games_in_board_order(client, tournament, table):
    rows = list(csv.DictReader(client.get("/t/open/round/2/?format=csv").content.decode("utf-8-sig").splitlines()))
    games = [(row["White"], row["Result"].lstrip("'"), row["Black"]) for row in rows if row["Bd"]]
    assert games == [(game.white.name, game.result.label, game.black.name) for game in table.games(2)]


def test_a_draft_is_not_public(client, tournament, table):
    tournament.rounds.filter(number=2).update(published=False)
    page = client.get("/t/open/round/2/").text
    assert "not out yet" in page
    assert not any(player.name in page for player in table.players.values())
    assert client.get("/t/open/round/6/").status_code == 404


def test_a_name_is_found_without_scripts_accents_or_order(client, tournament):
    tournament.entries.filter(number=3).update(name="Sørensen, Åse")
    assert client.get("/t/open/find/?q=ase+soren").text.count("data-follow=") == 1


def test_a_followed_card_gives_board_colour_and_opponent(client, tournament, table):
    game = table.games(2)[1]
    person = tournament.entries.get(number=game.black.number).player_id
    card = client.get(f"/t/open/followed/?players=junk,{person},999999").text
    assert card.count("<article") == 1
    assert re.search(rf"Board</span> <strong>2<.*Black</strong> against <bdi>{game.white.name}", card, re.S)


def test_a_round_robin_s_schedule_foresees_the_berger_table(client, db):
    table = generate(1, 4, 3, played=1, format=ROUND_ROBIN)
    store(table, slug="rr")
    numbers = {player.name: number for number, player in table.players.items()}
    games = re.findall(r"<bdi>(.*?)</bdi> – <bdi>(.*?)</bdi>", client.get("/t/rr/schedule/").text)
    assert [(numbers[white], numbers[black]) for white, black in games] == [(4, 3), (1, 2), (2, 4), (3, 1)]


def test_a_round_time_without_a_day_is_on_the_day_before_it(client, desk, tournament):
    times = {"times": "save", "time_1": "10:00", "day_2": "2026-05-02", "time_2": "09:30", "time_3": "15:00"}
    desk.post("/t/open/manage/hall/", times)
    starts = re.findall(r"\w+ \d May, \d\d:\d\d", client.get("/t/open/schedule/").text)
    assert starts == ["Fri 1 May, 10:00", "Sat 2 May, 09:30", "Sat 2 May, 15:00"]


def test_round_days_out_of_order_store_nothing(desk, tournament):
    page = desk.post("/t/open/manage/hall/", {"times": "save", "day_1": "2026-05-03", "day_2": "2026-05-02"}).text
    assert "before an earlier round" in page
    assert 'value="2026-05-03"' in page
    assert not tournament.round_times.exists()


def test_the_poster_never_shows_an_address_that_phones_cannot_reach(desk, tournament, settings):
    assert "serve --lan" in desk.get("/t/open/manage/poster/", headers={"Host": "localhost"}).text
    settings.PUBLIC_URL = "https://chess.example"
    assert "https://chess.example/t/open/" in desk.get("/t/open/manage/poster/").text


def words(page):
    return " ".join(strip_tags(page.text.replace("<", " <")).split())


@pytest.mark.parametrize("page", ["manage/print/boards/", "manage/print/names/", "round/1/", "find/", "projector/"])
def test_a_round_robins_free_player_is_on_every_list(desk, organiser, page):
    tournament = opened(organiser, 5, system="round-robin")
    start(tournament, 1)
    # In Berger's table for five or six players, number 1 meets number 6 in round 1.
    assert re.search(r"Abel (2000 0 )?Free this round", words(desk.get(tournament.get_absolute_url() + page)))


def test_the_sheet_of_boards_names_those_who_are_not_paired(desk, organiser):
    tournament = opened(organiser, 5)
    tournament.entries.filter(name="Cruz").update(withdrawn_from=1)
    start(tournament, 1)
    assert "Not paired: Cruz" in words(desk.get(tournament.get_absolute_url() + "manage/print/boards/"))


def test_a_followed_card_says_after_which_round_the_rank_is(client, organiser):
    tournament = opened(organiser, 6, rounds_planned=2)
    play(tournament, 1)
    start(tournament, 2)
    address = f"/t/{tournament.slug}/followed/?players={entry(tournament, 'Abel').player_id}"
    assert "Round 2 After round 1: rank 1, score 1" in words(client.get(address))
    card = client.get(f"/t/{tournament.slug}/player/{entry(tournament, 'Abel').pk}/")
    assert "Rank after round 1 1 Points after round 1 1 " in words(card)


def test_a_player_alone_makes_no_category(client, db):
    table = field(1)
    store(table._replace(players={1: table.players[1]._replace(rating=2340)}), slug="alone")
    assert "Category" not in client.get("/t/alone/").text
    assert client.get("/api/tournaments/alone/").json()["category"] is None
