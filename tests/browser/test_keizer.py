"""A club's Keizer season in the browser, from set-up to final standings."""

from playwright.sync_api import expect


def enter_results(page, number, keys):
    page.get_by_role("button", name=f"Publish round {number}").click()
    expect(page.locator("#results tr[aria-current]")).to_be_focused()
    page.keyboard.type(keys)
    expect(page.locator("#saving")).to_have_text("All saved")


def test_two_club_nights_with_a_newcomer_and_a_postponed_game(open_page, organiser):
    page = open_page(organiser)
    page.goto("/manage/new/")
    expect(page.get_by_label("Club duty is worth")).to_be_hidden()
    page.get_by_label("Name").fill("Ladder")
    page.get_by_label("System").select_option(label="Keizer")
    expect(page.get_by_label("Club duty is worth")).to_be_visible()
    page.get_by_label("Leave the number of rounds open").check()
    page.get_by_role("button", name="Create and add players").click()
    page.locator("textarea[name=text]").fill("Abel 2000\nBerg 1900\nCruz 1800\nDahl 1700")
    page.locator("form:has(textarea[name=text]) button").first.click()
    page.get_by_role("button", name="Pair round 1").click()
    enter_results(page, 1, "0p")

    page.get_by_role("link", name="Who is here?").click()
    for name in ("Abel", "Berg", "Cruz"):
        page.get_by_label(name).check()
    page.locator("#filter").fill("Eder 1600")
    page.get_by_role("button", name="Add as a new player").click()
    expect(page.get_by_role("heading", name="4 of 5 present")).to_be_visible()
    page.get_by_role("button", name="Pair only those present").click()
    enter_results(page, 2, "55")

    page.get_by_role("link", name="Desk").click()
    page.get_by_role("button", name="End the season").click()
    page.locator("button[name=confirmed]").click()
    page.locator("#next-step").get_by_role("link", name="Postponed games").click()
    page.get_by_role("link", name="Enter the result").click()
    expect(page.locator("#board-2")).to_be_focused()
    page.keyboard.type("0")
    page.get_by_role("link", name="Final standings").click()

    # After round 1 the order is Abel 11, Cruz 7, Berg 5, Dahl 3, Eder 2⅔, so the values run from Abel's 6 to Eder's 2.
    expect(page.locator("#standings td.name")).to_have_text(["Abel", "Cruz", "Berg", "Eder", "Dahl"])
    expect(page.locator("#standings td.strong")).to_have_text(["12.5", "11.0", "5.0", "4.7", "4.0"])
    page.get_by_role("link", name="Eder").click()
    expect(page.locator("#score-sum")).to_contain_text("Absent: ⅓ × 2")
