import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.playing import enter_on, entry, games, opened, play, start
from tournaments.actions.seating import swap_colours
from tournaments.rules.crosstable import Result


@pytest.fixture
def t(organiser, transactional_db):
    tournament = opened(organiser, 12)
    start(tournament, 1)
    return tournament


@pytest.fixture
def page(t, open_page, organiser):
    page = open_page(organiser)
    page.goto(f"/t/{t.slug}/manage/rounds/")
    return page


def stored(page, t):
    expect(page.locator("#saving")).to_have_text("All saved")
    return " ".join(game.recorded.code for game in games(t, 1).values())


def state(page, board):
    return page.locator(f"#board-{board} .state")


def test_keys_jump_filter_menu_and_undo(page, t):
    page.keyboard.type("150\n6\n-")
    assert stored(page, t) == "10 == 01 ?? ?? -+"
    expect(state(page, 1)).to_have_text("Saved")

    page.keyboard.type("\nberg\n0")
    expect(state(page, 2)).to_have_text("Saved, was ½–½")
    page.keyboard.type("u")
    assert stored(page, t) == "10 == 01 ?? ?? -+"

    page.get_by_label("Missing only").check()
    expect(page.locator("#results tr[id]:visible")).to_have_count(2)
    page.keyboard.type("m")
    page.get_by_role("button", name="Not rated").click()
    page.keyboard.press("ArrowUp")
    page.keyboard.type("1m")
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Half a point for White").click()
    assert stored(page, t) == "10 == 01 10u =0 -+"
    expect(page.get_by_role("button", name="Pair round 2").first).to_be_visible()

    page.keyboard.press("Delete")
    assert stored(page, t) == "10 == 01 10u ?? -+"


def test_another_result_arrives_under_the_cursor_and_is_not_typed_over_unseen(page, t, organiser):
    enter_on(t, organiser, 1, 1, Result.BLACK_WINS)
    expect(state(page, 1)).to_have_text("just in")
    expect(page.locator("#board-1")).to_be_focused()
    page.keyboard.type("15")
    expect(page.locator(".problem")).to_contain_text("Board 1 now has 0–1, entered by olga")
    expect(state(page, 2)).to_have_text("Saved")
    expect(page.locator("#saving")).to_have_text("1 not saved")
    page.reload()
    page.get_by_role("button", name="Keep 0–1").click()
    assert stored(page, t) == "01 == ?? ?? ?? ??"


def test_results_typed_without_a_connection_outlast_a_reload(page, t):
    page.route("**/result/", lambda route: route.abort())
    page.keyboard.type("10")
    expect(page.locator("#saving")).to_contain_text("2 not saved. No connection")
    page.reload()
    expect(state(page, 2)).to_have_text("Not saved")
    assert all(game.recorded.pending for game in games(t, 1).values())
    page.unroute("**/result/")
    assert stored(page, t) == "10 01 ?? ?? ?? ??"
    assert page.evaluate("localStorage.length") == 0


def test_a_lost_answer_is_no_conflict_with_oneself(page, t):
    page.route("**/result/", lambda route: (route.fetch(), route.abort()), times=1)
    page.keyboard.type("1")
    expect(state(page, 1)).to_have_text("Not saved")
    page.locator("#board-1").get_by_role("button", name="0–1").click()
    assert stored(page, t) == "01 ?? ?? ?? ?? ??"


def test_an_unsent_result_is_not_given_to_other_chairs(page, t, organiser):
    page.route("**/result/", lambda route: route.fulfill(status=503, content_type="text/plain", body="Disk full."))
    page.keyboard.type("1")
    expect(page.locator("#saving")).to_contain_text("Disk full.")
    swap_colours(t, organiser, 1, entry(t, "Abel").pk, confirmed=True)
    expect(page.locator("#mishaps")).to_contain_text("Not saved: 1–0 for Abel – Gale")
    assert stored(page, t) == "?? ?? ?? ?? ?? ??"


def test_the_pages_fit_a_phone_and_pass_axe(t, open_page, organiser):
    play(t, 1)
    phone = open_page(organiser, 360, color_scheme="dark", has_touch=True)
    phone.goto(f"/t/{t.slug}/manage/round/1/")
    phone.locator("#board-2").get_by_role("button", name="½–½").tap()
    assert stored(phone, t).startswith("10 == 10")
    phone.get_by_role("button", name="Pair round 2").first.tap()
    phone.get_by_label("Abel").check()
    round_1 = [f"manage/round/1/{rest}" for rest in ("", "board/1/", "board/1/?to=01")]
    for path in ("", *round_1, "manage/log/", "corrections/"):
        if path:
            phone.goto(f"/t/{t.slug}/{path}")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360, path
        found = Axe().run(phone)
        assert found.violations_count == 0, found.generate_report()
