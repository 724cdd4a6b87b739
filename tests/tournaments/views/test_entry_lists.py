import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from players.actions.matching import store_players
from players.models import Player
from players.rules.people import Described
from tournaments.actions.creating import create_tournament
from tournaments.models import Role

LIST = "Name;Elo;DWZ\nBerg, Anna;1850;1700\nEk, Bo;1500;1400\n"


@pytest.fixture
def tournament(organiser):
    return create_tournament(organiser, name="Spring Open")


@pytest.fixture
def send(desk, tournament):
    """Posts a file; or, given a preview, its form as a browser would."""

    def send(source, **changes):
        if isinstance(source, str | bytes):
            form = {"file": SimpleUploadedFile("list.csv", source.encode() if isinstance(source, str) else source)}
        else:
            fields = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', source.text)
            fields += re.findall(
                r'<select name="([\w-]+)"(?:(?!</select>).)*?value="([^"]*)" selected', source.text, re.S
            )
            form = {name: unescape(value) for name, value in fields}
        return desk.post(f"/t/{tournament.slug}/manage/import-players/", form | changes)

    return send


def entered(tournament):
    return list(tournament.entries.values_list("name", "rating"))


def test_nothing_is_stored_before_the_preview_is_accepted_and_nothing_twice(send, tournament):
    preview = send(LIST)
    assert "Add 2 players" in preview.text
    assert not Player.objects.exists()
    assert send(preview, add="yes").status_code == 302
    send(preview, add="yes")
    again = send(LIST).text
    assert ("2 players are already entered" in again, "share only a name" in again) == (True, False)
    assert (entered(tournament), Player.objects.count()) == ([("Berg, Anna", 1850), ("Ek, Bo", 1500)], 2)


def test_other_columns_are_shown_before_they_are_stored(send, tournament):
    again = send(send(LIST), rating="2", add="yes")
    assert ("read again" in again.text, entered(tournament)) == (True, [])
    send(again, add="yes")
    assert entered(tournament) == [("Berg, Anna", 1700), ("Ek, Bo", 1400)]


def test_the_encoding_can_be_changed(send, tournament):
    preview = send("Name;Elo\nDvořák, Jiří;1850".encode("cp1250"))
    assert "Choose another encoding" in send(preview, encoding="utf_8").text
    send(send(preview, encoding="cp1250"), add="yes")
    assert entered(tournament) == [("Dvořák, Jiří", 1850)]


def test_one_mistake_stops_all_until_its_line_is_left_out(send, tournament):
    preview = send(send(LIST + "<b>Lind</b>;21000"), add="yes")
    assert "&lt;b&gt;Lind&lt;/b&gt;</bdi>" in preview.text
    assert "21000 is no rating" in preview.text
    assert ("<b>Lind" in preview.text, entered(tournament)) == (False, [])
    send(preview, add="yes", skip="4")
    assert len(entered(tournament)) == 2


def test_regulars_get_their_records_once_the_organiser_says_so(send, tournament):
    anna, bo = store_players([Described("Anna Berg"), Described("Bo Ek")], None)
    Player.objects.update(public=True)
    preview = send(LIST)
    assert "2 players share only a name" in preview.text
    preview = send(preview, match_names="")
    assert "2 players are matched by name alone" in preview.text
    send(preview, add="yes", **{"who-3": "new"})
    first, second = (entry.player for entry in tournament.entries.all())
    assert (first, second in (anna, bo)) == (anna, False)


def test_a_namesake_that_the_preview_did_not_show_is_not_taken(send, tournament):
    preview = send(LIST)
    [anna] = store_players([Described("Anna Berg")], None)
    Player.objects.update(public=True)
    send(preview, add="yes")
    assert (len(entered(tournament)), anna.entries.exists()) == (2, False)


def test_pasted_text_is_kept_when_it_is_refused(desk, tournament):
    page = desk.post(f"/t/{tournament.slug}/manage/import-players/", {"text": "Name\tElo"}).text
    assert "holds no players" in page
    assert "Name\tElo</textarea>" in page


def test_a_helper_may_not_import(client, tournament, django_user_model):
    helper = django_user_model.objects.create_user("hugo")
    tournament.staff.create(user=helper, role=Role.HELPER)
    client.force_login(helper)
    assert client.post(f"/t/{tournament.slug}/manage/import-players/", {"text": LIST}).status_code == 403
