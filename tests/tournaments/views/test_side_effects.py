"""An action that changes something that the arbiter did not name says so, and asks first."""

from datetime import date
from html import unescape

import pytest
from django.urls import reverse

from tests.forms import agree, filled
from tests.playing import boards, draft, entry, opened, play, start
from tournaments.actions.attendance import check_in, withdraw
from tournaments.actions.byes import set_bye
from tournaments.actions.entry_details import set_fixed_board
from tournaments.actions.prizes import set_prize_rules
from tournaments.actions.sections import add_section
from tournaments.actions.settings import change_settings
from tournaments.forms.settings import SettingsForm
from tournaments.models import ByeRequest, Entry, Tournament
from tournaments.models.prize import PrizeRules
from tournaments.rules.crosstable import Outcome
from tournaments.rules.prizes import Sharing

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
    set_prize_rules(tournament, organiser, Sharing.HORT, "€")
    added = add_section(tournament, organiser, "U1800", "Open")
    added.refresh_from_db()
    assert {field: getattr(added, field) for field in chosen} == chosen
    assert SettingsForm(added).initial == SettingsForm(tournament).initial | {"section": "U1800"}
    assert (tournament.round_times.count(), added.round_times.count()) == (1, 1)
    assert (PrizeRules.of(added).sharing, PrizeRules.of(added).currency) == ("hort", "€")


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


def tick(tournament, *names):
    for name in names:
        check_in(tournament, None, entry(tournament, name))


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.parametrize("drafted", [False, True])
def test_pairing_only_those_present_names_the_others(desk, organiser, system, drafted):
    tournament = opened(organiser, system=system)
    if drafted:
        draft(tournament)
    tick(tournament, "Abel", "Berg", "Cruz", "Eder")
    asks(desk, page("check-in", tournament), {"pair": ""}, "Leave out 2 players", "<li>Dahl", "<li>Frey")
    assert sorted("-".join(boards(tournament, 1).values()).split("-")) == ["Abel", "Berg", "Cruz", "Eder"]


def test_someone_who_is_unticked_after_the_question_is_not_left_out_unseen(desk, organiser):
    tournament = opened(organiser)
    tick(tournament, "Abel", "Berg", "Cruz", "Dahl", "Eder")
    question = desk.post(page("check-in", tournament), {"pair": ""})
    check_in(tournament, None, entry(tournament, "Cruz"), present=False)
    assert "<li>Cruz" in agree(desk, question).text
    assert not tournament.entries.filter(no_show=True)


@pytest.mark.parametrize("only_present", [False, True])
def test_pairing_round_1_names_the_waiting_sign_ups(desk, organiser, only_present):
    tournament = opened(organiser, 2)
    tournament.sign_ups.create(name="Wait, Walt", contact="0700")
    tick(tournament, "Abel", "Berg")
    address = page("check-in", tournament) if only_present else page("pair-round", tournament, 1)
    asks(desk, address, {"pair": ""}, "1 sign-up has not been approved", "Wait, Walt")
    assert "1 sign-up is waiting" in desk.get(page("manage-round", tournament, 1)).text


def test_pairing_round_1_names_a_sign_up_that_may_be_a_namesake(desk, organiser):
    tournament = opened(organiser, 2)
    for name, contact in (("Abel", "0700"), ("Wait, Walt", "0701"), ("Wait, Walt", "0702")):
        tournament.sign_ups.create(name=name, contact=contact)
    named = "3 sign-ups have not", "Abel (perhaps already entered)", "Wait, Walt (perhaps signed up twice)"
    asks(desk, page("pair-round", tournament, 1), {}, *named)


def asks_through_the_outbox(desk, address, form, text):
    before = stored()
    question = desk.post(address, form).json()
    assert (question["problem"], text in question["text"], stored()) == ("question", True, before)
    assert desk.post(address, form | {"confirmed": question["key"]}).status_code == 200


def test_a_tick_does_not_undo_a_withdrawal_unasked(desk, organiser):
    tournament = opened(organiser)
    withdraw(tournament, organiser, entry(tournament, "Berg"))
    assert "not ticked: Berg" in desk.post(page("check-in", tournament), {"all": ""}, follow=True).text
    form = {"entry": entry(tournament, "Berg").pk, "present": "true"}
    asks_through_the_outbox(desk, page("check-in-ticks", tournament), form, "Berg was withdrawn")
    assert not entry(tournament, "Berg").no_show


def test_a_bye_in_the_grid_names_the_opponent_in_the_draft(desk, organiser):
    tournament = opened(organiser)
    draft(tournament)
    form = {"cell": f"{entry(tournament, 'Abel').pk}.1.", "kind": HALF.value}
    asks_through_the_outbox(desk, page("byes", tournament), form, "Dahl loses their opponent")
    assert byes_of(tournament) == [1]


def test_a_withdrawal_names_the_opponent_in_the_draft_and_the_byes(desk, organiser):
    tournament = opened(organiser)
    abel = entry(tournament, "Abel")
    set_bye(tournament, organiser, abel, 3, HALF)
    draft(tournament)
    asks(desk, page("withdraw", tournament, abel.pk), {}, "Dahl loses their opponent", "Abel in round 3")


def test_coming_back_names_the_forfeits_that_are_cancelled(desk, organiser):
    tournament = opened(organiser, 4, system="round-robin")
    play(tournament, 1)
    start(tournament, 2)
    start(tournament, 3)
    abel = entry(tournament, "Abel")
    withdraw(tournament, organiser, abel, confirmed=True)
    asks(desk, page("entry", tournament, abel.pk), {"do": "return"}, "forfeit in round 3", "count in the standings")


@pytest.mark.parametrize("how", ["picked", "pasted", "typed in full"])
def test_a_walk_in_is_ticked_once_the_check_in_has_begun(desk, organiser, how):
    tournament = opened(organiser)
    field = {"picked": "line", "pasted": "text", "typed in full": "name"}[how]
    desk.post(page("entries", tournament), {field: "Early, Eve"})
    tick(tournament, "Abel")
    assert "ticked as present" in desk.post(page("entries", tournament), {field: "Walk, Ina"}, follow=True).text
    assert [entry(tournament, name).checked_in for name in ("Early", "Walk")] == [False, True]


def test_an_approval_during_the_check_in_says_that_it_ticks_nobody(desk, organiser):
    tournament = opened(organiser)
    said = []
    for name in ("Early, Eve", "Walk, Ina"):
        form = {"approve": "", "ticked": tournament.sign_ups.create(name=name, contact="0700").pk}
        said.append("Tick the new players" in desk.post(page("manage-sign-ups", tournament), form, follow=True).text)
        tick(tournament, "Abel")
    assert (said, entry(tournament, "Walk").checked_in) == ([False, True], False)


@pytest.mark.parametrize("how", ["picked", "pasted", "namesake", "from a sheet", "signed up"])
def test_entering_someone_in_a_second_section_asks_first(desk, sections, how):
    first, second = sections
    address, berg = page("entries", second), entry(first, "Berg")
    form = {"player": berg.player_id} if how == "picked" else {"line": "Berg"}
    if how == "pasted":
        form = filled(desk.post(address, {"text": "Berg"}), "text", matched="")
    elif how == "from a sheet":
        address = page("import-entries", second)
        form = filled(desk.post(address, {"text": "Name\tRating\nBerg\t1950"}), "add", add="")
    elif how == "signed up":
        address = page("manage-sign-ups", second)
        form = {"approve": "", "ticked": second.sign_ups.create(name="Berg", contact="0700").pk}
    asks(desk, address, form, "in two sections?", "in Open")
    assert second.entries.count() == 1


def test_admitting_someone_who_has_joined_another_section_asks_first(desk, organiser, sections):
    first, second = sections
    berg = entry(first, "Berg")
    withdraw(first, organiser, berg)
    assert desk.post(page("entries", second), {"player": berg.player_id}).status_code == 302
    asks(desk, page("entry", first, berg.pk), {"do": "return"}, "Berg is also entered in U1800")


def test_a_correction_after_the_start_names_the_new_pairing_number(desk, organiser):
    tournament = opened(organiser)
    play(tournament, 1)
    address = page("entry", tournament, entry(tournament, "Frey").pk)
    asks(desk, address, filled(desk.get(address), "rating", do="details", rating=2100), "changes from 6 to 1")


def test_setting_a_number_names_whose_it_was(desk, organiser):
    tournament = opened(organiser)
    address = page("entry", tournament, entry(tournament, "Frey").pk)
    asks(desk, address, filled(desk.get(address), "number", do="seat", number=1), "Abel gets number 6", "by rating")


def test_removing_names_all_that_goes_with_the_entry(desk, organiser):
    tournament = opened(organiser)
    abel = entry(tournament, "Abel")
    tournament.sign_ups.create(name="Abel", contact="0700", entry=abel)
    draft(tournament)
    asks(desk, page("entry", tournament, abel.pk), {"do": "remove"}, "Dahl loses", "sign-up is deleted", "registry")
