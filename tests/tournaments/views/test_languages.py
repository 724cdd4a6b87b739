"""Who gets which language, and what is the same in all of them. None of this needs our own translations."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import translation

from players.actions.matching import store_players
from players.models import Player
from players.rules.people import PersonDetails
from tests.generator import generate
from tests.playing import enter, opened
from tests.pseudo_language import PSEUDO, pseudo, pseudo_language, unmarked
from tests.tournaments.site.every_page import Who, addresses, build, client_for
from tournaments.actions import rounds
from tournaments.actions.keeping_apart import keep_apart
from tournaments.actions.settings import change_settings
from tournaments.actions.site import change_site
from tournaments.formats.trf import write_trf
from tournaments.models.loading import published_crosstable

pytestmark = pytest.mark.django_db


def language_at(client, path, accepted=""):
    return re.search(r'<html lang="([^"]+)"', client.get(path, headers={"Accept-Language": accepted}).text)[1]


@pytest.fixture
def page(organiser):
    return opened(organiser, 2).get_absolute_url()


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("de-AT,en;q=0.5", "de"), ("en-US", "en-gb"), ("fi,fr;q=0.3,es;q=0.4", "es"), ("fi,de;q=0", "lv"), ("", "lv")],
)
def test_the_browser_chooses_and_the_site_has_a_default(client, page, accepted, language):
    change_site(language="lv")
    for path in (page, "/players/", reverse("sign-in"), "/nowhere/"):
        assert language_at(client, path, accepted) == language, path
        assert "Accept-Language, Cookie" in client.get(path)["Vary"] or path == reverse("sign-in")


def test_a_new_default_outdates_kept_pages(client, page):
    before = client.get(page)
    change_site(language="sv")
    assert client.get(page, headers={"If-None-Match": before["ETag"]}).status_code == 200
    assert language_at(client, page) == "sv"


def test_the_switch_outranks_the_browser_and_leads_back(client, page):
    back = f"http://testserver{page}?round=1"
    assert client.get("/language/?to=fr", headers={"Referer": back}).url == back
    assert client.get("/language/?to=tlh", headers={"Referer": "https://example.org/"}).url == "/"
    assert language_at(client, page, "de") == "fr"


def test_the_projector_and_paper_have_the_sites_language(desk, page):
    change_site(language="sv")
    for path in ("projector/", "manage/print/boards/", "manage/poster/"):
        assert language_at(desk, page + path, "de") == "sv", path


def test_what_programs_read_is_the_same_in_every_language(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    world = build()
    client, found = client_for(world, Who.ADMINISTRATOR), addresses(world)
    paths = [path for name, path in found if name.startswith("api-") or path.endswith((".trf", ".pgn"))]
    tables = ("standings", "crosstable", "round", "prizes", "players", "rating-list", "player", "series", "entries")
    paths += [f"{path}?format=csv" for name, path in found if name in tables]

    def read():
        return {path: re.sub(rb"\d{16}", b"", client.get(path).getvalue()) for path in paths}

    english = read()
    change_site(language=PSEUDO)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = PSEUDO
    with pseudo_language():
        assert read() == english
        assert not re.search(r">[+−]?\d+\.\d+<", standings := client.get(world.tournament.get_absolute_url()).text)
        assert re.search(r">[+−]?\d+,\d+<", standings)


def test_the_log_is_not_stored_in_its_authors_language(organiser):
    tournament = opened(organiser, 2)
    with pseudo_language(), translation.override(PSEUDO):
        keep_apart(tournament, organiser, "players", list(tournament.entries.all()))
        scoring = tournament.scoring._replace(draw=4)._asdict()
        change_settings(tournament, organiser, scoring_points=scoring, confirmed=True)
    scoring, apart = tournament.log.all()[:2]
    assert apart.after_text == "Chosen players"
    assert "1-0.4-0" in scoring.after_text


def test_import_warnings_are_marked(desk):
    table = generate(1, 4, 3)
    names = set(re.findall("[A-Za-z]+", " ".join([table.details.name, *(one.name for one in table.players.values())])))
    wrong_points = re.sub(r"(?m)^(001.{77}).{4}", r"\g<1> 9.5", write_trf(table))
    upload = {"file": SimpleUploadedFile("event.trf", wrong_points.encode())}
    with pseudo_language():
        preview = desk.post(reverse("import-tournament"), upload, headers={"Accept-Language": PSEUDO})
    assert "9½" in preview.text
    assert unmarked(preview, names) == []


def test_the_pseudo_language_finds_unmarked_text(client):
    page = client.get(reverse("sign-in"))
    page.content = f'<p title="Your move" data-busy="Please wait">{pseudo("Round 1")}<b>Round 2</b><rect x="1,5">'
    assert unmarked(page) == ["<rect x=1,5>", "Your move", "Please wait", "Round 2"]


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("de", "Åberg Berg Čakste Cukurs Ñañez Nuñez Zorn"),
        ("es", "Åberg Berg Čakste Cukurs Nuñez Ñañez Zorn"),
        ("lv", "Åberg Berg Cukurs Čakste Ñañez Nuñez Zorn"),
        ("sv", "Berg Čakste Cukurs Ñañez Nuñez Zorn Åberg"),
    ],
)
def test_the_registry_and_lists_follow_the_readers_alphabet(desk, organiser, language, order):
    names = order.split()
    with translation.override("sv"):
        store_players([PersonDetails(name) for name in sorted(names)], organiser)
    assert Player.objects.count() == len(names)
    page = desk.get(reverse("registry"), headers={"Accept-Language": language}).text
    assert sorted(names, key=page.index) == names


def test_find_my_board_follows_each_readers_alphabet(client, organiser):
    tournament = opened(organiser, 0)
    enter(tournament, "Zorn, A 1500\nÅberg, A 1500")
    for language, first in (("de", "Åberg"), ("sv", "Zorn")):
        page = client.get(reverse("find-my-board", args=[tournament.slug]), headers={"Accept-Language": language}).text
        assert min("Åberg", "Zorn", key=page.index) == first


def test_pairing_numbers_do_not_depend_on_the_language(organiser):
    numbers = []
    for language in ("de", "sv"):
        with translation.override(language):
            tournament = opened(organiser, 0)
            enter(tournament, "Zorn, A 1500\nÅberg, A 1500\nBerg, A 1500")
            rounds.pair(tournament, organiser, 1, confirmed=True)
            numbers.append([player.name for player in published_crosstable(tournament).players.values()])
    assert numbers == [["Åberg, A", "Berg, A", "Zorn, A"]] * 2
