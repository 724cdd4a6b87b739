import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.models import Player
from players.rules.people import PersonDetails
from players.shared.refusals import Refused
from ratings.models import current_ratings
from tests import fide_files
from tests.playing import draft, enter, entry, lines, order, pasted, play_on, player
from tournaments.actions import entry_details, rounds
from tournaments.actions.byes import set_bye
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.drafts import Draft
from tournaments.actions.entries import add_entries, remove_entry
from tournaments.actions.entry_details import correct_entry
from tournaments.actions.fide_refresh import refresh_from_fide
from tournaments.models import Seat
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Outcome
from tournaments.rules.pairing.acceleration import accelerate


def test_numbers_go_by_rating_then_title_then_name(organiser):
    tournament = pasted(organiser, 0, rated_on="fide")
    enter(
        tournament, "Zed, A\nÖst, B 2000\nPaul, C 2000\nWGM Wu, D 2000\nFM Abel, E 2000\nIM Young, F 2000\nTop, G 2001"
    )
    assert order(tournament) == ["Top", "Young", "Wu", "Abel", "Öst", "Paul", "Zed"]


@pytest.mark.parametrize(
    ("people", "message"),
    [
        (
            [PersonDetails("New, One"), PersonDetails("Berg, Anna", 21000, line=2)],
            "Line 2: Berg, Anna: 21000 is no rating",
        ),
        ([PersonDetails("Berg, Anna", birth_year=1066)], "1066 is no year of birth"),
        ([PersonDetails(" ")], "The name is missing"),
        ([PersonDetails("New, One"), PersonDetails("pat p02", line=2)], "Is this a different person"),
        ([PersonDetails("Berg, Anna", line=1), PersonDetails("Anna Berg", line=2)], "Is this a different person"),
    ],
)
def test_a_bad_list_stores_nothing(organiser, people, message):
    tournament = pasted(organiser, 2)
    with pytest.raises(Refused, match=message):
        add_entries(tournament, organiser, people)
    assert (tournament.entries.count(), Player.objects.count()) == (2, 2)


def test_namesakes_with_different_years_of_birth_are_two_players(organiser):
    tournament = pasted(organiser, 0)
    enter(tournament, "Anna Berg 1850 1990")
    enter(tournament, "Anna Berg 1400 2012")
    assert Player.objects.count() == 2


def test_the_field_has_a_limit(organiser, monkeypatch):
    monkeypatch.setattr("tournaments.actions.entries.MAX_PLAYERS", 3)
    tournament = pasted(organiser, 3)
    with pytest.raises(Refused, match="at most 9,999"):
        enter(tournament, "One, More")


def test_adding_makes_the_same_queries_for_few_and_many(organiser):
    def queries(size):
        tournament = pasted(organiser, 0, name=f"Open {size}")
        with CaptureQueriesContext(connection) as captured:
            enter(tournament, lines(size))
        return len(captured)

    assert queries(3) == queries(24)


def test_a_known_player_starts_from_the_list_and_not_from_an_old_sheet(organiser):
    first = pasted(organiser, 2, rounds_planned=1)
    play_on(first)
    winner = entry(first, "P01").player
    [added] = add_entries(pasted(organiser, 0), organiser, [PersonDetails("Pat P01", 2190)], [winner])
    assert (added.name, added.rating) == ("P01, Pat", 2200)  # 2190 + 20 × (1 − 0.514)


def test_a_typed_k_survives_the_first_pairing(organiser):
    tournament = pasted(organiser, 2)
    correct_entry(tournament, organiser, entry(tournament, "P01"), k=15)
    draft(tournament)
    assert (player(tournament, "P01").k, player(tournament, "P02").k) == (15, 20)


@pytest.mark.parametrize("missed", [Outcome.ZERO_BYE, Outcome.HALF_BYE])
def test_a_late_entry_has_a_seat_in_every_missed_round_and_a_fitting_number(organiser, missed):
    tournament = pasted(organiser, 12, rounds_planned=7)
    play_on(tournament, 4)
    before = {each.id: [turn.outcome for turn in each.turns] for each in load_crosstable(tournament).players.values()}
    [late] = enter(tournament, "Late, Lou 2175", missed=missed)
    assert list(late.seats.values_list("bye", flat=True)) == [missed] * 4
    assert order(tournament)[:4] == ["P01", "P02", "Late", "P03"]
    after = {each.id: [turn.outcome for turn in each.turns] for each in load_crosstable(tournament).players.values()}
    assert after == before | {late.pk: [missed] * 4}


def test_a_late_entry_is_a_leftover_in_the_draft_and_plays_a_round_that_is_taken_back(organiser):
    tournament = pasted(organiser, 7)
    play_on(tournament)
    round_ = draft(tournament)
    enter(tournament, "Late, Lou 1000", missed=Outcome.HALF_BYE)
    assert [each.name for each in Draft(tournament, round_).leftovers] == ["Late, Lou"]
    rounds.take_back(tournament, organiser, 1, confirmed=True)
    play_on(tournament)
    assert player(tournament, "Late").turns[0].opponent


def test_nobody_joins_a_finished_tournament_or_a_running_round_robin(organiser):
    swiss, round_robin = pasted(organiser, 2, rounds_planned=1), pasted(organiser, 4, system="round-robin")
    for tournament, cause in ((swiss, "is over"), (round_robin, "follow from its field")):
        play_on(tournament)
        with pytest.raises(Refused, match=cause):
            enter(tournament, "Late, Lou")


@pytest.mark.parametrize(("played", "number"), [(0, 1), (3, 1), (4, 12)])
def test_a_correction_moves_the_number_until_round_4_is_paired(organiser, played, number):
    tournament = pasted(organiser, 12, rounds_planned=7)
    play_on(tournament, played)
    correct_entry(tournament, organiser, entry(tournament, "P12"), confirmed=True, rating=2500, name=" Zorn,\nMax ")
    corrected = player(tournament, "Zorn, Max")
    assert (corrected.number, corrected.rating) == (number, 2500)
    assert order(tournament).count("Zorn") == 1
    assert tournament.log.first().before_text == "name P12, Pat; rating 2080; K 20"


def test_a_corrected_rating_is_rated_anew(organiser):
    tournament = pasted(organiser, 2, rounds_planned=1)
    play_on(tournament)
    correct_entry(tournament, organiser, entry(tournament, "P02"), rating=1790)
    winner = entry(tournament, "P01").player_id
    assert current_ratings([winner], "own-standard") == {winner: 2192}  # 2190 + 20 × (1 − 0.909)


def test_an_order_that_was_given_stands(organiser):
    tournament = pasted(organiser, 4, system="round-robin")
    entry_details.set_number(tournament, organiser, entry(tournament, "P04"), 1, confirmed=True)
    enter(tournament, "Strong, Sam 2700")
    correct_entry(tournament, organiser, entry(tournament, "P03"), rating=2600)
    draft(tournament)
    assert order(tournament) == ["P04", "P02", "P03", "P01", "Strong"]
    assert tournament.rounds_planned == 5


def test_lots_are_drawn_once(organiser, monkeypatch):
    monkeypatch.setattr("tournaments.actions.rounds.SystemRandom", lambda: random.Random(1))
    tournament = pasted(organiser, 8, system="double-round-robin", numbering="lot", initial_colour="")
    draft(tournament)
    drawn = order(tournament)
    rounds.pair_again(tournament, organiser, 1)
    assert order(tournament) == drawn != sorted(drawn)
    assert tournament.rounds_planned == 14
    assert tournament.initial_colour in ("w", "b")


def test_bakus_group_a_keeps_its_last_player(organiser):
    tournament = pasted(organiser, 10, rounds_planned=9, accelerated=True)
    play_on(tournament)
    enter(tournament, "Above, Al 2145\nBelow, Bo 2135")
    virtual = {each.name[:3]: each.virtual_points for each in load_crosstable(tournament).players.values()}
    group_a = ["P01", "P02", "P03", "P04", "P05", "Abo", "P06"]  # C.04.7: 6 of 10, and the newcomer
    assert {name: points for name, points in virtual.items() if points} == dict.fromkeys(group_a, (10, 10, 10, 5, 5))


def test_bakus_groups_are_formed_without_those_who_miss_round_1(organiser):
    tournament = pasted(organiser, 10, rounds_planned=9, accelerated=True)
    for name in ("P02", "P10"):
        set_bye(tournament, organiser, entry(tournament, name), 1, Outcome.HALF_BYE)
    before = load_crosstable(tournament)
    play_on(tournament)
    after = load_crosstable(tournament)
    for table in (after, accelerate(before), accelerate(after)):
        # C.04.7: 4 of the 8 who are there, and number 2 joins them as a late entry.
        assert [number for number, each in table.players.items() if each.virtual_points] == [1, 2, 3, 4, 5]


def test_removal_is_for_those_who_were_never_paired(organiser):
    tournament = pasted(organiser, 5)
    draft(tournament)
    with pytest.raises(NeedsConfirmation):
        remove_entry(tournament, organiser, entry(tournament, "P01"))
    remove_entry(tournament, organiser, entry(tournament, "P01"), confirmed=True)
    assert order(tournament) == ["P02", "P03", "P04", "P05"]
    rounds.pair_again(tournament, organiser, 1, confirmed=True)
    rounds.publish(tournament, organiser, 1)
    remove_entry(tournament, organiser, enter(tournament, "Late, Lou")[0], confirmed=True)
    assert Seat.objects.count() == 4
    with pytest.raises(Refused, match="can only be withdrawn"):
        remove_entry(tournament, organiser, entry(tournament, "P02"), confirmed=True)


def test_a_fixed_board_moves_the_game_in_the_draft(organiser):
    tournament = pasted(organiser)
    round_ = draft(tournament)
    entry_details.set_fixed_board(tournament, organiser, entry(tournament, "P08"), 1)
    assert round_.seats.get(entry=entry(tournament, "P08")).match.table == 1
    with pytest.raises(Refused, match="kept for P08"):
        entry_details.set_fixed_board(tournament, organiser, entry(tournament, "P01"), 1)


def test_a_penalty_counts_until_it_is_cancelled(organiser):
    tournament = pasted(organiser)
    play_on(tournament)
    with pytest.raises(Refused, match="Round 2 has not been published"):
        entry_details.adjust_points(tournament, organiser, entry(tournament, "P01"), 2, -5)
    penalty = entry_details.adjust_points(tournament, organiser, entry(tournament, "P01"), 1, -5, "Phone")
    assert load_crosstable(tournament).scores()[1] == 5
    entry_details.cancel_adjustment(pasted(organiser, 0), organiser, penalty.pk)
    assert load_crosstable(tournament).scores()[1] == 5
    entry_details.cancel_adjustment(tournament, organiser, penalty.pk)
    assert load_crosstable(tournament).scores()[1] == 10


def test_refreshing_from_fides_list(organiser):
    tournament = pasted(organiser, 0, rated_on="fide")
    enter(tournament, "Berg, Anna 1900 1712345\nOther, Person 2000 1700456\nClub, Player 1500")
    with pytest.raises(Refused, match="has not been loaded"):
        refresh_from_fide(tournament, organiser)
    fide_files.load(fide_files.txt())
    with pytest.raises(NeedsConfirmation) as question:
        refresh_from_fide(tournament, organiser)
    assert "Berg, Anna: rating 2105" in str(*question.value.reasons)
    assert refresh_from_fide(tournament, organiser, confirmed=True) == (1, ["Other, Person"])
    anna = player(tournament, "Berg")
    assert (anna.number, anna.rating, anna.title, anna.federation, anna.birth_year) == (1, 2105, "WFM", "SWE", 2001)
    draft(tournament)
    with pytest.raises(Refused, match="Round 1 has been paired"):
        refresh_from_fide(tournament, organiser)


def test_a_penalty_sent_twice_counts_once_and_goes_with_its_round(organiser):
    tournament = pasted(organiser)
    play_on(tournament, 2)
    for number in (1, 2):
        entry_details.adjust_points(tournament, organiser, entry(tournament, "P01"), number, -5)
    with pytest.raises(Refused, match="have been given"):
        entry_details.adjust_points(tournament, organiser, entry(tournament, "P01"), 1, -5)
    with pytest.raises(NeedsConfirmation) as question:
        rounds.take_back(tournament, organiser, 2)
    assert "penalty points are cancelled: P01" in str(question.value.reasons[-1])
    rounds.take_back(tournament, organiser, 2, confirmed=True)
    assert player(tournament, "P01").adjustments == ((1, -5),)


def test_a_mistyped_player_leaves_no_record_but_one_who_plays_elsewhere_keeps_theirs(organiser):
    known = entry(pasted(organiser, 2), "P01").player
    tournament = pasted(organiser, 0)
    for added in add_entries(
        tournament, organiser, [known.described(), PersonDetails("Breg, Anna", 1850)], [known, None]
    ):
        remove_entry(tournament, organiser, added, confirmed=True)
    assert sorted(Player.objects.values_list("name", flat=True)) == ["P01, Pat", "P02, Pat"]
