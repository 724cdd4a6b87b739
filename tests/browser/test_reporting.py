"""Players report from a phone and a kiosk, while the desk and the result page are open."""

from playwright.sync_api import expect

from tests.playing import opened, start
from tournaments.models import Game


def test_reports_reach_the_desk_and_the_result_page(open_page, organiser, settings, live_server):
    settings.PUBLIC_URL = live_server.url
    tournament = opened(organiser, 4)
    start(tournament, 1)
    desk, phone = open_page(organiser), open_page(width=390)
    desk.clock.install()
    desk.goto(f"/t/{tournament.slug}/manage/reports/")
    desk.get_by_label("waits until staff accept it").check()
    desk.get_by_role("button", name="Save").click()
    desk.get_by_role("button", name="Open a kiosk").click()
    kiosk_link = desk.locator("code").inner_text()
    desk.get_by_role("link", name="Result slips").click()
    code = desk.locator(".slip code").first.inner_text()

    desk.goto(f"/t/{tournament.slug}/manage/")
    phone.goto("/report/")
    phone.get_by_label("The code").fill(code.lower())
    phone.keyboard.press("Enter")
    phone.get_by_label("Abel won").check()
    phone.get_by_role("button", name="Send the result").click()
    expect(phone.get_by_role("status")).to_contain_text("waits for the arbiter")
    desk.clock.fast_forward(3000)
    desk.get_by_role("button", name="Accept 1–0").click()
    expect(desk.locator("#reports")).to_be_empty()

    desk.goto(f"/t/{tournament.slug}/manage/round/1/")
    phone.goto(kiosk_link)
    phone.get_by_role("link", name="Berg").click()
    phone.get_by_label("Draw").check()
    phone.get_by_role("button", name="Send the result").click()
    expect(phone.get_by_role("status")).to_contain_text("waits for the arbiter")
    desk.clock.fast_forward(2000)
    expect(desk.locator("#board-2 .reported")).to_have_text("½–½")
    phone.get_by_text("That is wrong").click()
    phone.get_by_label("Berg won").check()
    phone.get_by_role("button", name="Send this to the arbiter").click()
    expect(phone.get_by_role("status")).to_contain_text("disagree")
    desk.clock.fast_forward(2000)
    expect(desk.locator("#board-2 .state")).to_have_text("disputed")
    desk.get_by_role("button", name="Enter 0–1").click()
    expect(desk.locator("#board-2 [aria-pressed=true]")).to_have_text("0–1")
    assert [game.result for game in Game.objects.in_order()] == ["10", "01"]
