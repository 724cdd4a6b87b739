from datetime import date

import pytest
from django.test import Client

from tests.forms import filled
from tests.playing import draft, entry, pasted, play_on
from tournaments.actions.sections import add_section
from tournaments.actions.settings import change_settings
from tournaments.models import Role, Staff, Tournament
from tournaments.rules.crosstable import Scoring

SETTINGS = "/t/spring-open/manage/settings/"


@pytest.fixture
def guest(django_user_model):
    client = Client()
    client.user = django_user_model.objects.create_user("hugo")
    client.force_login(client.user)
    return client


def test_a_name_is_enough_and_a_double_click_makes_one_tournament(desk):
    form = filled(desk.get("/manage/new/"), "name", name="Spring Open")
    assert [desk.post("/manage/new/", form).url for _ in range(2)] == ["/t/spring-open/manage/players/"] * 2
    made = Tournament.objects.get()
    assert (made.system, made.rounds_planned, made.rated_on, made.end_date) == ("swiss", 5, "own", date.today())


def test_a_bad_date_is_marked_and_the_rest_is_kept(desk):
    page = desk.post("/manage/new/", {"name": "Spring Open", "start_date": "2026-05-02", "end_date": "2026-05-01"})
    assert page.context["form"].errors == {"end_date": ["The last day is before the first."]}
    assert filled(page, "name")["name"] == "Spring Open"
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("typed", "speed"),
    [({"time_control": "3+2"}, "blitz"), ({"time_control": "3+2", "speed": "standard"}, "standard"), ({}, "standard")],
)
def test_the_speed_follows_the_time_control_unless_one_is_chosen(desk, typed, speed):
    desk.post("/manage/new/", filled(desk.get("/manage/new/"), "name", name="Evening", rated_on="", **typed))
    assert Tournament.objects.values_list("speed", "rated_on").get() == (speed, "")


def test_the_speed_follows_a_changed_time_control_unless_one_was_chosen(desk, organiser):
    tournament = pasted(organiser)

    def speed_after(**typed):
        desk.post(SETTINGS, filled(desk.get(SETTINGS), "name", **typed))
        return Tournament.objects.get().speed

    assert speed_after(time_control="3+2") == "blitz"
    assert speed_after(speed="standard") == "standard"
    assert speed_after(time_control="15+10") == "standard"
    assert speed_after(speed="") == "rapid"
    play_on(tournament)
    question = desk.post(SETTINGS, filled(desk.get(SETTINGS), "name", time_control="5+3"))
    assert "The speed becomes: Blitz" in question.text


def test_a_settings_page_left_open_changes_only_what_was_typed(desk, organiser):
    tournament = pasted(organiser, initial_colour="", bye_limit=1)
    page = desk.get(SETTINGS)
    change_settings(tournament, organiser, rounds_planned=7, start_date=date(2026, 1, 1))
    draft(tournament)
    assert desk.post(SETTINGS, filled(page, "place", place="Lund", bye_limit="0")).status_code == 302
    tournament.refresh_from_db()
    assert (tournament.place, tournament.bye_limit, tournament.rounds_planned) == ("Lund", 0, 7)
    assert tournament.start_date == date(2026, 1, 1)


@pytest.mark.parametrize(
    ("typed", "scoring"),
    [
        ({"scoring": "football"}, Scoring(30, 10, 0, 30)),
        ({"scoring": "custom", "win": "2", "draw": "1,5", "pairing_bye": "½"}, Scoring(20, 15, 0, 5)),
    ],
)
def test_scoring(desk, organiser, typed, scoring):
    pasted(organiser, 0)
    desk.post(SETTINGS, filled(desk.get(SETTINGS), "scoring", **typed))
    assert Tournament.objects.get().scoring == scoring


def test_a_risky_setting_is_saved_after_its_question(desk, organiser):
    play_on(pasted(organiser))
    question = desk.post(SETTINGS, filled(desk.get(SETTINGS), "scoring", scoring="football"))
    assert Tournament.objects.get().scoring == Scoring()
    desk.post(SETTINGS, filled(question, "confirmed", confirmed="yes"))
    assert Tournament.objects.get().scoring.win == 30


def test_the_warning_of_too_many_rounds(desk, organiser):
    pasted(organiser, 4)
    for page in ("", "players/", "settings/"):
        assert "5 rounds are too many for 4 players" in desk.get(f"/t/spring-open/manage/{page}").text


@pytest.mark.parametrize("role", [Role.HELPER, Role.ARBITER])
def test_the_desk_offers_only_what_the_role_may_open(guest, organiser, role):
    Staff.objects.create(tournament=pasted(organiser), user=guest.user, role=role)
    page = guest.get("/t/spring-open/manage/").text
    links = {part.partition('"')[0] for part in page.split('href="')[1:] if part.startswith("/t/")}
    assert ("/t/spring-open/manage/players/" in links) == (role is Role.ARBITER)
    assert dict.fromkeys(links, 200) == {link: guest.get(link, follow=True).status_code for link in links}


def test_staff_of_one_section_work_on_all_and_strangers_on_none(guest, organiser):
    first = pasted(organiser, 0)
    add_section(first, organiser, "U1800", "Open")
    pasted(organiser, 0, name="Private Cup")
    assert "Spring Open" not in guest.get("/manage/").text
    Staff.objects.create(tournament=first, user=guest.user, role=Role.ARBITER)
    assert [each.section for each in guest.get("/manage/").context["tournaments"]] == ["U1800", "Open"]
    assert guest.get("/t/spring-open-u1800/manage/players/").status_code == 200
    assert guest.post("/t/spring-open/manage/sections/", {"section": "Juniors"}).status_code == 403


def test_sections_and_their_public_page(desk, client, organiser):
    tournament, address = pasted(organiser, 4), "/t/spring-open/manage/sections/"
    desk.post(address, filled(desk.get(address), "section", section="<U1800>"))
    target = Tournament.objects.get(section="<U1800>")
    desk.post(address, {"entries": [entry(tournament, "P04").pk], "target": target.pk})
    page = client.get("/e/spring-open/").text
    assert all(text in page for text in ("&lt;U1800&gt;", "3 players", "1 player\n"))
    assert client.get("/e/another/").status_code == 404


def test_only_the_owner_deletes_and_restores(desk, guest, client, organiser):
    Staff.objects.create(tournament=pasted(organiser), user=guest.user, role=Role.ARBITER)
    delete, restore = "/t/spring-open/manage/delete/", "/t/spring-open/manage/restore/"
    assert guest.post(delete, {"confirmed": "yes"}).status_code == 403
    assert "Delete Spring Open?" in desk.post(delete).text
    assert restore in desk.post(delete, {"confirmed": "yes"}, follow=True).text
    assert guest.post(restore).status_code == 403
    desk.get(restore)
    assert client.get("/t/spring-open/").status_code == 404
    desk.post(restore)
    assert client.get("/t/spring-open/").status_code == 200
