"""Blitz evenings from set-up to final standings: two games against each opponent, and several cycles."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_first_start import FIELD, table


def set_up(page, system, names, **choices):
    page.goto("/manage/new/")
    page.locator("[name=name]").fill("Blitz")
    expect(page.get_by_label("Cycles", exact=True)).to_be_hidden()
    page.get_by_label("System").select_option(system)
    for label, value in choices.items():
        field = page.get_by_label(label, exact=True).locator("visible=true")
        field.fill(value) if value.isdigit() else field.select_option(label=value)
    page.get_by_role("button", name="Create and add players").click()
    page.locator("[name=text]").fill("\n".join(f"{name} {FIELD[name]}" for name in names))
    page.get_by_role("button", name="Add these players").click()


def play(page, rounds):
    """One key for each game. The stronger player wins with White, and draws with Black."""
    for number in range(1, rounds + 1):
        page.get_by_role("button", name=f"Pair round {number}").first.click()
        page.get_by_role("button", name=f"Publish round {number}").first.click()
        rows = page.locator("#results tr[data-game]")
        expect(rows.first).to_be_focused()
        for row in rows.all():
            white, black = row.locator("bdi").all_inner_texts()
            page.keyboard.press("1" if FIELD[white] > FIELD[black] else "5")
    page.get_by_role("link", name="Final standings").click()
    expect(page.locator("#content")).to_contain_text("Final")
    return {row["Name"].split()[0]: float(row["Pts"]) for row in table(page, "/t/blitz/")}


@pytest.mark.parametrize(
    ("system", "players", "choices", "rounds", "points"),
    [
        # Round 1 is 1–3, 2–4 and a bye worth 1½. Then 1–5 and 2–3, and the bye goes to 4.
        ("double-swiss", 5, {"Rounds": "2"}, 2, {"Anna": 3, "Boris": 3, "Carla": 1, "David": 2, "Eva": 2}),
        ("round-robin", 3, {"Games in each round": "Two"}, 3, {"Anna": 3, "Boris": 2, "Carla": 1}),
        ("round-robin", 2, {"Cycles": "3"}, 3, {"Anna": 2.5, "Boris": 0.5}),
    ],
)
def test_from_set_up_to_final_standings(open_page, organiser, system, players, choices, rounds, points):
    page = open_page(organiser)
    set_up(page, system, list(FIELD)[:players], **choices)
    assert play(page, rounds) == points
