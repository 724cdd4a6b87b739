"""On slow Wi-Fi a page is on the screen before its scripts have come. Nothing that is done in that time may be lost."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.playing import pasted, start


@contextmanager
def before_the_scripts(page):
    held = []
    page.route("**/htmx*.js", lambda route: held.append(route))  # The other scripts wait for this one.
    yield
    assert page.evaluate("typeof htmx") == "undefined"
    held.pop().continue_()
    page.wait_for_load_state()


@pytest.mark.parametrize(
    ("address", "control"), [("round/1/", ".choice button"), ("byes/", "[name=cell]"), ("check-in/", "[name=entries]")]
)
def test_the_staff_see_no_button_before_it_works(open_page, organiser, address, control):
    start(pasted(organiser, 6), 1)
    page = open_page(organiser)
    button, body = page.locator(control).first, page.locator("body")
    with before_the_scripts(page):
        page.goto(f"/t/spring-open/manage/{address}", wait_until="commit")
        expect(body).to_have_css("opacity", "0")
        expect(button).to_have_css("pointer-events", "none")
    expect(body).to_have_css("opacity", "1")
    with page.expect_response(lambda response: response.request.method == "POST") as saved:
        button.click()
    assert saved.value.ok


def test_a_visitor_can_read_and_search_at_once(open_page, organiser):
    pasted(organiser, 6)
    page = open_page()
    with before_the_scripts(page):
        page.goto("/t/spring-open/", wait_until="commit")
        page.get_by_role("searchbox").click()
        page.keyboard.type("p02")
    expect(page.locator("#live tbody tr:visible")).to_have_count(1)


def test_a_preview_follows_a_choice(open_page, organiser):
    pasted(organiser, 2)
    page = open_page(organiser)
    page.goto("/t/spring-open/manage/import-players/")
    page.get_by_label("Or paste cells").fill("Name;Elo;DWZ\nBerg, Anna;1850;1700\n")
    with before_the_scripts(page):
        page.get_by_role("button", name="Show a preview").click()
        page.get_by_label("Rating", exact=True).select_option(label="3: DWZ")
    expect(page.locator("#line-2")).to_contain_text("1700")


def test_suggestions_come_for_what_was_typed(open_page, organiser):
    pasted(organiser, 2)
    page = open_page(organiser)
    with before_the_scripts(page):
        page.goto("/t/spring-open/manage/players/", wait_until="commit")
        page.locator("#find").fill("Nilsson")
    expect(page.locator(".suggestions")).to_contain_text("Nilsson")
