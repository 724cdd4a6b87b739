"""A newcomer's first two tournaments, against the real server."""

import csv

from playwright.sync_api import expect

from tests.peer import assert_gacrux_accepts
from tests.sites import PASSWORD, Site

FIELD = {
    "Anna Berg": 1850,
    "Boris Cruz": 1800,
    "Carla Dahl": 1750,
    "David Eder": 1700,
    "Eva Frey": 1650,
    "Finn Gale": 1600,
}


class Counting:
    """Types and clicks, and counts each as an action."""

    def __init__(self, page):
        self.page, self.actions = page, 0

    def fill(self, name, text):
        self.actions += 1
        self.page.locator(f"[name={name}]").fill(text)

    def choose(self, name, label):
        self.actions += 1
        self.page.locator(f"[name={name}]").select_option(label=label)

    def click(self, name):
        self.actions += 1
        self.page.get_by_role("button", name=name).first.click()


def table(page, path):
    return list(csv.DictReader(page.request.get(f"{path}?format=csv").body().decode("utf-8-sig").splitlines()))


def test_a_round_robin_from_first_start_and_a_second_tournament_from_its_ratings(browser, tmp_path):
    with Site(tmp_path).serving() as server, browser.new_context(base_url=f"http://127.0.0.1:{server.port}") as context:
        page = context.new_page()
        user = Counting(page)
        page.goto(server.set_up_path())
        user.fill("username", "olga")
        user.fill("password", PASSWORD)
        user.click("Create account")
        user.fill("name", "Club Championship")
        user.choose("system", "Round robin")
        user.click("Create and add players")
        user.fill("text", "\n".join(f"{name} {rating}" for name, rating in FIELD.items()))
        user.click("Add these players")
        user.click("Pair round 1")
        expect(page.locator(".seating tbody tr")).to_have_count(3)
        user.click("Publish round 1")
        assert user.actions <= 10

        # The weaker player wins every game.
        for number in range(1, 6):
            if number > 1:
                user.click(f"Pair round {number}")
                user.click(f"Publish round {number}")
            expect(page.locator("#board-1")).to_be_focused()
            for board in (1, 2, 3):
                white, black = page.locator(f"#board-{board} bdi").all_inner_texts()
                page.keyboard.press("1" if FIELD[white] < FIELD[black] else "0")
        page.get_by_role("link", name="Final standings").click()
        expect(page.locator("#content")).to_contain_text("Final")
        standings = table(page, "/t/club-championship/")
        assert [(row["Name"], row["Pts"]) for row in standings] == list(zip(reversed(FIELD), "543210", strict=True))

        page.goto("/manage/new/")
        user.fill("name", "Spring Open")
        user.click("Create and add players")
        user.fill("text", "\n".join(FIELD))
        user.click("Add these players")
        user.click("Add all 6 players")
        user.click("Pair round 1")
        user.click("Publish round 1")
        expect(page.locator("#board-1")).to_be_visible()

        def changed(rating):
            others = [other for other in FIELD.values() if other != rating]
            return rating + round(20 * sum((rating < o) - 1 / (1 + 10 ** ((o - rating) / 400)) for o in others))

        assert changed(1600) == 1670
        started = {row["Name"]: int(row["Rating"]) for row in table(page, "/t/spring-open/")}
        assert started == {name: changed(rating) for name, rating in FIELD.items()}
        for slug in ("club-championship", "spring-open"):
            assert_gacrux_accepts(page.request.get(f"/t/{slug}/manage/report.trf").text())
