from playwright.sync_api import expect

from tests.playing import entry, opened
from tournaments.actions.fees import set_paid
from tournaments.actions.info import change_info


def test_payments_ticked_offline_at_check_in_reach_the_treasurer(open_page, organiser):
    tournament = opened(organiser, 3)
    change_info(tournament, organiser, fee=1250, currency="€")
    set_paid(tournament, organiser, entry(tournament, "Berg"), 500)
    door, treasurer = open_page(organiser, 390), open_page(organiser)
    door.goto("/t/club-open/manage/check-in/")
    door.route("**/fees/ticks/", lambda route: route.abort())
    door.get_by_label("Abel has paid").check()
    door.reload()
    expect(door.get_by_label("Abel has paid")).to_be_checked()
    door.get_by_label("Berg has paid").check()
    door.get_by_label("Berg has paid").uncheck()
    treasurer.goto("/t/club-open/manage/fees/")
    expect(treasurer.locator("#fee-totals dd")).to_have_text(["€5", "€32.50", "3"])

    door.unroute("**/fees/ticks/")
    for page in (door, treasurer):
        expect(page.locator("#fee-totals dd")).to_have_text(["€17.50", "€20", "2"], timeout=15_000)
    expect(door.get_by_text("0 of 3 present")).to_be_visible()
    treasurer.get_by_label("Only those who have not paid").check()
    expect(treasurer.locator("#bills tbody a:visible")).to_have_text(["Berg", "Cruz"])
