import csv
from datetime import date

import pytest
from django.test import Client
from django.utils import timezone

from players.actions.matching import store_players
from players.models import Player
from players.rules.people import PersonDetails
from tests.factories import store_tournament
from tests.generator import generate
from tests.league import league, play_round, team
from tests.playing import enter_on, start
from tournaments.actions.rounds import pair, publish
from tournaments.models import Tournament
from tournaments.rules.crosstable import Result

OPEN = "/api/tournaments/open/"
TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "null": type(None), "array": list}


@pytest.fixture
def tournament(organiser):
    table = generate(4, 11, 5, played=3, forfeits=0.1, byes=0.1)
    tournament = store_tournament(table, organiser, slug="open", name="Open", rated_on="own")
    Player.objects.update(birth_date=date(1987, 6, 23), birth_year=1987)
    return tournament


def check(value, schema, schemas):
    if "$ref" in schema:
        shape = schemas[schema["$ref"].rpartition("/")[2]]
        properties, required = shape["properties"], shape["required"]
        assert set(required) <= value.keys() <= properties.keys()
        for name, inner in value.items():
            check(inner, properties[name], schemas)
        return
    assert type(value) in [
        TYPES[name] for name in ([schema["type"]] if isinstance(schema["type"], str) else schema["type"])
    ]
    for inner in value if isinstance(value, list) else ():
        check(inner, schema["items"], schemas)


def download(client, address):
    return list(csv.DictReader(client.get(address).content.decode("utf-8-sig").splitlines()))


def test_every_answer_fits_its_description_and_is_open_cacheable_and_discreet(client, tournament):
    description = client.get(client.get("/api/").json()["openapi"]).json()
    assert len(description["paths"]) == 11
    known = {"number": 2, "board": 1, "player_id": Player.objects.first().pk, "code": "own-standard"}
    teams = league(tournament.owner, 3)
    play_round(teams, 1)
    start(teams, 2)
    addresses = {}
    for path, item in description["paths"].items():
        addresses[path.format(slug=teams.slug, team_id=team(teams, "Brig").pk, **known)] = item
        if "/teams/" not in path and "/boards/" not in path:
            addresses[path.format(slug="open", **known)] = item
    for address, item in addresses.items():
        answer = client.get(address)
        schema = item["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        check(answer.json(), schema, description["components"]["schemas"])
        again = client.get(address, headers={"If-None-Match": answer["ETag"]})
        assert (again.status_code, again["Access-Control-Allow-Origin"]) == (304, "*")
        assert "06-23" not in answer.text
        assert not answer.cookies


@pytest.mark.parametrize("query", ["", "round=1", "rating_below=2000"])
def test_the_standings_are_those_of_the_page(client, tournament, query):
    answer = client.get(f"{OPEN}standings/?{query}").json()
    code, page = answer["tiebreaks"][-1], download(client, f"/t/open/?{query}&format=csv")
    assert page
    assert [
        (row["rank"], row["player"]["name"], row["points"], row["tiebreaks"][-1]) for row in answer["standings"]
    ] == [(int(row["Rk"]), row["Name"], float(row["Pts"]), float(row[code])) for row in page]


def test_the_rating_list_is_that_of_the_page(client, tournament):
    listed = client.get("/api/ratings/own-standard/").json()["results"]
    page = download(client, "/ratings/?format=csv")
    assert [(row["player"]["name"], row["rating"]) for row in listed] == [(r["Name"], int(r["Rating"])) for r in page]
    assert (
        client.get(f"/api/players/{listed[0]['player']['id']}/").json()["ratings"][0]["rating"] == listed[0]["rating"]
    )


def test_a_tournament_stands_once_in_a_history(client, tournament):
    history = client.get(f"/api/players/{Player.objects.first().pk}/").json()["history"]
    assert [line["page"] for line in history] == ["/t/open/"]


def test_a_draft_is_hidden_and_a_result_shows_at_once(client, tournament):
    pair(tournament, None, 4)
    assert (client.get(f"{OPEN}rounds/4/").status_code, client.get(OPEN).json()["round"]) == (404, 3)
    publish(tournament, None, 4)
    before = client.get(f"{OPEN}rounds/4/")
    enter_on(tournament, None, 4, 1, Result.DRAW)
    enter_on(tournament, None, 4, 2, Result.WHITE_WINS_BY_FORFEIT)
    after = client.get(f"{OPEN}rounds/4/", headers={"If-None-Match": before["ETag"]}).json()
    assert [game["result"] for game in after["games"][:3]] == ["1/2-1/2", "+/-", None]
    assert 2 * len(after["games"]) + len(after["byes"]) == 11


def test_a_deleted_tournament_is_gone(client, tournament):
    Tournament.objects.update(deleted_at=timezone.now())
    assert (client.get(OPEN).status_code, client.get("/api/tournaments/").json()["results"]) == (404, [])


def test_errors_are_json_that_another_site_may_read(client, tournament):
    statuses = {
        f"{OPEN}standings/?round=x": 400,
        f"{OPEN}standings/?round=50": 404,
        "/api/players/?page=0": 400,
        "/api/players/?q=%00": 400,
        "/api/ratings/own-rapid/?on=never": 400,
        "/api/ratings/elo/": 404,
        f"/api/players/{10**30}/": 404,
        "/api/nothing/": 404,
    }
    for address, status in statuses.items():
        answer = client.get(address)
        assert (answer.status_code, list(answer.json()), answer["Access-Control-Allow-Origin"]) == (
            status,
            ["error"],
            "*",
        )


def test_it_is_read_only_and_answers_a_preflight(db):
    client = Client(enforce_csrf_checks=True)
    assert client.post("/api/players/").status_code == 405
    assert client.options("/api/players/")["Access-Control-Allow-Headers"] == "If-None-Match"


def test_pages_follow_one_another(client, db, django_assert_num_queries):
    store_players([PersonDetails(f"Pat {n:03}") for n in range(130)] + [PersonDetails("Bo Ek")], None)
    Player.objects.update(public=True)
    with django_assert_num_queries(1):
        first = client.get("/api/players/?q=pat").json()
    second = client.get(first["next"]).json()
    assert [one["name"] for one in first["results"] + second["results"]] == [f"Pat {n:03}" for n in range(130)]
    assert second["next"] is None


def test_another_site_may_leave_out_the_last_slash(client):
    answer = client.get("/api/tournaments?page=2")
    assert (answer.url, answer["Access-Control-Allow-Origin"]) == ("/api/tournaments/?page=2", "*")
