"""Nothing that users type turns into markup, a formula or a record of its own.

These tours are read in the pseudo-language, so they also find text that was not marked for translation.
"""

import csv
import json
import re
from html.parser import HTMLParser
from io import StringIO
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import transaction
from django.urls import resolve

from tests.forms import forms_in
from tests.pseudo_language import PSEUDO, pseudo, pseudo_language, unmarked
from tests.tournaments.site.crawling import crawl, public_paths
from tests.tournaments.site.every_page import (
    DRAFT,
    MAY_USE,
    Who,
    addresses,
    build,
    client_for,
    files_in,
    pair_draft,
)
from tournaments.actions.site import change_site
from tournaments.formats.files import read_tournament

pytestmark = pytest.mark.django_db

TYPED = ["Other", "Anonymous"]  # stored names that `build` does not dress


@pytest.fixture(autouse=True)
def backup_folder(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path


@pytest.fixture(autouse=True)
def in_the_pseudo_language():
    change_site(language=PSEUDO)
    with pseudo_language():
        yield


def hostile(text):
    return f"=1+1\"'><x-x x-x>\r\n\u202e{pseudo(text)}"


class Inspector(HTMLParser):
    """Finds what escaped from `hostile`, and whatever the content security policy would block."""

    def __init__(self, html):
        super().__init__()
        self.faults = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        inline_script = tag == "script" and "src" not in given and given.get("type") != "application/json"
        if tag in ("x-x", "style") or inline_script:
            self.faults.add(f"<{tag}>")
        self.faults.update(name for name in given if re.search(r"""^(style|on\w+|x-x)$|["'<]""", name))
        if re.match(r"(https?:)?//", given.get("src") or ""):
            self.faults.add("another host")


def faults_in(answer):
    kind = answer.get("Content-Type", "").partition(";")[0]
    for name, content in files_in(answer).items():
        if kind == "text/html" or name.endswith(".html"):
            found = Inspector(content.decode()).faults
            yield from found - {"<style>"} if name else found
        elif kind == "text/csv":
            cells = (cell for row in csv.reader(StringIO(content.decode("utf-8-sig"))) for cell in row)
            yield from (f"formula {cell!r}" for cell in cells if cell.startswith("=1+1"))
        elif name.startswith("xl/worksheets/") and b"<f>" in content:
            yield "formula"
        elif kind == "application/json":
            json.loads(content)


def test_hostile_text_stays_text_on_every_page_and_in_every_file():
    world = build(hostile)
    pair_draft(world)
    paths = [path for _name, path in addresses(world, numbers=(2, DRAFT))]
    answers = crawl(client_for(world, Who.ADMINISTRATOR), [*paths, *public_paths(world)], MAY_USE)
    assert sum(b"&lt;x-x" in answer.getvalue() for answer in answers.values()) > 60
    assert [(path, fault) for path, answer in answers.items() for fault in faults_in(answer)] == []
    pages = {path: answer for path, answer in answers.items() if not path.startswith("/help/")}
    assert {text: path for path, answer in pages.items() for text in unmarked(answer, TYPED)} == {}
    for path, answer in answers.items():
        if path.endswith(("tournament.trf", "games.pgn")):
            table = read_tournament(answer.getvalue()).table
            assert (len(table.players), table.rounds_paired) == (9, 2), path


def submissions(world, client, typed):
    """Presses each kind of button of each form, with `typed` in its empty fields, and undoes what that did."""
    pressed = set()
    for name, path in addresses(world, numbers=(2, DRAFT)):
        page = client.get(path)
        for form in forms_in(page.text) if page.get("Content-Type", "").startswith("text/html") else ():
            target = urljoin(path, form.action)
            for button in form.buttons or [("", "")]:
                kind = (resolve(urlsplit(target).path).url_name, button[0], len(form.values))
                if kind in pressed or kind[0] in ("sign-out", "backups", "switch-language"):
                    continue
                pressed.add(kind)
                values = {}
                for field, value in (*form.values, button):
                    values.setdefault(field, []).append(value or typed)
                cookies = client.cookies.copy()
                with transaction.atomic():
                    yield f"{name} {kind[:2]}", getattr(client, form.method.lower())(target, values, follow=True)
                    transaction.set_rollback(True)
                client.cookies.load(cookies)


def test_hostile_text_stays_text_when_a_form_gives_it_back():
    world = build(hostile)
    pair_draft(world)
    answers = list(submissions(world, client_for(world, Who.ADMINISTRATOR), hostile("typed")))
    assert len(answers) > 50
    assert [(form, fault) for form, answer in answers for fault in faults_in(answer)] == []
    assert {text: form for form, answer in answers for text in unmarked(answer, TYPED)} == {}
