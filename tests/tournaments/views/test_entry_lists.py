import random
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from players.actions.matching import store_players
from players.models import Player
from players.rules.people import PersonDetails
from tests.forms import agree, forms_in
from tests.playing import start
from tests.reference import DATA, needs_reference_data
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
            [values] = [form.values for form in forms_in(source.text) if "shown" in dict(form.values)]
            form = {name: [value for other, value in values if other == name] for name, _value in values}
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
    anna, bo = store_players([PersonDetails("Anna Berg"), PersonDetails("Bo Ek")], None)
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
    [anna] = store_players([PersonDetails("Anna Berg")], None)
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


def test_a_file_that_is_not_unicode_shows_a_name_beside_the_menu(send):
    text = "Name;Elo\nMüller, Jörg;1500\nKowalski, Łukasz;1650"
    preview = send(text.encode("cp1250"))
    assert "this is a guess. If “Kowalski, £ukasz”, “Müller, Jörg” looks wrong" in preview.text
    assert "“Kowalski, Łukasz”" in send(preview, encoding="cp1250").text
    assert "this is a guess" not in send(text).text


@pytest.mark.parametrize(("answer", "rating"), [({"cell-2-1": "1500", "cell-3-1": ""}, 1500), ({"empty_cells": ""}, 0)])
def test_a_bad_rating_is_corrected_or_emptied_in_the_preview(send, tournament, answer, rating):
    preview = send(send("Name;Elo\nAl Ek;1500K\nBo Li;TBC"), **answer)
    send(preview, add="yes")
    assert entered(tournament) == [("Al Ek", rating), ("Bo Li", 0)]


def test_unknown_values_are_explained_and_a_heading_is_taken_in(send, tournament):
    preview = send("Namn;Kön;Skola\nÅsa Ek;tjej;A\nBo Al;kille;A\nMagnus")
    girl, boy = re.findall(r'name="(sex-\w+)"', preview.text)
    send(send(preview, keep="4", **{girl: "w", boy: "m"}), add="yes")
    assert list(tournament.entries.values_list("name", "sex")) == [("Åsa Ek", "w"), ("Bo Al", "m"), ("Magnus", "")]


def test_a_corrected_list_offers_its_differences(send, tournament):
    send(send("Name;Elo;Club;Born\nBerg, Anna;1850;Lund;1990\nJon Smith;1500\nEk, Bo;1400;Ystad;1960"), add="yes")
    preview = send("Name;Elo;Club;Born\nAnna Berg;1350;;1990\nJohn Smith;1500\nEk, Bo;1400;Ystad;1961\nCy Li;900")
    assert "Update: rating 1850 → 1350</span>" in preview.text
    # Another spelling or year of birth may be another person, so the user says that it is not.
    jon, bo = (tournament.entries.get(rating=rating).player for rating in (1500, 1400))
    send(send(send(preview, **{"who-3": jon.pk, "who-4": bo.pk}), update_all=""), add="yes")
    assert list(tournament.entries.values_list("name", "rating", "club", "player__name", "player__birth_year")) == [
        ("John Smith", 1500, "", "John Smith", None),
        ("Ek, Bo", 1400, "Ystad", "Ek, Bo", 1961),
        ("Berg, Anna", 1350, "Lund", "Berg, Anna", 1990),
        ("Cy Li", 900, "", "Cy Li", None),
    ]


def test_an_update_names_the_pairing_number_that_it_moves_and_asks_first(desk, send, tournament):
    send(send(LIST), add="yes")
    start(tournament, 1)
    question = send(send(send(LIST.replace("1500", "2100")), update_all=""), add="yes")
    assert "The pairing number of Ek, Bo changes from 2 to 1" in question.text
    assert entered(tournament) == [("Berg, Anna", 1850), ("Ek, Bo", 1500)]
    assert agree(desk, question).status_code == 302
    assert entered(tournament) == [("Ek, Bo", 2100), ("Berg, Anna", 1850)]


def test_a_difference_is_taken_over_only_as_it_was_shown_and_ticked(send, tournament):
    send(send(LIST), add="yes")
    changed = LIST.replace("1850", "1860").replace("1500", "1510")
    send(send(changed), add="yes")
    assert entered(tournament) == [("Berg, Anna", 1850), ("Ek, Bo", 1500)]
    preview = send(send(changed), update_all="")
    tournament.entries.filter(rating=1850).update(rating=1999)
    send(preview, add="yes")
    assert entered(tournament) == [("Berg, Anna", 1999), ("Ek, Bo", 1510)]


def test_no_answer_in_the_preview_is_a_fault_of_ours(send, tournament):
    lots = random.Random(1)
    preview = send("Name;Kön;Land;Elo;FIDE\nAl Ek;kille;Sverige;TBC;1712345\nJuniors\nAl Ek;;;;1712345\nBo Li;;;1500")
    fields = sorted(
        {*re.findall(r'<(?:input|select)[^>]* name="([\w-]+)"', preview.text), "cell-2-0", "cell-3-4", "update"}
    )
    junk = ["", "0", "1", "3", "4", "-1", "9" * 30, "²", "new", "line2", "\0", "<b>", "w", "x" * 600]
    for _ in range(25):
        answers = {field: lots.choice(junk) for field in lots.sample(fields, 5) if field not in ("carried", "layout")}
        assert send(preview, add="yes", empty_cells="", **answers).status_code in (200, 302), answers


@needs_reference_data
def test_the_secretary_s_sheet_goes_in_as_its_sixty_players(send, tournament):
    send(send((DATA / "faults" / "secretary-sheet.xlsx").read_bytes()), add="yes")
    assert len(entered(tournament)) == 60


def test_an_update_gives_the_sex_in_words(send, desk, tournament):
    send(send(LIST), add="yes")
    preview = send("Name;Elo;Sex\nEk, Bo;1500;m\n")
    assert "Update: sex – → Man</span>" in preview.text
    send(send(preview, update_all=""), add="yes")
    assert "sex Man" in desk.get(f"/t/{tournament.slug}/manage/log/").text
