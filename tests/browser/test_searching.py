from playwright.sync_api import expect

from players.rules.names import words
from tests.playing import enter
from tournaments.actions import rounds
from tournaments.actions.creating import create_tournament

NAMES = ["Sørensen, Åse", "Müller, Jörg", "Иванов, Юрий", "王伟"]
LETTERS = [*range(0xC0, 0x180), *range(0x3AC, 0x3CF), *range(0x400, 0x460), *range(0x1EA0, 0x1EFA)]


def test_a_page_searches_as_the_server_does(open_page, organiser):
    tournament = create_tournament(organiser, name="Spring Open", rounds_planned=3)
    enter(tournament, "\n".join(NAMES))
    rounds.pair(tournament, organiser, 1, confirmed=True)
    rounds.publish(tournament, organiser, 1)
    page = open_page(organiser, 390)
    for address in ("", "find/", "manage/players/"):
        page.goto(f"/t/spring-open/{address}")
        box, rows = page.locator("[data-filter]"), page.locator("tbody tr:visible")
        for query, name in zip(("soren", "mueller jö", "ivanov", "wang"), NAMES, strict=True):
            box.fill(query)
            expect(rows).to_contain_text([name])
            expect(rows).to_have_count(1)
        box.fill("xyzzy")
        expect(page.get_by_text("Nothing matches your search.")).to_be_visible()
        box.fill("")
        expect(page.get_by_text("Nothing matches your search.")).to_be_hidden()

    texts = [f"b{letter}b" for letter in map(chr, LETTERS) if letter.isalpha()] + [
        "O’Neil-Gil, Michael",
        "Aaeron Soeur",
    ]
    folded = page.evaluate("texts => texts.map(searchWords)", texts)
    assert [(text, found) for text, found in zip(texts, folded, strict=True) if found != words(text)] == []
