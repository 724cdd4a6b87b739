import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.old import OLD_BROWSER
from tests.playing import enter_on, entry, games, opened, play, start
from tournaments.actions.seating import swap_colours
from tournaments.models import Game
from tournaments.rules.crosstable import Result


@pytest.fixture
def t(organiser, transactional_db):
    tournament = opened(organiser, 12)
    start(tournament, 1)
    return tournament


@pytest.fixture
def page(t, open_page, organiser):
    page = open_page(organiser)
    page.add_init_script(OLD_BROWSER)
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
    expect(page.locator("#reseated")).to_be_visible()
    page.unroute("**/result/")
    expect(page.locator("#unsent")).to_contain_text(
        re.compile("1–0 for Abel – Gale.*no longer in the pairings", re.DOTALL)
    )
    page.get_by_role("button", name="Drop mine").click()
    assert stored(page, t) == "?? ?? ?? ?? ?? ??"


def test_an_entry_made_offline_does_not_replace_the_same_result_from_another_desk(page, t, organiser):
    page.context.set_offline(True)
    for result in ("1–0", "0–1"):
        page.locator("#board-5").get_by_role("button", name=result).click()
        expect(state(page, 5)).to_have_text("Not saved")
    enter_on(t, organiser, 1, 5, Result.WHITE_WINS)
    page.context.set_offline(False)
    expect(page.locator(".problem")).to_contain_text("Board 5 now has 1–0, entered by olga")
    assert games(t, 1)[5].recorded.code == "10"
    page.get_by_role("button", name="Replace it with 0–1").click()
    assert stored(page, t) == "?? ?? ?? ?? 01 ??"


def test_no_page_of_the_device_pairs_the_next_round_over_an_unsent_correction(page, t):
    play(t, 1)
    page.reload()
    page.route("**/result/", lambda route: route.abort())
    page.keyboard.type("0")
    page.get_by_role("link", name="Desk").click()
    page.get_by_role("button", name="Pair round 2").click()
    expect(page.locator("#held-back")).to_be_visible()
    expect(page.locator("#unsent")).to_contain_text("Round 1, board 1: 0–1 for Abel – Gale")
    assert t.rounds.count() == 1
    page.unroute("**/result/")
    page.get_by_role("button", name="Pair round 2").click()
    page.wait_for_url("**/round/2/")
    assert [line.action for line in t.log.all()[:2]] == ["Paired a round", "Corrected a result"]


def test_a_key_too_many_leaves_the_last_board_alone(page, t):
    page.keyboard.type("1111110")
    expect(page.get_by_text("That was the last board.")).to_be_visible()
    assert stored(page, t) == "10 10 10 10 10 10"
    page.keyboard.press("ArrowUp")
    page.keyboard.type("5")
    assert stored(page, t) == "10 10 10 10 10 =="


def test_each_game_of_a_match_has_a_result_of_its_own(page, t):
    first = Game.objects.get(match__table=1)
    Game.objects.create(round=first.round, match=first.match, order=2, white=first.black, black=first.white)
    page.reload()
    page.keyboard.type("150")
    expect(page.locator("#saving")).to_have_text("All saved")
    assert [game.result for game in Game.objects.in_order()[:4]] == ["10", "==", "01", "??"]
    page.get_by_label("More for board 1.2").click()
    page.get_by_role("link", name="History and corrections").click()
    expect(page.get_by_text("Gale – Abel: ½–½")).to_be_visible()
    expect(page.get_by_role("listitem").filter(has_text="olga:")).to_have_count(1)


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
