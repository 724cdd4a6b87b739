"""Choosing a visibility, and keeping it. tests/tournaments/site/test_leaks.py checks what it hides."""

import re

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from players.models import Player
from tests.forms import filled
from tests.playing import opened, play
from tournaments.actions.deleting import delete_tournament, restore_tournament
from tournaments.actions.sections import add_section
from tournaments.actions.settings import change_settings
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
SECRET = re.compile(r".*-[a-z2-9]{16}")


def test_a_new_tournament_and_its_sections_take_the_chosen_visibility(desk, organiser):
    page = reverse("new-tournament")
    desk.post(page, filled(desk.get(page), "visibility", name="School Cup", visibility="link"))
    added = add_section(Tournament.objects.get(), organiser, "B", "A")
    assert {each.visibility for each in Tournament.objects.all()} == {"link"}
    assert all(SECRET.fullmatch(row.slug) for row in (added.event, *Tournament.objects.all()))


def test_settings_sent_without_a_visibility_publish_nothing(desk, organiser):
    tournament = opened(organiser, visibility="staff")
    page = reverse("settings", args=[tournament.slug])
    form = filled(desk.get(page), "visibility", place="Hall", confirmed="yes")
    del form["visibility"]
    desk.post(page, form)
    assert list(Tournament.objects.values_list("place", "visibility")) == [("Hall", "staff")]


def test_a_deleted_section_comes_back_as_private_as_its_event_has_become(organiser):
    first = opened(organiser)
    second = add_section(first, organiser, "B", "A")
    delete_tournament(first, organiser, confirmed=True)
    change_settings(second, organiser, confirmed=True, visibility="link")
    restore_tournament(first, organiser)
    assert (first.visibility, bool(SECRET.fullmatch(first.slug)), Player.objects.public().count()) == ("link", True, 0)


@pytest.fixture
def played(organiser, desk):
    """An event by link only, and its TRF."""
    tournament = opened(organiser, name="School Cup", visibility="link")
    play(tournament, 1)
    return tournament, desk.get(reverse("report-file", args=[tournament.slug])).content


def upload(client, content):
    return client.post(reverse("import-tournament"), {"file": SimpleUploadedFile("event.trf", content)})


def test_an_import_takes_the_chosen_visibility(desk, organiser, played):
    delete_tournament(played[0], organiser, confirmed=True)
    desk.post(reverse("import-tournament"), filled(upload(desk, played[1]), "store", store="new", visibility="staff"))
    imported = Tournament.objects.visible().get()
    assert (imported.visibility, bool(SECRET.fullmatch(imported.slug))) == ("staff", True)
    assert not Player.objects.public().exists()


def test_a_file_that_replaces_an_unlisted_tournament_does_not_publish_it(desk, played, tmp_path):
    desk.post(reverse("import-tournament"), filled(upload(desk, played[1]), "store", store="replace"))
    (tmp_path / "event.trf").write_bytes(played[1])
    call_command("import", tmp_path / "event.trf", "--replace")
    assert Tournament.objects.visible().get().slug == played[0].slug
    assert {(each.visibility, bool(SECRET.fullmatch(each.slug))) for each in Tournament.objects.all()} == {
        ("link", True)
    }


def test_another_organiser_who_has_the_file_does_not_learn_the_address(played):
    other = Client()
    other.force_login(User.objects.create_user("other", is_staff=True))
    preview = upload(other, played[1])
    assert "is not listed" in preview.text
    assert played[0].slug not in preview.text
