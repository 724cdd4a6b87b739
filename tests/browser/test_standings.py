from playwright.sync_api import expect

from tests.factories import store
from tests.notation import EXERCISE, with_player

LONG_NAMES = with_player(EXERCISE, 16, name="Wolfeschlegelsteinhausenbergerdorff, Maximiliane", sex="w")


def test_a_player_on_a_small_phone_finds_out_why_she_is_fifth(open_page):
    tournament = store(LONG_NAMES)
    page = open_page(width=360)

    def fits():
        return page.evaluate("document.documentElement.scrollWidth") <= 360

    for address in ("crosstable/", "statistics/", ""):
        page.goto(tournament.get_absolute_url() + address)
        assert fits()
    page.get_by_text("Filter by group").click()
    page.get_by_role("checkbox", name="Women").check()
    page.get_by_role("button", name="Show this group").click()
    page.wait_for_url("**/?women=1")
    expect(page.locator("#standings tbody tr")).to_have_count(1)
    page.locator("#standings a").click()
    expect(page.get_by_text("Sonneborn-Berger decides: 8 for Player 1 against 7.25 for Wolfeschlegel")).to_be_visible()
    page.locator("summary", has_text="Buchholz Cut-1").click()
    expect(page.get_by_text("2.5 + 2.5 + 4 + 2 = 11")).to_be_visible()
    assert fits()


def test_the_organiser_reorders_the_tiebreaks(open_page, organiser):
    tournament = store(EXERCISE.after(0), organiser)
    page = open_page(organiser)
    page.goto(f"/t/{tournament.slug}/manage/tiebreaks/")
    page.get_by_role("button", name="Remove Buchholz", exact=True).click()
    page.get_by_role("button", name="Move Direct encounter up").click()
    page.get_by_label("Another tie-break").select_option(label="Games with Black")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("button", name="Save the tie-breaks").click()
    expect(page.get_by_text("The tie-breaks are saved.")).to_be_visible()
    tournament.refresh_from_db()
    assert tournament.tiebreaks == ["BH/C1", "DE", "SB", "WIN", "BPG"]
