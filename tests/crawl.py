"""Visits a tournament's addresses, and the links on its pages."""

import re
from collections import Counter
from html import unescape
from urllib.parse import urldefrag, urljoin, urlsplit

from django.urls import resolve, reverse

from tests.tournaments.site.every_page import patterns
from tournaments.models import Tournament
from tournaments.views.organising.paper import SHEETS

# These have something to show only once their round is published.
NEED_A_PUBLISHED_ROUND = {"download-round-pgn", "api-pairings", "round-news", "why-pairings"}


def addresses_of(tournament):
    """Each address that takes no more than a round, a player or a sheet, for some that exist."""
    tournament = Tournament.objects.get(pk=tournament.pk)
    published, paired = tournament.progress.round, tournament.rounds.count()
    entries = list(tournament.entries.filter(no_show=False).values_list("id", flat=True))
    sheets = [name for name, sheet in SHEETS.items() if sheet.offered(tournament)]
    values = {"number": {1, paired or 1}, "entry_id": {*entries[:1], *entries[-1:]}, "sheet": sheets}
    for pattern in patterns():
        keys = set(pattern.pattern.converters)
        if "slug" not in keys or not str(pattern.pattern).startswith(("t/", "api/tournaments/")):
            continue
        if pattern.name in not_meant_to_exist(tournament):
            continue
        if keys == {"slug"}:
            yield reverse(pattern.name, args=[tournament.slug])
        elif len(keys) == 2 and (key := (keys - {"slug"}).pop()) in values:
            for value in values[key]:
                last = published if pattern.name in NEED_A_PUBLISHED_ROUND else paired
                if key != "number" or value <= last or pattern.name in ("round", "manage-round"):
                    yield reverse(pattern.name, args=[tournament.slug, value])


def not_meant_to_exist(tournament):
    return {
        *([] if tournament.has_club_table else ["club-standings"]),
        *(["one-fee"] if tournament.for_teams else ["rosters", "best-by-board", "api-boards"]),
        "restore-tournament",
        *([] if tournament.is_listed else ["embedded-standings", "embedded-pairings"]),
        *([] if tournament.gives_norms else ["norms"]),
    }


def failures(client, tournament, addresses=None, links_of_a_kind=2, left_out=()):
    """The addresses that answer with an error. Of the links that pages offer, a few of each kind are followed.

    Addresses with a name in `left_out` are not visited.
    """
    waiting = [(address, "") for address in addresses or addresses_of(tournament)]
    seen, kinds, failed = {address for address, _source in waiting}, Counter(), []
    client.raise_request_exception = False
    while waiting:
        address, source = waiting.pop()
        if resolve(urlsplit(address).path).url_name in left_out:
            continue
        answer = client.get(address, follow=True)
        if answer.status_code not in (200, 405):
            failed.append(f"{answer.status_code} {address} {source}".strip())
        elif answer["Content-Type"].startswith("text/html"):
            for link in re.findall(r'href="([^"]+)"', answer.text):
                link = urldefrag(urljoin(answer.request["PATH_INFO"], unescape(link))).url
                if link.startswith(f"/t/{tournament.slug}/") and link not in seen:
                    seen.add(link)
                    kind = resolve(urlsplit(link).path).url_name, urlsplit(link).query.split("=")[0]
                    kinds[kind] += 1
                    if kinds[kind] <= links_of_a_kind:
                        waiting.append((link, f"(linked from {address})"))
    client.raise_request_exception = True
    return failed
