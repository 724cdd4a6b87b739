from datetime import date

import pytest

from players.shared.refusals import Refused
from ratings.models import current_ratings
from tests.playing import draft, entry, order, pasted, play_on, player
from tournaments.actions.byes import set_bye
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.creating import create_tournament
from tournaments.actions.deleting import delete_tournament, restore_tournament
from tournaments.actions.sections import add_section, move_entries
from tournaments.actions.settings import BadSetting, change_settings
from tournaments.models import Event, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Outcome
from tournaments.rules.crowding import crowding

THREE_ONE_ZERO = {"win": 30, "draw": 10, "pairing_bye": 30}


def ratings(tournament, rating_list="own-standard"):
    return sorted(current_ratings(tournament.entries.values_list("player", flat=True), rating_list).values())


def test_addresses_are_unique_readable_and_stable(organiser):
    names = ["Spring Open", "Spring  open!", "Кубок Мира", "Tromsø", "???", "x" * 120]
    made = [create_tournament(organiser, name=name) for name in names]
    assert [each.slug for each in made] == [
        "spring-open",
        "spring-open-2",
        "kubok-mira",
        "tromso",
        "tournament",
        "x" * 60,
    ]
    change_settings(made[0], organiser, name="Summer Open")
    assert made[0].slug == "spring-open"


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"name": " \n"}, "name"),
        ({"start_date": date(2026, 5, 2), "end_date": date(2026, 5, 1)}, "end_date"),
        ({"start_date": date(26, 5, 2)}, "start_date"),
        ({"end_date": date(9026, 5, 2)}, "end_date"),
        ({"rounds_planned": 0}, "rounds_planned"),
        ({"rounds_planned": 100}, "rounds_planned"),
        ({"system": "dubov"}, "system"),
        ({"federation": "N0"}, "federation"),
        ({"scoring_points": {"draw": 20}}, "scoring_points"),
        ({"scoring_points": THREE_ONE_ZERO, "accelerated": True}, "accelerated"),
        ({"system": "round-robin", "accelerated": True}, "accelerated"),
    ],
)
def test_impossible_settings_name_their_field(organiser, settings, field):
    with pytest.raises(BadSetting) as refusal:
        create_tournament(organiser, **{"name": "Open"} | settings)
    assert refusal.value.field == field
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("players", "rounds", "expected"),
    [(0, 5, None), (4, 3, None), (4, 5, (3, 3)), (6, 5, (5, 3)), (7, 5, None), (8, 5, None), (10, 8, (9, 7))],
)
def test_too_many_rounds_for_the_field(players, rounds, expected):
    assert crowding(players, rounds) == expected


def test_what_the_pairings_rest_on_is_fixed_from_round_1(organiser):
    tournament = pasted(organiser)
    draft(tournament)
    for setting in ({"system": "round-robin"}, {"initial_colour": "b"}, {"accelerated": True}, {"numbering": "lot"}):
        with pytest.raises(BadSetting, match="take them back first"):
            change_settings(tournament, organiser, True, **setting)


def test_the_number_of_rounds_can_change_down_to_those_paired(organiser):
    tournament = pasted(organiser)
    set_bye(tournament, organiser, entry(tournament, "P01"), 4, Outcome.HALF_BYE)
    play_on(tournament, 2)
    with pytest.raises(BadSetting, match="Round 2 has been paired"):
        change_settings(tournament, organiser, rounds_planned=1)
    change_settings(tournament, organiser, confirmed=True, rounds_planned=2)
    assert tournament.progress.finished
    assert (tournament.log.first().before_text, tournament.log.first().after_text) == ("rounds: 5", "rounds: 2")
    change_settings(tournament, organiser, rounds_planned=4)
    assert not tournament.progress.finished
    assert player(tournament, "P01").byes_ahead == ()


def test_becoming_a_round_robin_drops_what_it_cannot_have(organiser):
    tournament = pasted(organiser, tiebreaks=["BH/C1", "SB"])
    set_bye(tournament, organiser, entry(tournament, "P01"), 2, Outcome.HALF_BYE)
    change_settings(tournament, organiser, confirmed=True, system="round-robin")
    assert (tournament.rounds_planned, tournament.tiebreaks, player(tournament, "P01").byes_ahead) == (7, ["SB"], ())


def test_scoring_and_list_change_after_the_start_only_when_confirmed(organiser):
    tournament = pasted(organiser, 2, rounds_planned=1)
    play_on(tournament)
    with pytest.raises(NeedsConfirmation):
        change_settings(tournament, organiser, scoring_points=THREE_ONE_ZERO)
    change_settings(tournament, organiser, True, scoring_points=THREE_ONE_ZERO, speed="rapid")
    assert load_crosstable(tournament).scores() == {1: 30, 2: 0}
    assert (ratings(tournament), ratings(tournament, "own-rapid")) == ([], [2170, 2200])


def test_a_deleted_tournament_comes_back_with_its_ratings(organiser):
    tournament = pasted(organiser, 2, rounds_planned=1)
    play_on(tournament)
    with pytest.raises(NeedsConfirmation):
        delete_tournament(tournament, organiser)
    delete_tournament(tournament, organiser, confirmed=True)
    assert not Tournament.objects.visible()
    assert not {2170, 2200} & set(ratings(tournament))
    restore_tournament(tournament, organiser)
    assert ratings(tournament) == [2170, 2200]


def test_every_section_is_refreshed_when_the_list_of_sections_changes(organiser):
    first = pasted(organiser, 0, place="Lund")
    second = add_section(first, organiser, "U1800", "Open")
    assert (str(second), second.slug, second.place) == ("Spring Open · U1800", "spring-open-u1800", "Lund")
    for change in (
        lambda: add_section(second, organiser, "Juniors"),
        lambda: change_settings(second, organiser, confirmed=True, section="U1700", name="May Open"),
        lambda: delete_tournament(second, organiser, confirmed=True),
        lambda: restore_tournament(second, organiser),
    ):
        revision = first.revision
        change()
        first.refresh_from_db()
        assert first.revision > revision
    assert (first.name, first.event.name) == ("May Open", "May Open")


def test_a_refused_section_leaves_no_event(organiser):
    with pytest.raises(Refused, match="already a section called open"):
        add_section(pasted(organiser, 0), organiser, "open", "Open")
    assert not Event.objects.exists()


def test_players_move_between_sections_before_the_start(organiser):
    first = pasted(organiser, 6)
    second = add_section(first, organiser, "U1800", "Open")
    draft(first)
    move_entries(first, organiser, [entry(first, "P05"), entry(first, "P02")], second)
    assert (order(first), order(second)) == (["P01", "P03", "P04", "P06"], ["P02", "P05"])
    assert ratings(second) == [2150, 2180]

    play_on(second)
    move_entries(first, organiser, [entry(first, "P01")], second, confirmed=True)
    assert [seat.bye for seat in entry(second, "P01").seats.all()] == ["Z"]
    with pytest.raises(Refused, match="U1800 has started"):
        move_entries(second, organiser, [entry(second, "P02")], first)
    with pytest.raises(Refused, match="only to another section"):
        move_entries(first, organiser, [entry(first, "P03")], pasted(organiser, 0))
