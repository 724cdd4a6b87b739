"""What the public pages show is in the downloads and the API too."""

import csv
import io
import re
import zipfile

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.factories import field, store
from tests.league import league, play_round, team
from tests.playing import start
from tournaments.formats.trf import read_trf
from tournaments.rules.crosstable import Outcome

pytestmark = pytest.mark.django_db


def test_a_knockout_with_several_byes_comes_back_from_its_trf(client, organiser):
    tournament = league(organiser, 5, system="team-knockout")
    play_round(tournament, 1)
    table = read_trf(client.get(reverse("download-trf", args=[tournament.slug])).text).table
    assert table.teams.rounds[0].byes == dict.fromkeys((1, 2, 3), Outcome.PAIRING_BYE)


def test_the_web_pages_have_the_bracket_and_each_team_with_links_between_them(client, organiser):
    tournament = league(organiser, 3, system="team-knockout")
    play_round(tournament, 1)
    archive = zipfile.ZipFile(io.BytesIO(client.get(reverse("download-pages", args=[tournament.slug])).content))
    pages = {name: archive.read(name).decode() for name in archive.namelist() if name.endswith(".html")}
    brig = f"team-{team(tournament, 'Brig').pk}.html"
    assert all(f'href="{brig}"' in pages[name] for name in ("index.html", "bracket.html", "round-1.html"))
    assert all(words in pages[brig] for words in ("Brig, Ada", "Why this rank", 'href="round-1.html#match-1"'))
    for page in pages.values():
        assert set(re.findall(r'(?:href|src)="([^"#]*)', page)) <= set(archive.namelist())


@pytest.mark.parametrize("system", ["swiss", "team-swiss", "team-knockout"])
def test_the_api_and_the_spreadsheet_give_the_reasons_of_the_page(client, organiser, system):
    tournament = store(field(5), organiser) if system == "swiss" else league(organiser, 3, system=system)
    start(tournament, 1)
    sheet = client.get(reverse("why-pairings", args=[tournament.slug, 1]), {"format": "csv"}).content
    _header, first, *_others, bye = csv.reader(io.StringIO(sheet.decode("utf-8-sig")))
    whole_round = client.get(reverse("why-pairings", args=[tournament.slug, 1])).text
    assert f"<bdi>{first[2]}</bdi>" in whole_round
    for board, row in ((1, first), (0, bye)):
        answer = client.get(reverse("api-why-pairing", args=[tournament.slug, 1, board])).json()
        page = " ".join(strip_tags(client.get(reverse("why-pairing", args=[tournament.slug, 1, board])).text).split())
        paragraphs = [paragraph for section in answer["sections"] for paragraph in section["paragraphs"]]
        assert [each["name"] for each in answer["competitors"]] == list(filter(None, row[1:3]))
        assert paragraphs
        assert all(paragraph in page and paragraph in row[3] for paragraph in paragraphs)
    for number, board in ((1, 9), (2, 1)):
        assert client.get(reverse("api-why-pairing", args=[tournament.slug, number, board])).status_code == 404
