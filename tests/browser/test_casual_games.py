from playwright.sync_api import expect

from tests.ratings.club import match, now, people


def test_a_casual_game_takes_three_actions(open_page, organiser):
    pair = people("Berg, Anna", "Dahl, Carl", club="Lund")
    match(pair, [1800, 1800], "==")
    page = open_page(organiser, width=390)
    page.goto("/manage/casual-games/")
    page.get_by_label("White").press_sequentially("ber")
    expect(page.locator("#white-names option")).to_have_attribute("value", "Berg, Anna · Lund")
    page.get_by_label("White").fill("Berg, Anna · Lund")
    page.get_by_label("Black").fill("Carl Dahl")
    page.get_by_label("Black").press("Enter")  # which must not choose a result
    page.get_by_role("button", name="0–1").click()
    expect(page.get_by_text("Added Berg, Anna 0–1 Dahl, Carl.")).to_be_visible()
    assert [now(player).rating for player in pair] == [1790, 1810]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
