import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.peer import assert_gacrux_accepts
from tournaments.actions.exporting import complete_trf, report_table
from tournaments.models import Tournament
from tournaments.models.loading import load_crosstable

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-sync"]
# The headless shell draws pages as the others do, but builds no window for each, which halves its work.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django mistakes for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(autouse=True)
def reports_checked(request):
    """After each test, FIDE's checkers read the rating report of every tournament that has rounds."""
    if "transactional_db" not in request.fixturenames:
        yield
        return
    request.getfixturevalue("transactional_db")  # so that it is emptied only after the check
    yield
    for tournament in Tournament.objects.filter(rounds__published=True, entries__player__isnull=False).distinct():
        assert_gacrux_accepts(complete_trf(tournament, report_table(tournament, load_crosstable(tournament), None)))


@pytest.fixture
def open_page(browser, live_server, transactional_db, client):
    """`open_page(user=None, width=1280, **options)` gives a page with cookies of its own. Script errors fail."""
    contexts, errors = [], []

    def open_page(user=None, width=1280, **options):
        context = browser.new_context(base_url=live_server.url, viewport={"width": width, "height": 800}, **options)
        contexts.append(context)
        if user:
            client.cookies.clear()
            client.force_login(user)
            context.add_cookies(
                [{"name": name, "value": c.value, "url": live_server.url} for name, c in client.cookies.items()]
            )
        page = context.new_page()
        # A loaded page's first route takes effect a moment late, and a request can slip past it. So one comes first.
        page.route("**/never-asked-for", lambda route: route.abort())
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
