"""A cup in the browser, from set-up to the final."""

from playwright.sync_api import expect

from tests.browser.test_keizer import enter_results


def test_a_cup_of_three_with_a_bye_and_an_armageddon(open_page, organiser):
    page = open_page(organiser)
    page.goto("/manage/new/")
    expect(page.get_by_label("A level match goes on with").first).to_be_hidden()
    page.get_by_label("Name").fill("Cup")
    page.get_by_label("System").select_option(label="Knockout")
    page.get_by_label("A level match goes on with").first.select_option(label="Two games, then Armageddon")
    page.get_by_role("button", name="Create and add players").click()
    page.locator("textarea[name=text]").fill("Abel 2000\nBerg 1900\nCruz 1800")
    page.locator("form:has(textarea[name=text]) button").first.click()
    page.get_by_role("button", name="Pair round 1").click()
    enter_results(page, 1, "5")
    expect(page.locator("#board-1\\.2")).to_be_focused()
    page.keyboard.type("11")
    expect(page.locator("#board-1\\.4")).to_be_focused()
    expect(page.locator("#results")).to_contain_text("a draw sends Black through")
    black = page.locator("#board-1\\.4 .black bdi").inner_text()
    page.keyboard.type("5")

    page.locator("#next-step").get_by_role("button", name="Pair round 2").click()
    enter_results(page, 2, "1")
    white = page.locator("#board-1 .white bdi").inner_text()
    page.locator("#next-step").get_by_role("link", name="Final standings").click()
    expect(page.locator("#standings td.strong")).to_have_text(["Winner", "Final", "Semi-final"])
    page.get_by_role("link", name="Bracket").click()
    expect(page.locator(".meeting .won a")).to_have_text(["Abel", black, white])
