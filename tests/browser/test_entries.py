from playwright.sync_api import expect

from tests.browser.old import OLD_BROWSER
from tests.factories import store
from tests.generator import generate
from tests.playing import draft, enter, entry, order, pasted, player
from tournaments.actions.attendance import check_in
from tournaments.actions.byes import set_bye
from tournaments.models import Tournament
from tournaments.models.prize import PrizeCategory
from tournaments.rules.crosstable import Outcome
from tournaments.views.organising.paper import SHEETS

LONG_NAME = "Featherstonehaugh-Cholmondeley de la Santísima Trinidad, Maximiliana Wilhelmina Bartholomea"
# The printable width in CSS pixels: A4 is the narrower paper upright, and Letter when turned.
UPRIGHT, SIDEWAYS = 703, 965
CLIPPED = """() => [...document.querySelectorAll("main, table, td, th, .slip, .tent > div")].filter(
    (box) => box.scrollWidth > box.clientWidth + 1 || box.getBoundingClientRect().right > innerWidth + 1
).map((box) => box.textContent.slice(0, 40))"""
# Rows that a page break could split, and headings that would not be repeated after one.
LOOSE = """() => [...document.querySelectorAll("main tr, .slip, .tent")].filter(
    (box) => getComputedStyle(box).breakInside !== "avoid"
        || box.matches("thead tr") && getComputedStyle(box.parentNode).display !== "table-header-group"
).length"""


def test_creating_and_entering_by_keyboard(open_page, organiser):
    enter(pasted(organiser, 0, name="Winter Open"), "Sørensen, Lars 2100")
    page = open_page(organiser)
    page.goto("/manage/new/")
    page.keyboard.type("Friday Blitz")
    page.get_by_label("Time control").fill("3+2")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Players, one on each line")).to_be_focused()
    page.keyboard.insert_text("Berg, Anna 1850\nOkafor, Chidi 1900")
    page.get_by_role("button", name="Add these players").click()
    page.get_by_label("Find a player").click()
    for typed, name in (("soren", "Sørensen, Lars"), ("Lind, Eva 1700", "Lind, Eva")):
        expect(page.get_by_label("Find a player")).to_be_focused()
        page.wait_for_load_state()
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name=name)).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"Added {name}")).to_be_visible()
    assert order(Tournament.objects.get(speed="blitz")) == ["Okafor", "Berg", "Lind", "Sørensen"]


def test_two_desks_check_in_at_once(open_page, organiser):
    tournament = pasted(organiser, 6)
    one, other = open_page(organiser), open_page(organiser, 390)
    for page in (one, other):
        page.goto("/t/spring-open/manage/check-in/")
    one.get_by_label("Search the list").fill("p02")
    one.keyboard.press("Enter")
    expect(one.get_by_text("1 of 6 present")).to_be_visible()
    other.get_by_label("P03, Pat").check()
    expect(other.get_by_label("P02, Pat")).to_be_checked()

    one.get_by_label("P05, Pat").check()
    one.get_by_role("button", name="Pair only those present").click()
    expect(one.locator("form.panel li")).to_have_text(["P01, Pat", "P04, Pat", "P06, Pat"])
    one.get_by_role("button", name="Leave out the absent").click()
    expect(one.get_by_text("3 players are left out")).to_be_visible()
    assert order(tournament) == ["P02", "P03", "P05"]
    assert tournament.rounds.count() == 1


def test_ticks_and_byes_made_offline_are_all_kept_and_replace_nothing_unseen(open_page, organiser):
    tournament = pasted(organiser, 6)
    page = open_page(organiser, 390)
    page.add_init_script(OLD_BROWSER)
    page.route("**/manage/**", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    page.goto("/t/spring-open/manage/check-in/")
    for name in ("P01", "P02", "P03", "P04", "P04"):
        page.get_by_label(f"{name}, Pat").click()
    expect(page.locator("#unsent li")).to_contain_text(["P01, Pat is present", "P02", "P03", "P04, Pat is not present"])
    page.goto("/t/spring-open/manage/byes/")
    for name in ("P05", "P06"):
        page.get_by_role("button", name=f"{name}, Pat, round 2").click()
    check_in(tournament, organiser, entry(tournament, "P04"))
    set_bye(tournament, organiser, entry(tournament, "P06"), 2, Outcome.FULL_BYE)

    page.unroute("**/manage/**")
    page.reload()
    expect(page.locator("#unsent li")).to_have_count(2)
    expect(page.locator("#unsent li span")).to_contain_text(["P04, Pat is now ticked", "Full-point bye"])
    assert [each.number for each in tournament.entries.filter(checked_in=True)] == [1, 2, 3, 4]
    assert [player(tournament, name).byes_ahead for name in ("P05", "P06")] == [((2, "H"),), ((2, "F"),)]
    page.get_by_role("button", name="Drop mine").first.click()
    page.get_by_role("button", name="Replace it with mine").click()
    expect(page.locator("#said")).to_contain_text("P06, Pat, round 2: Half-point bye")
    expect(page.locator("#unsent")).to_be_hidden()


def test_the_grid_of_byes(open_page, organiser):
    tournament = pasted(organiser, bye_limit=1)
    page = open_page(organiser, 390)
    page.goto("/t/spring-open/manage/byes/")
    page.get_by_label("Search the list").fill("p03")
    expect(page.locator(".byes tbody tr")).to_have_count(1)
    page.get_by_role("button", name="P03, Pat, round 2").click()
    expect(page.get_by_role("button", name="P03, Pat, round 2 ½")).to_be_focused()
    page.get_by_role("button", name="P03, Pat, round 3").click()
    expect(page.locator("#unsent")).to_contain_text("the limit is 1")
    assert player(tournament, "P03").byes_ahead == ((2, "H"),)

    draft(tournament)
    page.goto("/t/spring-open/manage/byes/")
    page.get_by_role("button", name="P01, Pat, round 1").click()
    expect(page.locator("#unsent")).to_contain_text("P05, Pat loses their opponent")
    page.get_by_role("button", name="Give the bye").click()
    expect(page.locator("#said")).to_contain_text("P01, Pat, round 1: Half-point bye")


def test_no_sheet_is_clipped_with_long_names_11_rounds_and_five_tiebreaks(open_page, organiser):
    tournament = store(
        generate(1, 24, 11), organiser, tiebreaks=["DE", "BH/C1", "BH", "SB", "ARO"], club_table_by="club"
    )
    PrizeCategory.objects.create(tournament=tournament, places=[[0, "Cup"]] * 6)
    tournament.entries.filter(number__lt=20).update(name=LONG_NAME, club=LONG_NAME[:60], federation="NOR", title="WGM")
    assert entry(tournament, "Player0024").seats.count() == 11
    page = open_page(organiser)
    page.emulate_media(media="print")
    for sheet in [name for name, each in SHEETS.items() if each.offered(tournament)]:
        page.goto(f"/t/{tournament.slug}/manage/print/{sheet}/")
        page.set_viewport_size({"width": SIDEWAYS if page.locator(".landscape").count() else UPRIGHT, "height": 900})
        expect(page.get_by_text(LONG_NAME).first).to_be_visible()
        assert (sheet, page.evaluate(CLIPPED), page.evaluate(LOOSE)) == (sheet, [], 0)
