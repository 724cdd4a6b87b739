from playwright.sync_api import expect

from tests.factories import store
from tests.notation import EXERCISE, with_player
from tests.playing import opened, play_on, start
from tournaments.actions.hall import announce
from tournaments.actions.sections import add_section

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


def test_a_phone_shows_first_what_a_player_came_for(open_page, organiser):
    tournament = opened(organiser, 12, name="Offene Bezirksmeisterschaft", place="Stadthalle", rounds_planned=7)
    for section in ("Jugend bis 12", "Jugend bis 16", "Senioren"):
        add_section(tournament, organiser, section, "Meisterklasse")
    announce(tournament, organiser, "Die Runde beginnt um 14:30 Uhr. Bitte alle Telefone ausschalten. " * 4)
    play_on(tournament, 4)
    start(tournament, 5)
    page = open_page(has_touch=True)
    page.set_viewport_size({"width": 390, "height": 844})

    page.goto(tournament.get_absolute_url())
    assert page.locator("#standings tbody tr").first.bounding_box()["y"] < 844 / 2
    folded = page.locator(".announcement p").bounding_box()["height"]
    page.get_by_text("Read all").tap()
    assert page.locator(".announcement p").bounding_box()["height"] > 2 * folded

    page.get_by_role("link", name="Crosstable").tap()
    page.wait_for_url("**/crosstable/")
    leader = page.locator(".crosstable tbody tr").first
    for scrolled in (0, 80, 1000):
        page.locator(".scroll").evaluate(f"box => box.scrollLeft = {scrolled}")
        for cell in (leader.locator(".name"), leader.locator(".strong")):
            expect(cell).to_be_in_viewport(ratio=0.95)
    page.get_by_text("BH/C1", exact=True).tap()
    expect(page.locator(".spelt-out")).to_contain_text("BH/C1: Buchholz Cut-1. ")
    expect(page.locator(".spelt-out")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Pairings").tap()
    page.wait_for_url("**/round/5/")
    page.get_by_text("playing").nth(1).tap()
    page.wait_for_url("**/round/5/why/2/")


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
