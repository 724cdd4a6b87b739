import re

import pytest

from tests.forms import agree, filled
from tests.playing import opened
from tournaments.actions.sections import add_section


@pytest.fixture
def sections(organiser):
    first = opened(organiser, 4)
    return first, add_section(first, organiser, "Juniors", "Open")


def post(desk, section, **typed):
    address = f"/t/{section.slug}/manage/hall/"
    return desk.post(address, filled(desk.get(address), "text", **typed))


def shown(client, address):
    found = re.findall(r'class="notice announcement">.*?<p[^>]*>(.*?)</p>', client.get(address).text, re.S)
    return [" ".join(text.split()) for text in found]


def everywhere(client, sections):
    return [shown(client, each.get_absolute_url()) for each in (*sections, sections[0].event)]


def test_an_announcement_stands_in_every_section_and_on_the_events_page(desk, client, sections):
    post(desk, sections[1], text="Lunch at one")
    assert everywhere(client, sections) == [["Lunch at one"]] * 3
    post(desk, sections[0], text="")
    assert everywhere(client, sections) == [[]] * 3


def test_one_section_can_have_its_own_and_the_form_remembers_that(desk, client, sections):
    post(desk, sections[1], text="Room 2", sections="this")
    post(desk, sections[1], text="Room 3")
    assert everywhere(client, sections) == [[], ["Room 3"], ["<b>Juniors:</b> Room 3"]]


def test_another_sections_own_announcement_is_not_replaced_unasked(desk, client, sections):
    post(desk, sections[1], text="Room 2", sections="this")
    question = post(desk, sections[0], text="Lunch at one")
    assert "Juniors now shows: Room 2" in question.text
    assert everywhere(client, sections)[:2] == [[], ["Room 2"]]
    agree(desk, question)
    assert everywhere(client, sections) == [["Lunch at one"]] * 3


def test_a_new_section_gets_the_announcement_of_the_whole_event_only(desk, organiser, sections):
    post(desk, sections[0], text="Lunch at one")
    assert add_section(sections[0], organiser, "Seniors").announcement == "Lunch at one"
    post(desk, sections[0], text="Room 1", sections="this")
    assert add_section(sections[0], organiser, "Blitz").announcement == ""


@pytest.mark.parametrize("page", ["", "projector/"])
def test_lines_and_links_work_and_markup_stays_text(desk, client, sections, page):
    post(desk, sections[0], text="<b>Games</b>:\r\nhttps://example.org/live?a=1&b=2.")
    link = "https://example.org/live?a=1&amp;b=2"
    assert shown(client, sections[0].get_absolute_url() + page) == [
        f'&lt;b&gt;Games&lt;/b&gt;:<br><a href="{link}" rel="nofollow">{link}</a>.'
    ]


def test_whatever_the_box_lets_one_type_is_accepted(desk, sections):
    assert post(desk, sections[0], text="a" * 249 + "\r\n" + "b" * 250).status_code == 302
