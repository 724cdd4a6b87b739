import gzip
import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from players.models.player import FormerId
from players.shared.public import site_page
from tests.factories import store
from tests.generator import generate
from tournaments.actions.hall import announce
from tournaments.models import Tournament
from tournaments.models.revisions import raise_revisions

PAGES = ["", "round/2/", "crosstable/", "find/", "schedule/", "projector/"]


@pytest.fixture
def tournament(organiser):
    return store(generate(1, 11, 5, played=2), organiser, slug="open")


@pytest.mark.parametrize("page", PAGES)
def test_a_repeat_view_and_a_poll_cost_one_query(client, tournament, page, django_assert_num_queries):
    first = client.get(f"/t/open/{page}", headers={"Accept-Encoding": "gzip"})
    with django_assert_num_queries(3):
        plain = client.get(f"/t/open/{page}")
        unchanged = client.get(f"/t/open/{page}", headers={"If-None-Match": first["ETag"]})
        poll = client.get(f"/t/open/{page}", headers={"Arpad-Revision": str(tournament.revision)})
    assert gzip.decompress(first.content) == plain.content
    assert (first.status_code, unchanged.status_code, poll.status_code) == (200, 304, 204)
    assert not first.cookies


@pytest.mark.parametrize("page", PAGES)
def test_a_change_reaches_the_next_poll(client, organiser, tournament, page):
    seen = {"Arpad-Revision": str(tournament.revision), "If-None-Match": client.get(f"/t/open/{page}")["ETag"]}
    announce(tournament, organiser, "Lunch is at <b>one</b>")
    assert "Lunch is at &lt;b&gt;one" in client.get(f"/t/open/{page}", headers=seen).text


def test_a_shared_link_is_previewed_with_its_own_title(client, tournament):
    Tournament.objects.update(name='The "Big" <Open>', place="Oslo")
    page = client.get("/t/open/round/2/").text
    assert '<meta property="og:title" content="Round 2 · The &quot;Big&quot; &lt;Open&gt;">' in page
    assert re.search(r'og:description"\s+content="Round 2 of 5 · \d+ \w+ \d+, Oslo · ', page)


def test_a_phone_keeps_following_a_player_whose_record_was_merged(client, tournament):
    entry = tournament.entries.first()
    FormerId.objects.create(id=9000, player=entry.player)
    for people in ("9000", f"9000,{entry.player_id}"):
        assert client.get(f"/t/open/followed/?players={people}").text.count(f'data-entry="{entry.pk}"') == 1
    assert 'data-follow="9000"' not in client.get("/t/open/find/").text


def test_once_one_card_is_made_the_next_needs_only_the_revision(client, tournament, django_assert_num_queries):
    first, second = tournament.entries.all()[:2]
    client.get(f"/t/open/followed/?players={first.player_id}", headers={"Accept-Language": "de"})
    with django_assert_num_queries(1):
        card = client.get(f"/t/open/followed/?players={second.player_id}", headers={"Accept-Language": "de"})
    assert f'data-entry="{second.pk}"' in card.text


def test_a_card_that_needs_the_database_after_all_is_whole(client, tournament):
    address = f"/t/open/followed/?players={tournament.entries.first().player_id}"
    alone = client.get(address, headers={"Accept-Language": "en"}).text
    raise_revisions(Tournament.objects.all())
    client.get("/t/open/schedule/")  # This keeps the tournament, but not all that a card is made from.
    assert client.get(address, headers={"Accept-Language": "en"}).text == alone


def test_the_staff_see_the_same_page_as_everyone(client, desk, organiser, tournament):
    for_staff = desk.get("/t/open/").text
    raise_revisions(Tournament.objects.all())  # so that the visitor's page is made afresh
    for_visitor = client.get("/t/open/").text
    before, after = str(tournament.revision), str(Tournament.objects.get().revision)
    assert for_staff != for_visitor
    assert for_staff.replace(before, after) == for_visitor
    assert organiser.username not in for_staff


def test_a_deleted_tournament_is_not_served_from_the_cache(client, tournament):
    assert client.get("/t/open/").status_code == 200
    Tournament.objects.update(deleted_at=timezone.now())
    assert client.get("/t/open/").status_code == 404
    assert tournament.name not in client.get("/").text


def test_an_unknown_parameter_neither_makes_a_page_nor_reaches_its_links(client, tournament, django_assert_num_queries):
    page = client.get("/t/open/?fbclid=secret&round=1").text
    assert "?round=1&amp;format=csv" in page
    assert "secret" not in page
    with django_assert_num_queries(1):
        client.get("/t/open/?round=1&utm_source=mail")
    assert client.get("/t/open/?fbclid=secret").text != page


def test_a_shared_page_cannot_read_a_parameter_that_is_dropped(rf):
    with pytest.raises(ImproperlyConfigured, match="'colour'"):
        site_page(lambda request: request.GET.get("colour"))(rf.get("/"))


def test_each_language_has_its_own_page(client, tournament, settings, django_assert_num_queries):
    address = "/t/open/?under=young"  # Django itself translates the form's error.
    assert "Enter a whole number" in client.get(address).text
    assert "ganze Zahl" in client.get(address, headers={"Accept-Language": "de-AT,en;q=0.5"}).text
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "de"
    with django_assert_num_queries(1):
        chosen = client.get(address, headers={"Accept-Language": "en"})
    assert "ganze Zahl" in chosen.text
    assert chosen["Vary"] == "Accept-Encoding, Accept-Language, Cookie"


@pytest.mark.parametrize("address", ["/t/open/?format=csv&women=", "/api/tournaments/open/standings/?unrated="])
def test_a_filter_set_to_0_is_off(client, tournament, address):
    everybody = client.get(address.rpartition("&")[0] or address.partition("?")[0]).text
    assert client.get(address + "0").text == everybody != client.get(address + "1").text
