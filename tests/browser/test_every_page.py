"""Every page in a real browser: WCAG AA by axe, no sideways scrolling on a phone, and all of it by keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.tournaments.site.every_page import DRAFT, Who, addresses, build, client_for, pair_draft
from tournaments.site import middleware

WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
# Notes what has had the focus with a visible ring. A group of radio buttons is one stop, and arrows move within it.
# Links and buttons that differ only in their text, as in the rows of a table, are tried once on a page.
WATCH_FOCUS = """() => {
    const kinds = new Set();
    for (const control of document.querySelectorAll("a[href], button, input[type=checkbox]")) {
        const parent = control.parentElement;
        const kind = [control.tagName, control.className, parent.tagName, parent.className, control.checkVisibility()];
        if (kinds.has(String(kind))) control.tabIndex = -1;
        kinds.add(String(kind));
    }
    window.unreached = new Set([...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
        .filter((control) => control.checkVisibility({visibilityProperty: true}))
        .filter((control) => !control.disabled && control.tabIndex >= 0 && control.type !== "radio"));
    const ringed = (element) => getComputedStyle(element).outlineStyle !== "none";
    document.addEventListener("keyup", ({target}) => ringed(target) && unreached.delete(target));
    return unreached.size;
}"""


@pytest.fixture
def pages(transactional_db):
    world = build()
    pair_draft(world)
    client = client_for(world, Who.ADMINISTRATOR)
    found = ["/nowhere/", f"{world.tournament.get_absolute_url()}manage/round/{DRAFT}/"]
    for _name, path in addresses(world):
        answer = client.get(path)
        if answer.status_code == 200 and b"<!DOCTYPE html>" in answer.getvalue():
            found.append(path)
    assert len(found) > 60
    return world.users[Who.ADMINISTRATOR], found


def violations(page):
    for violation in Axe().run(page, options=WCAG_AA).response["violations"]:
        yield violation["id"], violation["nodes"][0]["html"][:150]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield "scrolls sideways"


def missed_by_the_tab_key(page):
    # The projector draws its tables again after a change of size, which it hears of only with the next frame.
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    # A date field is four stops, and focus that starts in mid-page has to come round.
    for _ in range(page.evaluate(WATCH_FOCUS)):
        for _ in range(5):
            page.keyboard.press("Tab")
        if not page.evaluate("unreached.size"):
            break
    return page.evaluate("[...unreached].map((c) => c.outerHTML.slice(0, 100))")[:2]


def test_every_page_is_accessible_and_the_tab_key_reaches_every_control(open_page, pages, monkeypatch):
    """One visit serves all the checks, since loading a page costs as much as any of them."""
    # axe measures with style attributes of its own. test_hostile_text.py sees to it that the pages have none.
    policy = f"{middleware.CONTENT_SECURITY_POLICY}; style-src-attr 'unsafe-inline'"
    monkeypatch.setattr(middleware, "CONTENT_SECURITY_POLICY", policy)
    user, paths = pages
    page, faults = open_page(user), []
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append((page.url, line.text)))
    for number, path in enumerate(paths):
        page.set_viewport_size({"width": 360, "height": 800})
        page.goto(path)
        faults += [(path, "on a phone", fault) for fault in violations(page)]
        page.set_viewport_size({"width": 1280, "height": 800})
        if number % 4 == 0:  # The dark colours are a few variables that all pages share.
            page.emulate_media(color_scheme="dark")
            faults += [(path, "wide and dark", fault) for fault in violations(page)]
            page.emulate_media(color_scheme="light")
        faults += [(path, "not reached by Tab", html) for html in missed_by_the_tab_key(page)]
    assert not faults, "\n".join(map(str, faults))
