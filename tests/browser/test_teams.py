"""A league and a team Swiss, run in the browser to their ends."""

import random

from playwright.sync_api import expect

from tests.league import GIVEN, TEAMS, league, scores
from tests.peer import gacrux_check
from tournaments.models import Tournament


def confirm(page):
    page.locator("button[name=confirmed]").click()


def release(page):
    page.get_by_role("button", name="Release all line-ups").click()
    confirm(page)
    expect(page.locator("#results tr[aria-current]")).to_be_focused()


def test_a_league_of_six_teams_from_a_spreadsheet_to_its_end(open_page, organiser):
    page = open_page(organiser)
    page.goto("/manage/new/")
    page.get_by_label("Name").fill("County League")
    page.get_by_label("System").select_option(label="Team round robin")
    page.get_by_label("Boards in a match").fill("2")
    page.get_by_label("Name").press("Enter")
    page.get_by_role("link", name="from a spreadsheet").click()
    lines = [f"{name}\t{name}, {GIVEN[n]}\t{2200 - 50 * t - n}" for t, name in enumerate(TEAMS[:6]) for n in range(3)]
    page.get_by_label("Or paste cells").fill("\n".join(["Team\tName\tRating", *lines]))
    page.get_by_role("button", name="Show a preview").click()
    page.get_by_role("button", name="Add 18 players").click()
    page.get_by_role("link", name="Alby", exact=True).click()
    link = page.locator("#captains-link").inner_text()
    page.get_by_role("button", name="Pair round 1").click()
    page.get_by_role("button", name="Publish round 1").click()
    page.get_by_role("button", name="Publish all rounds").click()

    captain = open_page(width=390)
    captain.goto(link)
    captain.get_by_role("button", name="Sits out").first.click()
    captain.get_by_role("button", name="Hand in the line-up").click()
    expect(captain.get_by_text("Your line-up is in")).to_be_visible()
    release(page)
    expect(page.locator("[data-board='1.1']")).to_contain_text("Alby, Bo")
    captain.reload()
    captain.get_by_label("Alby, Bo").select_option("10")
    captain.get_by_label("Alby, Cy").select_option("01")
    captain.get_by_role("button", name="Send the results").click()
    expect(captain.get_by_role("heading", name="Alby 2 – 0 Fano")).to_be_visible()
    assert captain.evaluate("document.documentElement.scrollWidth") == 390

    page.reload()
    expect(page.locator("[data-board='2.1']")).to_be_focused()
    page.keyboard.type("11u01")  # The second key was a slip.
    page.keyboard.type("5")
    expect(page.locator("#match-2")).to_contain_text("Brig 2 – 0 Elgin")
    expect(page.locator("#match-3")).to_contain_text("Cork 1½ – ½ Diss")
    for _ in range(4):
        page.get_by_role("link", name="Enter results").click()
        release(page)
        page.keyboard.type("555555")
        expect(page.locator("#saving")).to_have_text("All saved")
    page.get_by_role("link", name="Final standings").click()
    expect(page.locator("main tbody tr").last).to_be_visible()
    wins, losses = (
        {"Alby": (6, 6), "Brig": (6, 6), "Cork": (6, 5.5)},
        {"Diss": (4, 4.5), "Elgin": (4, 4), "Fano": (4, 4)},
    )
    assert scores(Tournament.objects.get()) == wins | losses


def test_nine_teams_play_a_swiss_that_gacrux_confirms(open_page, organiser):
    chance = random.Random(9)
    tournament = league(organiser, 9, 2, "team-swiss", rounds_planned=5)
    page = open_page(organiser)
    page.goto(f"/t/{tournament.slug}/manage/")
    for number in range(1, 6):
        page.get_by_role("button", name=f"Pair round {number}").first.click()
        page.get_by_role("button", name=f"Publish round {number}").click()
        release(page)
        page.keyboard.type("".join([*chance.choices("150", k=7), "+"]))
        expect(page.locator("#saving")).to_have_text("All saved")
    expect(page.get_by_role("link", name="Final standings")).to_be_visible()

    report = page.request.get(f"/t/{tournament.slug}/downloads/tournament.trf").text()
    assert report.count("\n310 ") == 9
    for number in range(1, 6):
        verdict = gacrux_check("pairingchecker", report, "-n", str(number), "-m", "fideteam-typea-mp+gp")
        assert verdict.endswith("Check: True"), verdict
