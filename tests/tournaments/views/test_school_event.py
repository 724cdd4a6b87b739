"""Sections with limits, their tables and shared settings, team standings and diplomas."""

from datetime import date, time

import pytest
from django.urls import reverse

from players.rules.people import PersonDetails
from tests.forms import agree
from tests.notation import crosstable
from tests.playing import boards, entry, ids, opened, play, start
from tournaments.actions import seating
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.entries import add_entries
from tournaments.actions.entry_lists import enter_list
from tournaments.actions.hall import set_round_times
from tournaments.actions.limits import set_limits
from tournaments.actions.sections import add_section, move_entries
from tournaments.actions.settings import change_settings
from tournaments.models.prize import PrizeCategory
from tournaments.rules.club_table import Member, club_table
from tournaments.rules.groups import Group
from tournaments.rules.standings import rank

YEAR = date.today().year


def child(name, age, sex="m", club="Ash School"):
    return PersonDetails(name, sex=sex, club=club, birth_year=age and YEAR - age)


def names(section):
    return sorted(section.entries.values_list("name", flat=True))


@pytest.fixture
def sections(organiser):
    older = opened(organiser, 0, rounds_planned=1)
    young, girls = add_section(older, organiser, "U8", "U12"), add_section(older, organiser, "Girls U12")
    for section, limits in ((older, Group(under=12)), (young, Group(under=8)), (girls, Group(under=12, women=True))):
        set_limits(section, organiser, limits)
    return older, young, girls


def test_a_field_is_dealt_into_the_narrowest_sections_after_one_question(sections, organiser):
    field = [child("Ada", 8, "w"), child("Bo", 9), child("Cleo", 12, "w"), child("Dan", 13), child("Eli", 0)]
    with pytest.raises(NeedsConfirmation) as asked:
        enter_list(sections[0], organiser, field, {})
    assert list(map(str, asked.value.reasons)) == [
        *("U12: 3 players", "U8: 1 player", "Girls U12: 1 player"),
        "Outside the limit “Under 12”: Dan.",
        "No year of birth, which “Under 12” needs: Eli.",
        "They fit no section, and stay in U12.",
    ]
    assert [names(section) for section in sections] == [[], [], []]
    assert enter_list(sections[0], organiser, field, {}, confirmed=[asked.value.key]).dealt == 2
    assert [names(section) for section in sections] == [["Bo", "Dan", "Eli"], ["Ada"], ["Cleo"]]


def test_whoever_does_not_fit_is_questioned_but_may_play_up(sections, organiser, desk):
    older, young, _girls = sections
    with pytest.raises(NeedsConfirmation, match="Enter this player in U8 all the same"):
        add_entries(young, organiser, [child("Bo", 9)])
    add_entries(older, organiser, [child("Bo", 9), child("Al", 7)])
    with pytest.raises(NeedsConfirmation, match="Move to U8"):
        move_entries(older, organiser, [entry(older, "Bo")], young)
    agree(desk, desk.post(reverse("sections", args=[older.slug]), {"deal": ""}))
    assert (names(older), names(young)) == (["Bo"], ["Al"])


def test_a_section_s_tables_begin_at_its_first_number(organiser):
    t = opened(organiser, 4, first_table=21)
    start(t, 1)
    assert list(boards(t, 1)) == [21, 22]
    seating.pair_by_hand(t, organiser, 1, *ids(t, "Abel", "Berg"), confirmed=True)
    assert boards(t, 1) == {21: "Abel-Berg"}


def test_place_arbiters_and_times_are_set_once_for_the_event(sections, organiser):
    older, young, girls = sections
    change_settings(young, organiser, place="Town hall", chief_arbiter="Olga")
    set_round_times(girls, organiser, {1: (date.today(), time(11))}, this_section_only=True)
    set_round_times(older, organiser, {1: (date.today(), time(10))})
    for section in sections:
        section.refresh_from_db()
    assert {(each.place, each.chief_arbiter) for each in sections} == {("Town hall", "Olga")}
    assert [each.round_times.get().time.hour for each in sections] == [10, 10, 11]


def test_teams_tie_by_the_sum_of_their_ranks_and_a_short_team_may_be_left_out():
    table = crosstable("2000 4w1\n1900 5w1\n1800 6w1\n1700 1b0\n1600 2b0\n1500 3b0", tiebreaks=("TPN",))
    clubs = dict(enumerate(("Ash", "Birch", "Cedar", "birch", "Ash", "Ash"), 1))
    ranking = rank(table._replace(players={n: each._replace(club=clubs[n]) for n, each in table.players.items()}))
    members = [Member(each, 0) for each in ranking]
    assert [team[:4] for team in club_table(members, "club", 2)] == [
        (1, "Cedar", 10, 3),
        (2, "Ash", 10, 6),
        (3, "Birch", 10, 6),
    ]
    assert [team.name for team in club_table(members, "club", 2, full_teams_only=True)] == ["Ash", "Birch"]


def test_team_standings_over_all_sections_and_diplomas(sections, organiser, desk):
    older, young, _girls = sections
    change_settings(older, organiser, club_table_by="club", club_table_best=2)
    for section, winner, loser, age in ((older, "Bo", "Cy", 10), (young, "Al", "Ben", 7)):
        add_entries(section, organiser, [child(winner, age), child(loser, age, club="Birch School")])
        play(section, 1)
    sheet = desk.get(reverse("event-club-standings", args=[older.event.slug]), {"format": "csv"}).text
    assert sheet.splitlines()[1:] == ["1,Ash School,2,2,Bo 1; Al 1", "2,Birch School,0,4,Cy 0; Ben 0"]
    PrizeCategory.objects.create(tournament=older, places=[[0, "Cup"]])
    change_settings(older, organiser, place="Town hall")
    for sheet, diplomas in (("diplomas", 2), ("prize-diplomas", 1)):
        page = desk.get(reverse("paper-sheet", args=[older.slug, sheet])).text
        assert (page.count('class="diploma"'), page.count("Overall: 1st")) == (diplomas, 1)
