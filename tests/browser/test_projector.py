"""The hall's screen, at the size that most projectors have."""

import pytest
from playwright.sync_api import expect

from tests.browser.projector import ROWS_IN_VIEW, crowded_hall
from tournaments.actions.hall import announce
from tournaments.actions.sections import add_section


@pytest.fixture
def tournament(transactional_db, organiser):
    tournament = crowded_hall(organiser)
    add_section(tournament, organiser, "Juniors", "Open")
    return tournament


@pytest.fixture
def page(open_page, tournament):
    page = open_page()
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.clock.install()
    return page


def type_size(locator):
    return locator.evaluate("(element) => parseFloat(getComputedStyle(element).fontSize)")


def test_it_pages_through_every_name_whole_and_on_to_the_next_section(page, tournament, organiser):
    announce(tournament, organiser, "\n".join(f"Line {number}" for number in range(1, 13)))
    page.goto("/t/hall/projector/")
    assert page.locator(".announcement").inner_text().count("\n") == 11
    assert page.locator(".announcement").evaluate("(box) => box.scrollHeight <= box.clientHeight")
    heading, shown = page.locator("h2:visible"), []
    while "find your board" in (title := heading.inner_text()):
        shown += page.evaluate(ROWS_IN_VIEW)
        page.clock.fast_forward(10_000)
        expect(heading).not_to_have_text(title, use_inner_text=True)
    assert sorted(shown) == sorted(tournament.entries.values_list("id", flat=True))
    while "Standings after round 2" in (title := heading.inner_text()):
        page.keyboard.press("ArrowRight")
        expect(heading).not_to_have_text(title, use_inner_text=True)
    expect(heading).to_contain_text("Juniors")


def test_the_section_a_pause_and_a_lost_connection_can_be_read_from_the_back(page):
    page.goto("/t/hall/projector/")
    names = type_size(page.locator("td.name:visible").first)
    assert type_size(page.locator("h2:visible .section")) > names

    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_text("Paused")).to_be_visible()
    title = page.locator("h2:visible").inner_text()
    page.context.set_offline(True)
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("No connection")).to_be_visible()
    assert page.locator("h2:visible").inner_text() == title
    assert min(type_size(page.get_by_text("Paused")), type_size(page.get_by_text("No connection"))) >= names
