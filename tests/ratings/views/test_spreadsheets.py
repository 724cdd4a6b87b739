"""Members and national lists, imported through their pages."""

import re
from datetime import date
from html import unescape

import pytest

from players.actions.records import anonymise_player, merge_players
from players.models import Player
from ratings.models.national import NationalRating
from tests.ratings.club import match, now, open_event, people, starts

CHILD = date.today().year - 12
MEMBERS = f"""Name;Rating;Games;Rapid;Rapid games;Blitz;Born
Berg, Anna;1850;120;1 790;4;1700;1990
Ek, Bo;1500;0;;;;1985
Lind, Eva;1210;;;;;{CHILD}
Ny, Ola;;;;;;1970
"""


def send(client, page, text, **answers):
    """Shows the preview, and then presses its button."""
    preview = client.post(page, {"text": text}).text
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', preview)
    menus = re.findall(r'<select name="([\w-]+)"(?:(?!</select>).)*?<option value="([^"]*)" selected', preview, re.S)
    return client.post(page, {name: unescape(value) for name, value in hidden + menus} | {"add": "yes"} | answers)


def members(client, text=MEMBERS, public="all"):
    return send(client, "/manage/members/", text, public=public)


def test_members_get_their_ratings_and_the_k_of_their_games(admin_client, client):
    assert members(admin_client).status_code == 302
    anna, bo, eva, ola = Player.objects.order_by("pk")
    assert [now(anna, f"own-{speed}").rating for speed in ("standard", "rapid", "blitz")] == [1850, 1790, 1700]
    assert starts(open_event([anna, bo, eva, ola])) == [(1850, 20), (1500, 40), (1210, 40), (0, 40)]
    assert starts(open_event([anna], speed="rapid")) == [(1790, 40)]
    assert "Berg, Anna" in client.get("/ratings/").text


@pytest.mark.parametrize(("public", "count"), [("all", 4), ("adults", 3), ("none", 0)])
def test_the_administrator_chooses_who_is_public(admin_client, client, public, count):
    members(admin_client, public=public)
    assert Player.objects.public().count() == count
    assert ("Lind, Eva" in client.get("/ratings/").text) == (public == "all")


def test_nothing_is_stored_without_that_choice_or_with_a_mistake(admin_client):
    assert "Choose who appears" in members(admin_client, public="").text
    assert "One mistake" in members(admin_client, MEMBERS.replace("1500", "15000")).text
    assert not Player.objects.exists()


def test_a_second_import_corrects_only_those_who_have_not_played(admin_client):
    members(admin_client)
    anna, bo, eva, _ola = Player.objects.order_by("pk")
    match([anna, bo], (), "01", day=date.today())
    after = now(anna).rating
    members(admin_client, MEMBERS.replace("1850", str(after)).replace("1210", "1120"))
    assert (Player.objects.count(), now(anna).rating, now(eva).rating) == (4, after, 1120)
    assert after == 1832


def test_a_member_stays_public_until_hidden_or_anonymised(admin_client, admin_user):
    members(admin_client)
    anna, bo, eva, ola = Player.objects.order_by("pk")
    [double] = people("Anna Berg")
    merge_players(admin_user, double, anna)
    anonymise_player(admin_user, bo)
    admin_client.post("/manage/members/", {"hide": "", "member": [eva.pk, "x"]})
    assert set(Player.objects.public()) == {double, ola}


def test_a_national_list_is_replaced_by_a_newer_one_only(admin_client):
    def load(text, day, **more):
        return send(admin_client, "/manage/national-lists/", text, federation="swe", day=day, **more)

    load("ID,Name,Rating,Rapid\n120787j,Anna Berg,1900,1850\n77,Bo Ek,1400,", "2026-03-01")
    rows = NationalRating.objects.values_list("national_id", "name", "standard", "rapid").order_by("pk")
    assert list(rows) == [("120787J", "Anna Berg", 1900, 1850), ("77", "Bo Ek", 1400, 0)]
    assert "also on line 2" in load("ID,Name,Rating\n5,Al Ek,1500\n5,Bo Ek,1400", "2026-04-01").text
    assert "is newer" in load("ID,Name,Rating\n77,Bo Ek,1300", "2026-02-01").text
    assert rows.count() == 2
    load("ID,Name,Rating\n77,Bo Ek,1300", "2026-02-01", older="on")
    assert list(rows.all()) == [("77", "Bo Ek", 1300, 0)]
