import re

import pytest

from players.models import Player
from tests.factories import field, store
from tests.forms import agree, filled
from tournaments.actions import sign_ups

MANAGE = "/t/open/manage/sign-ups/"


@pytest.fixture
def tournament(organiser, desk):
    tournament = store(field(2), organiser, slug="open")
    desk.post(MANAGE, {"sheet": "save", "open": "on", "places": 3})
    return tournament


def send(client, name, address="127.0.0.1", **more):
    return client.post("/t/open/sign-up/", {"name": name, "contact": "0700 900123", **more}, REMOTE_ADDR=address)


def test_sign_ups_past_the_cap_wait_in_order(client, tournament):
    assert "joins the start list" in send(client, "Anna Berg").text
    assert "number 1 on the waiting list" in send(client, "Bo Dahl").text
    assert "number 2 on the waiting list" in send(client, "Cy Eng").text
    assert "number 1 on the waiting list" in send(client, "bo dahl").text
    assert tournament.sign_ups.count() == 3


def test_approval_makes_an_entry_once_and_keeps_the_contact_private(client, desk, tournament):
    send(client, "Anna Berg", rating=1850, born="2011-03-25")
    assert "Anna Berg" not in client.get("/t/open/").text
    for _ in range(2):
        desk.post(MANAGE, {"approve": "ticked", "ticked": tournament.sign_ups.get().pk})
    entry = tournament.entries.get(name="Anna Berg")
    assert (entry.rating, entry.birth_year) == (1850, 2011)
    assert "0700 900123" in desk.get(MANAGE).text
    assert "0700" not in client.get(f"/t/open/player/{entry.pk}/").text + client.get("/t/open/").text


@pytest.mark.parametrize("same", [True, False])
def test_the_organiser_decides_whether_a_namesake_is_the_same_person(client, desk, tournament, same):
    known = Player.objects.create(name="Berg, Anna", public=True)
    send(client, "Anna Berg")
    pk = tournament.sign_ups.get().pk
    desk.post(MANAGE, {"approve": "ticked", "ticked": pk, "same": [pk] if same else []})
    assert (tournament.sign_ups.get().entry.player == known) is same


def test_declining_asks_and_then_deletes(client, desk, tournament):
    send(client, "Anna Berg")
    form = {"decline": "ticked", "ticked": tournament.sign_ups.get().pk}
    assert "Decline and delete" in desk.post(MANAGE, form).text
    assert tournament.sign_ups.exists()
    desk.post(MANAGE, form | {"confirmed": "yes"})
    assert not tournament.sign_ups.exists()


def test_the_rate_limit_holds_back_one_address_alone(client, tournament, monkeypatch):
    monkeypatch.setattr(sign_ups, "MOST_AN_HOUR", 2)
    assert [send(client, name).status_code for name in ("Al A", "Bo B", "Cy C")] == [200, 200, 429]
    assert send(client, "Di D", address="127.0.0.2").status_code == 200
    assert tournament.sign_ups.count() == 3


def test_bad_input_and_a_closed_form_store_nothing(client, desk, tournament):
    assert 'value="21000"' in send(client, "Anna Berg", rating=21000).text
    desk.post(MANAGE, {"sheet": "save"})
    assert "Sign-up is closed" in send(client, "Anna Berg").text
    assert not tournament.sign_ups.exists()


def test_a_shared_name_alone_is_not_ticked_as_the_same_person(client, desk, tournament):
    Player.objects.create(name="Berg, Anna", public=True)
    Player.objects.create(name="Dahl, Bo", fide_id=1_700_001, public=True)
    send(client, "Anna Berg")
    send(client, "Bo Dahl", fide_id=1_700_001)
    assert re.findall(r'name="same" value="\d+"( checked)?', desk.get(MANAGE).text) == ["", " checked"]


def test_sending_again_corrects_the_sign_up_and_keeps_its_place(client, tournament):
    send(client, "Anna Berg", rating=1580)
    send(client, "Bo Dahl")
    answer = send(client, "Berg, Anna", rating=1850, contact="0700-900123").text
    assert "replace those of your earlier sign-up" in answer
    assert "joins the start list" in answer
    assert list(tournament.sign_ups.values_list("name", "rating")) == [("Berg, Anna", 1850), ("Bo Dahl", None)]


def test_a_correction_after_the_approval_is_not_thanked(client, desk, tournament):
    send(client, "Anna Berg", rating=1580)
    desk.post(MANAGE, filled(desk.get(MANAGE), "approve", approve=""))
    assert "You are already entered." in send(client, "Anna Berg", rating=1580).text
    answer = send(client, "Anna Berg", rating=1850).text
    assert "nothing was changed" in answer
    assert "Thank you" not in answer


def test_the_approver_sees_all_that_becomes_public_and_any_correction_since(client, desk, tournament):
    send(client, "Anna Berg", rating=1580, title="WFM", sex="w", federation="nor")
    page = desk.get(MANAGE)
    assert "WFM · 1580 · Woman · NOR" in page.text
    send(client, "Anna Berg", rating=1580, title="GM")
    question = desk.post(MANAGE, filled(page, "approve", approve=""))
    assert "Anna Berg · GM · 1580" in question.text
    assert tournament.entries.count() == 2
    agree(desk, question)
    assert tournament.entries.get(name="Anna Berg").title == "GM"


def test_duplicates_take_no_second_place_and_change_nothing(client, desk, tournament):
    send(client, tournament.entries.first().name)
    assert "joins the start list" in send(client, "Anna Berg", rating=1850).text
    assert "joins the start list" in send(client, "Berg, Anna", contact="anna@example.org", rating=100).text
    assert "number 1 on the waiting list" in send(client, "Bo Dahl").text
    page = desk.get(MANAGE)
    assert re.findall(r'class="tag">([^<]+)', page.text)[-3:] == ["already entered", "signed up twice", "waiting list"]
    both = list(tournament.sign_ups.filter(name__contains="Anna").values_list("pk", flat=True))
    assert "a different person?" in agree(desk, desk.post(MANAGE, {"approve": "", "ticked": both})).text
    desk.post(MANAGE, filled(page, "approve", approve=""))
    assert tournament.entries.get(name__contains="Anna").rating == 1850


def test_approving_past_the_cap_asks_first(client, desk, tournament):
    send(client, "Anna Berg")
    send(client, "Bo Dahl")
    question = desk.post(MANAGE, {"approve": "", "ticked": list(tournament.sign_ups.values_list("pk", flat=True))})
    assert "4 players for 3 places" in question.text
    assert "No place is left for Bo Dahl" in question.text
    assert tournament.entries.count() == 2
    agree(desk, question)
    assert tournament.entries.count() == 4


def test_the_desk_shows_waiting_sign_ups(client, desk, tournament):
    send(client, "Anna Berg")
    assert desk.get("/t/open/manage/").text.count("1 sign-up is waiting") == 1
