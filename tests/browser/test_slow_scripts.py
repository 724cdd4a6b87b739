"""On slow Wi-Fi a page is on the screen before its scripts have come. Nothing that is done in that time may be lost."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.playing import pasted


@contextmanager
def before_the_scripts(page):
    held = []
    page.route("**/htmx*.js", lambda route: held.append(route))  # The other scripts wait for this one.
    yield
    assert page.evaluate("typeof htmx") == "undefined"
    held.pop().continue_()
    page.wait_for_load_state()


def test_a_tick_and_a_search_are_not_lost(open_page, organiser):
    tournament = pasted(organiser, 6)
    page = open_page(organiser)
    with before_the_scripts(page):
        page.goto("/t/spring-open/manage/check-in/", wait_until="commit")
        for name in ("P02", "P03", "P03"):
            page.get_by_label(f"{name}, Pat").click()
        page.get_by_label("Search the list").fill("p02")
    expect(page.get_by_text("1 of 6 present")).to_be_visible()
    expect(page.get_by_label("P03, Pat")).to_be_hidden()
    page.wait_for_function("() => !outbox.items.size")
    assert [entry.name for entry in tournament.entries.filter(checked_in=True)] == ["P02, Pat"]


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
