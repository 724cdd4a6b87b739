"""An action that changes something that the arbiter did not name says so, and asks first."""

from datetime import date
from html import unescape

import pytest
from django.urls import reverse

from tests.forms import agree, filled
from tests.playing import draft, entry, opened, play
from tournaments.actions.attendance import withdraw
from tournaments.actions.byes import set_bye
from tournaments.actions.entry_details import set_fixed_board
from tournaments.actions.sections import add_section
from tournaments.actions.settings import change_settings
from tournaments.forms.settings import SettingsForm
from tournaments.models import ByeRequest, Entry, Tournament
from tournaments.rules.crosstable import Outcome

HALF = Outcome.HALF_BYE


def page(name, tournament, *more):
    return reverse(name, args=[tournament.slug, *more])


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Tournament, Entry, ByeRequest)]


def asks(desk, address, form, *named):
    """Posts the form, expects a question that names these with nothing stored yet, and agrees to it."""
    before = stored()
    question = desk.post(address, form)
    assert [text for text in named if text not in unescape(question.text)] == []
    assert stored() == before
    assert agree(desk, question).status_code == 302
    assert stored() != before
    return question


def settings_ask(desk, tournament, typed, *named):
    address = page("settings", tournament)
    asks(desk, address, filled(desk.get(address), "name", **typed), *named)


def byes_of(tournament):
    return list(ByeRequest.objects.filter(entry__tournament=tournament).values_list("round_number", flat=True))


def test_fewer_rounds_name_the_byes_that_go(desk, organiser):
    tournament = opened(organiser)
    for number in (2, 5):
        set_bye(tournament, organiser, entry(tournament, "Berg"), number, HALF)
    settings_ask(desk, tournament, {"rounds_planned": 4}, "bye of Berg in round 5 is cancelled")
    assert byes_of(tournament) == [2]


def test_becoming_a_round_robin_names_all_that_it_drops(desk, organiser):
    tournament = opened(organiser, tiebreaks=["BH", "SB"])
    set_bye(tournament, organiser, entry(tournament, "Berg"), 2, HALF)
    withdraw(tournament, organiser, entry(tournament, "Cruz"), from_round=4)
    tournament.kept_apart.create(kind="club")
    named = "bye of Berg", "withdrawal of Cruz", "no longer kept apart", "tie-breaks become: Sonneborn"
    settings_ask(desk, tournament, {"system": "round-robin"}, *named)


def test_another_rating_list_names_the_start_ratings_that_change(desk, organiser):
    play(opened(organiser, 2, rounds_planned=1), 1)
    tournament = opened(organiser, 0, name="Second")
    desk.post(page("entries", tournament), {"player": Entry.objects.get(name="Abel").player_id})
    rating = entry(tournament, "Abel").rating
    settings_ask(desk, tournament, {"rated_on": "fide"}, f"start rating of Abel changes from {rating} to unrated")


def test_renaming_names_the_other_sections(desk, organiser):
    tournament = opened(organiser)
    add_section(tournament, organiser, "U1800", "Open")
    settings_ask(desk, tournament, {"name": "Town Open"}, "section U1800 gets the new name")


def test_a_new_section_starts_with_every_setting(organiser):
    chosen = {"initial_colour": "b", "unrated_rating": 1400, "accelerated": True, "numbering": "lot", "speed": "rapid"}
    tournament = opened(organiser, 0, **chosen)
    tournament.round_times.create(number=1, day=date.today())
    added = add_section(tournament, organiser, "U1800", "Open")
    added.refresh_from_db()
    assert {field: getattr(added, field) for field in chosen} == chosen
    assert SettingsForm(added).initial == SettingsForm(tournament).initial | {"section": "U1800"}
    assert (tournament.round_times.count(), added.round_times.count()) == (1, 1)


@pytest.fixture
def sections(organiser):
    first = opened(organiser)
    return first, add_section(first, organiser, "U1800", "Open")


def test_a_player_moves_with_all_that_was_arranged(desk, organiser, sections):
    first, second = sections
    berg, cruz = entry(first, "Berg"), entry(first, "Cruz")
    set_bye(first, organiser, berg, 2, HALF)
    set_fixed_board(first, organiser, berg, 2)
    withdraw(first, organiser, berg, from_round=5)
    withdraw(first, organiser, cruz)
    assert desk.post(page("sections", first), {"entries": [berg.pk, cruz.pk], "target": second.pk}).status_code == 302
    berg = entry(second, "Berg")
    assert (byes_of(second), berg.fixed_board, berg.withdrawn_from, berg.number) == ([2], 2, 5, 1)
    assert entry(second, "Cruz").no_show


def test_a_move_names_what_the_other_section_has_no_room_for(desk, organiser, sections):
    first, second = sections
    change_settings(second, organiser, rounds_planned=4, bye_limit=1)
    abel = entry(first, "Abel")
    for number in (2, 3, 5):
        set_bye(first, organiser, abel, number, HALF)
    first.kept_apart.create(first_round=2).entries.set([abel, entry(first, "Berg")])
    draft(first)
    named = "Abel in round 3", "Abel in round 5", "Abel is no longer kept apart", "Dahl loses their opponent"
    asks(desk, page("sections", first), {"entries": [abel.pk], "target": second.pk}, *named)
    assert byes_of(second) == [2]
