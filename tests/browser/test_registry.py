from playwright.sync_api import expect

from players.actions.matching import store_players
from players.models import Player
from players.rules.people import PersonDetails
from tournaments.actions.creating import create_tournament

LIST = "Name;Elo;DWZ\nBerg, Anna;1850;1700\nEk, Bo;1500;1400\nLind, Eva;21000;21000\nLi, Cy;TBC;TBC\n"


def test_the_preview_follows_each_choice_and_then_adds_the_players(open_page, organiser):
    tournament = create_tournament(organiser, name="Spring Open")
    [anna] = store_players([PersonDetails("Anna Berg")], organiser)
    page = open_page(organiser, 390)
    page.goto(f"/t/{tournament.slug}/manage/import-players/")
    page.get_by_label("Choose a file").set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": LIST.encode()}
    )
    page.get_by_role("button", name="Show a preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 4: Lind, Eva: 21000 is no rating")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_label("Rating", exact=True).select_option(label="3: DWZ")
    expect(page.locator("#line-2")).to_contain_text("1700")
    page.get_by_role("button", name="Match them all by name").click()
    expect(page.get_by_text("matched by name alone")).to_be_visible()
    page.get_by_label("Leave out line 4").check()
    add = page.get_by_role("button", name="Add 3 players")
    expect(add).to_be_visible()
    page.get_by_label("Correct line 5").fill("900")
    add.click()
    expect(page.get_by_text("Added 3 players.")).to_be_visible()
    assert list(tournament.entries.values_list("name", "rating")) == [
        ("Anna Berg", 1700),
        ("Ek, Bo", 1400),
        ("Li, Cy", 900),
    ]
    assert tournament.entries.first().player == anna


def test_the_list_of_players_narrows_while_typing(open_page):
    store_players([PersonDetails("Müller, Jörg"), PersonDetails("Berg, Anna")], None)
    Player.objects.update(public=True)
    page = open_page()
    page.goto("/players/")
    page.get_by_role("searchbox").fill("jorg mul")
    expect(page.locator("td.name a")).to_have_text(["Müller, Jörg"])
    expect(page.get_by_role("searchbox")).to_be_focused()
