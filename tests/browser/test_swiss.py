"""A Swiss run in the browser from round 1 to the end, with gacrux as the judge of its pairings."""

import random

from playwright.sync_api import expect

from players.rules.people import PersonDetails
from tests.peer import gacrux_pairs
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.formats.trf import read_trf
from tournaments.rules.crosstable import FORFEITS
from tournaments.rules.pairing.replay import as_played, before

SURNAMES = ["Alder", "Brook", "Corr", "Dunn", "Ember", "Frost", "Gorse"]
GIVEN = ["Ada", "Bruno", "Cleo", "Dmitri", "Edith", "Farid"]


def test_41_players_play_seven_rounds_with_forfeits(open_page, organiser):
    chance = random.Random(41)
    tournament = create_tournament(organiser, name="Harbour Open", rounds_planned=7, initial_colour="b")
    names = [f"{surname}, {given}" for surname in SURNAMES for given in GIVEN][:41]
    add_entries(tournament, organiser, [PersonDetails(name, chance.randint(1400, 2400)) for name in names])

    page = open_page(organiser)
    page.goto(f"/t/{tournament.slug}/manage/")
    for number in range(1, 8):
        page.get_by_role("button", name=f"Pair round {number}").first.click()
        page.get_by_role("button", name=f"Publish round {number}").click()
        expect(page.locator("#results tr[aria-current]")).to_be_focused()
        keys = [*chance.choices("1150", k=18), "+", "-"]
        page.keyboard.type("".join(chance.sample(keys, len(keys))))
        expect(page.locator("#saving")).to_have_text("All saved", timeout=30_000)
    expect(page.get_by_role("link", name="Final standings")).to_be_visible()

    phone = open_page(width=390)
    table = read_trf(phone.request.get(f"/t/{tournament.slug}/downloads/tournament.trf").text()).table
    assert table.finished
    assert sum(turn.outcome in FORFEITS for player in table.players.values() for turn in player.turns) == 28
    for number in range(1, 8):
        played = as_played(table, number)
        assert {*played.boards, (played.bye, 0)} == set(gacrux_pairs(before(table, number))), f"round {number}"

    phone.goto(f"/t/{tournament.slug}/round/7/")
    phone.locator("a.why").first.click()
    expect(phone.get_by_role("heading", name="The opponent")).to_be_visible()
    expect(phone.get_by_role("heading", name="The colours")).to_be_visible()
    expect(phone.locator("#content .notice")).to_have_count(0)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
