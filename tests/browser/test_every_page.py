"""Every page in a real browser: WCAG AA by axe, no sideways scrolling on a phone, and all of it by keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.tournaments.site.every_page import DRAFT, Who, addresses, build, client_for, pair_draft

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
    found = [("404", "/nowhere/"), ("draft", f"{world.tournament.get_absolute_url()}manage/round/{DRAFT}/")]
    for name, path in addresses(world):
        answer = client.get(path)
        if answer.status_code == 200 and b"<!DOCTYPE html>" in answer.getvalue():
            found.append((name, path))
    assert len(found) > 60
    return world.users[Who.ADMINISTRATOR], found


# The dark colours are a few variables that all pages share, so every sixth page shows them.
@pytest.mark.parametrize(("width", "scheme", "step"), [(360, "light", 1), (1280, "dark", 6)])
def test_every_page_is_accessible(open_page, pages, width, scheme, step):
    user, named = pages
    # axe measures with inline styles of its own, which the site's policy would block.
    page, axe, faults = open_page(user, width, color_scheme=scheme, bypass_csp=True), Axe(), []
    for _name, path in named[::step]:
        page.goto(path)
        for violation in axe.run(page, options=WCAG_AA).response["violations"]:
            faults.append((path, violation["id"], violation["nodes"][0]["html"][:150]))
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((path, "scrolls sideways"))
    assert not faults, "\n".join(map(str, faults))


def test_the_tab_key_reaches_every_control_and_shows_where_it_is(open_page, pages):
    user, named = pages
    page, faults = open_page(user), []
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append((page.url, line.text)))
    for path in dict(named).values():  # One printed sheet stands for all, since they have the same controls.
        page.goto(path)
        # A date field is four stops, and focus that starts in mid-page has to come round.
        for _ in range(page.evaluate(WATCH_FOCUS)):
            for _ in range(5):
                page.keyboard.press("Tab")
            if not page.evaluate("unreached.size"):
                break
        faults += [(path, html) for html in page.evaluate("[...unreached].map((c) => c.outerHTML.slice(0, 100))")[:2]]
    assert not faults, "\n".join(map(str, faults))
