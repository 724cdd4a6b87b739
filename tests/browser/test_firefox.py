"""What a hall depends on most, in a second browser engine. Marionette is Firefox's own remote control."""

import os
import shutil

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.browser.projector import ROWS_IN_VIEW, crowded_hall
from tests.playing import opened, start
from tests.sites import free_port
from tournaments.actions.hall import announce
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result


class Firefox:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path):
        self.driver.navigate(self.site + path)

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def text(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector).text

    def press(self, *keys):
        self.driver.actions.sequence("key", "keyboard").send_keys("".join(keys)).perform()

    def wait_until(self, condition):
        replaced = (errors.NoSuchElementException, errors.StaleElementException)
        Wait(self.driver, timeout=20, ignored_exceptions=replaced).until(lambda _driver: condition())


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not on the PATH")
    folder = str(tmp_path_factory.mktemp("firefox"))
    # Without name lookups, Firefox reaches nothing but this machine.
    prefs = {"network.dns.disabled": True}
    driver = Marionette(
        bin=path, app="fxdesktop", port=free_port(), headless=True, workspace=folder, gecko_log=folder, prefs=prefs
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1920, height=1080)
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture
def firefox(driver, live_server, transactional_db):
    yield Firefox(driver, live_server.url)
    driver.navigate("about:blank")


def test_results_are_entered_by_key_and_by_button(firefox, organiser, client):
    tournament = opened(organiser, 6)
    start(tournament, 1)
    client.force_login(organiser)
    firefox.open("/")
    for name, cookie in client.cookies.items():
        firefox.driver.add_cookie({"name": name, "value": cookie.value})
    firefox.open(f"/t/{tournament.slug}/manage/rounds/")

    firefox.press("1", "5")
    firefox.driver.find_element(By.XPATH, "(//*[@id='results']//button[normalize-space()='0–1'])[3]").click()

    firefox.wait_until(lambda: firefox.text("#saving") == "All saved")
    stored = [game.result for game in load_crosstable(tournament).games(1)]
    assert stored == [Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS]


def test_a_live_page_follows_a_player_and_takes_in_news(firefox, organiser):
    tournament = opened(organiser, 6)
    firefox.open(f"/t/{tournament.slug}/find/")
    firefox.driver.find_element(By.LINK_TEXT, "Abel").click()
    firefox.wait_until(lambda: "Round 1 is not paired yet" in firefox.text(".card"))

    start(tournament, 1)
    announce(tournament, organiser, "Phones off")
    firefox.run("dispatchEvent(new Event('online'))")  # which makes the page ask at once

    firefox.wait_until(lambda: "White against Dahl" in firefox.text(".card"))
    assert firefox.text(".announcement") == "Phones off"


def test_the_projector_shows_every_player_once(firefox, organiser):
    tournament = crowded_hall(organiser)
    firefox.open(f"/t/{tournament.slug}/projector/")
    heading, pages = "section:not([hidden]) h2", []
    while "find your board" in (title := firefox.text(heading)):
        pages.append(firefox.run(ROWS_IN_VIEW))
        firefox.press(Keys.ARROW_RIGHT)
        firefox.wait_until(lambda title=title: firefox.text(heading) != title)
    assert len(pages) > 1
    assert sorted(entry for page in pages for entry in page) == sorted(tournament.entries.values_list("id", flat=True))
