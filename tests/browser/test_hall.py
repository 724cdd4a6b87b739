"""Players' phones and the projector."""

import pytest
from playwright.sync_api import expect

from tests.factories import store
from tests.generator import generate
from tournaments.actions import rounds
from tournaments.actions.hall import announce
from tournaments.models import Event, Game


@pytest.fixture
def tournament(transactional_db, organiser):
    tournament = store(generate(3, 60, 5, played=2), organiser, slug="open")
    tournament.entries.filter(number=7).update(name="Sørensen, Åse")
    return tournament


def pair_round_3(tournament, organiser):
    rounds.pair(tournament, organiser, 3, confirmed=True)
    rounds.publish(tournament, organiser, 3, confirmed=True)


def add_juniors(tournament, organiser):
    event = Event.objects.create(name="Test Open", slug="festival")
    store(generate(4, 6, 3, played=1), organiser, event=event, section="Juniors", slug="juniors")
    tournament.event, tournament.section = event, "Open"
    tournament.save()


def poll(page):
    page.clock.fast_forward(11_000)


def test_one_tap_puts_my_board_on_every_page_and_it_follows_the_rounds(open_page, tournament, organiser):
    page = open_page(width=360)
    page.clock.install()
    page.goto("/t/open/find/")
    page.get_by_label("Your name").fill("soren")
    page.locator("#names tbody tr:visible").get_by_role("link").first.click()
    expect(page.locator(".card")).to_contain_text("Sørensen, Åse")

    page.goto("/t/open/")
    expect(page.locator("tr.followed")).to_contain_text("Sørensen")
    pair_round_3(tournament, organiser)
    poll(page)
    seventh = tournament.entries.get(number=7)
    game = Game.objects.of(seventh).get(round__number=3)
    expect(page.locator(".card")).to_contain_text((game.black if game.white == seventh else game.white).name)
    expect(page.locator(".card .seat")).to_have_text(f"Board {game.match.table}")
    expect(page.locator("tr.followed")).to_contain_text("Sørensen")

    page.get_by_label("Stop following").click()
    expect(page.locator(".card")).to_have_count(0)


def test_the_card_catches_up_after_a_failed_request(open_page, tournament, organiser):
    page = open_page(width=360)
    page.clock.install()
    page.goto("/t/open/find/")
    page.get_by_label("Your name").fill("soren")
    page.keyboard.press("Enter")
    page.locator("#names tbody tr:visible").click()
    expect(page.locator(".card")).to_contain_text("Round 2")
    expect(page.locator("#names tbody tr")).to_have_count(60)
    pair_round_3(tournament, organiser)
    page.route("**/followed/*", lambda route: route.abort(), times=1)
    poll(page)
    expect(page.locator("#stale")).to_be_visible()
    poll(page)
    expect(page.locator(".card")).to_contain_text("Round 3")
    expect(page.locator("#stale")).to_be_hidden()


@pytest.mark.parametrize("address", ["/e/festival/", "/t/juniors/"])
def test_the_card_leads_the_whole_event(open_page, tournament, organiser, address):
    add_juniors(tournament, organiser)
    page = open_page(width=360)
    page.clock.install()
    page.goto("/t/open/find/")
    page.locator("#names tbody tr", has_text="Sørensen").filter(
        has=page.locator("td:first-child", has_text="Sørensen")
    ).click(position={"x": 2, "y": 2})
    page.goto(address)
    expect(page.locator(".card")).to_contain_text("Round 2")
    pair_round_3(tournament, organiser)
    poll(page)
    expect(page.locator(".card .facts")).to_contain_text("Open Round 3")


def test_an_update_keeps_the_search_and_the_scroll_position(open_page, tournament, organiser):
    page = open_page(width=360)
    page.clock.install()
    page.goto("/t/open/find/")
    page.get_by_label("Your name").fill("soren")
    announce(tournament, organiser, "First")
    poll(page)
    expect(page.locator(".announcement")).to_have_text("First")
    expect(page.get_by_label("Your name")).to_have_value("soren")
    expect(page.get_by_label("Your name")).to_be_focused()
    expect(page.locator("#names tbody tr:visible")).to_have_count(1)

    page.goto("/t/open/crosstable/")
    page.evaluate("scrollTo(0, 700); document.querySelector('.scroll').scrollLeft = 30")
    announce(tournament, organiser, "Second")
    poll(page)
    expect(page.locator(".announcement")).to_have_text("Second")
    assert page.evaluate("[scrollY, document.querySelector('.scroll').scrollLeft]") == [700, 30]


def test_an_update_waits_until_the_typing_pauses(open_page, tournament, organiser):
    page = open_page(width=360)
    page.clock.install()
    page.goto("/t/open/find/")
    announce(tournament, organiser, "First")
    page.clock.set_fixed_time(1_000_000)
    page.get_by_label("Your name").fill("sor")
    page.evaluate("refresh('#live', location.pathname)")
    expect(page.locator(".announcement")).to_have_count(0)
    page.clock.set_fixed_time(2_000_000)
    page.evaluate("refresh('#live', location.pathname)")
    expect(page.locator(".announcement")).to_have_text("First")


def test_a_page_says_when_it_is_stale(open_page, tournament):
    page = open_page()
    page.clock.install()
    page.goto("/t/open/round/2/")
    page.context.set_offline(True)
    poll(page)
    expect(page.locator("#stale")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#stale")).to_be_hidden()


def test_a_name_with_accents_is_found_by_its_club_too(open_page, tournament, organiser):
    tournament.entries.filter(number=7).update(club="Zebras")
    page = open_page(organiser)
    page.goto("/t/open/manage/players/")
    page.get_by_label("Search the list").fill("soren zebras")
    expect(page.locator("#entries tbody tr:visible")).to_have_count(1)


def test_following_one_more_player_drops_nobody(open_page, tournament):
    *earlier, last = tournament.entries.values_list("player", flat=True)
    page = open_page(width=360)
    page.goto("/t/open/find/")
    page.evaluate("(ids) => localStorage.setItem('followed', ids)", ",".join(map(str, earlier)))
    page.locator(f"[data-follow='{last}']").click()
    expect(page.locator(".card")).to_have_count(60)
