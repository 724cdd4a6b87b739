"""The site's identity, the home page, the Info page, its calendar, and embedding."""

import re
from datetime import UTC, date, datetime, time, timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from icalendar import Calendar
from PIL import Image

from players.actions.records import anonymise_player, free_text_naming
from tests.forms import filled
from tests.playing import entry, opened, play, start
from tests.tournaments.site.every_page import picture
from tournaments.actions import site
from tournaments.actions.copying import copy_tournament
from tournaments.actions.hall import set_round_times
from tournaments.actions.info import change_info
from tournaments.actions.sections import add_section
from tournaments.actions.settings import change_settings
from tournaments.models import Game
from tournaments.models.info import Info
from tournaments.models.site import Site
from tournaments.templatetags.markdown import markdown


def save_site(admin_client, logo=None, **fields):
    upload = {"logo": SimpleUploadedFile("logo.png", logo)} if logo else {}
    return admin_client.post("/site/", filled(admin_client.get("/site/"), "name", **fields) | upload)


def test_a_new_name_and_logo_reach_the_kept_pages(client, admin_client, organiser, django_assert_num_queries):
    page = opened(organiser).get_absolute_url()
    client.get(page)
    save_site(admin_client, picture((1200, 600), "JPEG", comment=b"<script>") + b"<script>", name="Rooks & Pawns")
    assert "<bdi>Rooks &amp; Pawns</bdi>" in client.get(page).text
    with django_assert_num_queries(1):
        address = re.search('<img src="(/logo/.*?)"', client.get(page).text)[1]
    logo = client.get(address)
    assert (logo["Content-Type"], Image.open(BytesIO(logo.content)).size) == ("image/png", (400, 200))
    assert b"script" not in logo.content
    save_site(admin_client, name="Rooks")
    assert client.get(address).content == logo.content
    save_site(admin_client, remove_logo="")
    assert (client.get(address).status_code, "/logo/" in client.get(page).text) == (404, False)


@pytest.mark.parametrize(
    ("logo", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>', "not a whole PNG"),
        (picture((300, 300))[:100], "not a whole PNG"),
        (picture((1001, 1000)), "too large"),
        (picture() + bytes(2**20), "too large"),
    ],
    ids=["svg", "cut off", "pixels", "bytes"],
)
def test_a_bad_logo_is_refused_and_nothing_is_stored(admin_client, monkeypatch, logo, cause):
    monkeypatch.setattr(site, "MOST_MEGAPIXELS", 1)
    monkeypatch.setattr(site, "MOST_MEGABYTES", 1)
    assert cause in save_site(admin_client, logo, name="Rooks").text
    assert not Site.objects.exists()


def test_a_preview_takes_its_addresses_from_the_settings_alone(client, organiser, settings):
    site.change_site(logo=picture())
    page = opened(organiser).get_absolute_url()
    assert "elsewhere.test" not in client.get(page + "info/", HTTP_HOST="elsewhere.test").text
    settings.PUBLIC_URL = "https://chess.example.org"
    html = client.get(page + "?fbclid=1", HTTP_HOST="elsewhere.test").text
    assert f'"og:url" content="https://chess.example.org{page}"' in html
    assert '"og:image" content="https://chess.example.org/logo/' in html


def test_the_home_page_has_one_row_for_each_event_under_its_stage(client, organiser):
    def made(name, days=0, **settings):
        day = date.today() + timedelta(days)
        return opened(organiser, 2, name=name, start_date=day, end_date=day, rounds_planned=1, **settings)

    made("Later", 20), made("Sooner", 10), made("Called off", -100), made("Secret", visibility="link")
    play(made("Over", -1), 1)
    start(made("Last round", -2), 1)
    festival = made("Festival")
    add_section(festival, organiser, "B", "A")
    play(festival, 1)
    slow = opened(organiser, 4, name="Slow", start_date=date(2020, 1, 1), end_date=date(2020, 1, 1), rounds_planned=2)
    play(slow, 1)

    def headings(query=""):
        found = re.findall(r"<h2>(.*?)</h2>|<h3>\s*<a.*?>(.*?)</a>", client.get("/" + query).text, re.S)
        return ", ".join(map("".join, found))

    assert headings() == "Playing now, Festival, Last round, Slow, Upcoming, Sooner, Later, Finished, Over, Called off"
    Game.objects.update(result_day=date(2020, 1, 1))
    assert headings().endswith("Called off, Slow")
    assert headings("?q=festival+b") == "Playing now, Festival"


def test_sections_share_the_info_but_for_the_fee_and_a_copy_has_no_deadline(client, desk, organiser):
    first = opened(organiser)
    second = add_section(first, organiser, "B", "A")
    page, public = reverse("manage-info", args=[first.slug]), reverse("info", args=[second.slug])
    client.get(public)
    left_open = filled(desk.get(page), "venue", contact="Olga")
    desk.post(
        page, filled(desk.get(page), "venue", venue="Town hall", fee="19,99", currency="€", deadline="2031-05-01")
    )
    desk.post(page, left_open)
    assert all(words in client.get(public).text for words in ("Town hall", "€19.99", "Olga"))
    change_info(second, organiser, fee=500)
    third, copy = add_section(first, organiser, "C"), copy_tournament(first, organiser, "Next", date(2032, 1, 1))
    assert [(info.venue, info.fee, info.deadline) for info in map(Info.of, (first, second, third, copy))] == [
        ("Town hall", 1999, date(2031, 5, 1)),
        ("Town hall", 500, date(2031, 5, 1)),
        ("Town hall", 1999, date(2031, 5, 1)),
        ("Town hall", 1999, None),
    ]


def test_markdown_can_run_nothing_and_load_nothing():
    html = markdown(
        "# Rules\n<script>a</script> [b](javascript:alert(1)) [c](data:image/png;base64,AA) ![d](https://example.org/d)"
        '\n[e](https://example.org "x\\" onclick=\\"y")\n\n|f|\n|-:|\n|**g**|'
    )
    assert set(re.findall(r"<(\w+)", html)) == {
        *["h3", "p", "a", "br", "div", "table", "thead", "tbody", "tr", "th", "td", "strong"]
    }
    assert set(re.findall(r' (\w+)="', html)) == {"href", "title", "class", "tabindex"}
    assert all(address.startswith("https://") for address in re.findall('href="(.*?)"', html))


def test_anonymising_finds_a_name_in_the_info_and_blanks_it_in_comments(organiser):
    tournament = opened(organiser)
    change_info(tournament, organiser, regulations="No phones.\nAsk Abel.")
    sign_up = tournament.sign_ups.create(name="Zed", comment="I share a car with Abel.")
    player = entry(tournament, "Abel").player
    assert [each.text for each in free_text_naming(organiser, player)] == ["Ask Abel."]
    anonymise_player(organiser, player)
    sign_up.refresh_from_db()
    assert "Abel" not in sign_up.comment


def test_the_calendar_follows_the_halls_clock_and_keeps_its_ids(client, organiser):
    tournament = opened(organiser, name="Open; a, b")
    change_info(tournament, organiser, time_zone="Europe/Riga", venue="Hall\r\nEND:VEVENT")

    def events(times):
        set_round_times(tournament, organiser, times)
        return Calendar.from_ical(client.get(reverse("calendar", args=[tournament.slug])).content).events

    assert [each.start for each in events({})] == [tournament.start_date]
    # Latvia goes from UTC+2 to UTC+3 in the night before 28 March 2027.
    saturday, sunday = date(2027, 3, 27), date(2027, 3, 28)
    before = events({1: (saturday, time(10)), 2: (saturday, time(12)), 3: (sunday, time(10)), 4: (sunday, None)})
    assert [(each.start, each.duration) for each in before] == [
        (datetime(2027, 3, 27, 8, tzinfo=UTC), timedelta(hours=2)),
        (datetime(2027, 3, 27, 10, tzinfo=UTC), timedelta(hours=4)),
        (datetime(2027, 3, 28, 7, tzinfo=UTC), timedelta(hours=4)),
        (sunday, timedelta(days=1)),
    ]
    assert (before[0]["summary"], before[0]["location"]) == ("Open; a, b, round 1", "Hall, END:VEVENT")
    assert rb"X-WR-CALNAME:Open\; a\, b" in client.get(reverse("calendar", args=[tournament.slug])).content
    assert len({each.uid for each in before}) == 4
    change_settings(tournament, organiser, name="Renamed")
    assert [each.uid for each in events({2: (sunday, time(9))})] == [before[1].uid]


def test_only_the_three_embedded_views_may_be_framed(client, desk, organiser):
    def may_be_framed(answer):
        said = {"X-Frame-Options" not in answer, "frame-ancestors" not in answer["Content-Security-Policy"]}
        return said.pop() if len(said) == 1 else None

    tournament = opened(organiser)
    start(tournament, 1)
    snippets = reverse("snippets", args=[tournament.slug])
    paths = re.findall("iframe src=&quot;http://testserver(.*?)&quot;", desk.get(snippets).text)
    assert len(paths) == 3
    for path in paths * 2:
        answer = desk.get(path)
        assert may_be_framed(answer)
        assert not re.search("<form|<button|<input", answer.text)
    assert all("Abel" in client.get(path).text for path in paths[:2])
    assert {may_be_framed(desk.get(path)) for path in ("/", "/ratings/", tournament.get_absolute_url())} == {False}

    change_settings(tournament, organiser, confirmed=True, visibility="link")
    assert desk.get(reverse("snippets", args=[tournament.slug])).text.count("&lt;iframe") == 1
    assert client.get(reverse("embedded-standings", args=[tournament.slug])).status_code == 404
