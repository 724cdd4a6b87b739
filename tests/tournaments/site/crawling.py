"""Fetching all that a site shows, to search it."""

import re
from html import unescape
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import resolve

from tests.tournaments.site.every_page import (
    DRAFT,
    PUBLIC,
    addresses,
    files_in,
)

REVISION = re.compile(rb"DTSTAMP:\w+|\d{16}")


def crawl(client, paths, names):
    """The answers at these paths, and at one link of each further kind (name and parameters) that they lead to."""
    waiting, answers, kinds = list(paths), {}, set()
    while waiting:
        path = waiting.pop(0)
        answer = answers[path] = client.get(path)
        assert answer.status_code < 500, path
        if not answer.get("Content-Type", "").startswith("text/html"):
            continue
        for link in re.findall(r'href="([/?][^"#]*)', answer.text):
            link = urlsplit(urljoin(path, unescape(link)))
            if link.query and not link.path.startswith("/static/"):
                query = parse_qs(link.query)
                kind = (resolve(link.path).url_name, *sorted(query), *query.get("format", ()))
                if kind[0] in names and kind not in kinds:
                    kinds.add(kind)
                    waiting.append(link.geturl())
    return answers


def public_paths(world):
    entry = world.arguments["entry_id"]
    for name, path in addresses(world, numbers=(2, DRAFT)):
        if name in (*PUBLIC, "sign-up"):
            yield from (path, f"{path}?round={DRAFT}&q=pat&players={entry}&player={world.arguments['player_id']}")


def public_files(client, paths):
    answers = crawl(client, paths, PUBLIC)
    return {
        (path, answer.status_code, name): re.sub(rb'csrfmiddlewaretoken" value="\w+', b"", REVISION.sub(b"", content))
        for path, answer in answers.items()
        for name, content in files_in(answer).items()
        if name != "docProps/core.xml"  # a workbook's time of writing
    }
