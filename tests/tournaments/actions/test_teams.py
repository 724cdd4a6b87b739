from datetime import timedelta

import pytest

from players.shared.refusals import Refused
from tests.factories import store_tournament
from tests.league import begin, league, match_of, play_round, scores, team
from tests.playing import entry, ids, ratings_afresh, ratings_now, start
from tournaments.actions.attendance import bring_back, withdraw
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.entry_details import adjust_points
from tournaments.actions.results import enter_result
from tournaments.actions.rounds import take_back
from tournaments.actions.seating import swap_colours, swap_players
from tournaments.actions.settings import change_settings
from tournaments.actions.teams.line_ups import release_line_ups, set_line_up
from tournaments.actions.teams.matches import forfeit_match, set_match_day
from tournaments.actions.teams.rosters import TeamDetails, add_teams, set_rosters
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result

pytestmark = pytest.mark.django_db


def boards(match):
    return [f"{game.white} - {game.black} {game.result}" for game in match.games.order_by("board")]


def field(tournament, name, *players, **options):
    chosen = [entry(tournament, player).pk if player else 0 for player in players]
    set_line_up(tournament, None, match_of(tournament, 1, name).pk, team(tournament, name).pk, chosen, **options)


def asked(action, *arguments, **options):
    with pytest.raises(NeedsConfirmation) as question:
        action(*arguments, **options)
    return " ".join(map(str, question.value.reasons))


def test_a_league_is_played_to_its_end_and_every_game_is_rated(organiser):
    tournament = league(organiser, 3, options={"cycles": 2})
    assert list(tournament.competitors.values_list("name", "rating")) == [
        ("Alby", 2195),
        ("Brig", 2145),
        ("Cork", 2095),
    ]
    for number in range(1, 7):
        play_round(tournament, number)
    assert tournament.progress.finished
    assert scores(tournament) == {"Alby": (8, 8), "Brig": (4, 4), "Cork": (0, 0)}
    expected = ratings_afresh(load_crosstable(tournament))
    assert ratings_now(tournament).items() >= {name: expected[name] for name in ("Alby, Ada", "Cork, Bo")}.items()
    assert expected["Alby, Ada"] > 2200


def test_line_ups_reach_the_games_only_on_release(organiser):
    tournament = league(organiser)
    start(tournament, 1)
    field(tournament, "Alby", "Alby, Bo", "Alby, Cy")
    match = match_of(tournament, 1, "Alby")
    assert boards(match) == ["None - None ??"] * 2
    with pytest.raises(Refused, match="not been released"):
        enter_result(tournament, organiser, match.games.first().pk, Result.DRAW)
    assert "Diss" in asked(release_line_ups, tournament, organiser, 1, [match.pk])
    release_line_ups(tournament, organiser, 1, [match.pk], confirmed=True)
    assert boards(match) == ["Alby, Bo - Diss, Ada ??", "Diss, Bo - Alby, Cy ??"]
    assert boards(match_of(tournament, 1, "Brig")) == ["None - None ??"] * 2


def test_an_irregular_line_up_is_questioned_and_an_impossible_one_refused(organiser):
    tournament = league(organiser)
    start(tournament, 1)
    assert "Alby, Bo plays above Alby, Ada" in asked(field, tournament, "Alby", "Alby, Bo", "Alby, Ada")
    assert "Brig, Ada is not on the team" in asked(field, tournament, "Alby", "Alby, Ada", "Brig, Ada")
    assert "Board 1 is empty" in asked(field, tournament, "Alby", "", "Alby, Ada")
    assert not tournament.rounds.get().line_ups.exists()
    field(tournament, "Alby", "Alby, Ada", "Brig, Ada", confirmed=True)
    for players, cause in [
        (["Brig, Ada", "Brig, Bo"], "Brig, board 1: Brig, Ada plays for Alby"),
        (["Brig, Bo", "Brig, Bo"], "Brig, board 2: Brig, Bo is on another board"),
        (["Brig, Bo"], "line-up of Brig has 1 boards"),
    ]:
        with pytest.raises(Refused, match=cause):
            field(tournament, "Brig", *players, confirmed=True)
    release_line_ups(tournament, organiser, 1, confirmed=True)
    assert boards(match_of(tournament, 1, "Brig")) == ["Brig, Bo - Cork, Ada ??", "Cork, Bo - Brig, Cy ??"]


def test_an_empty_board_is_forfeited_until_someone_is_named_for_it(organiser):
    tournament = league(organiser)
    start(tournament, 1)
    field(tournament, "Alby", "Alby, Ada", "")
    release_line_ups(tournament, organiser, 1, confirmed=True)
    match = match_of(tournament, 1, "Alby")
    first, second = match.games.order_by("board")
    assert boards(match)[1] == "Diss, Bo - None +-"
    with pytest.raises(Refused, match="empty board"):
        enter_result(tournament, organiser, second.pk, Result.DRAW)
    enter_result(tournament, organiser, first.pk, Result.WHITE_WINS)
    assert scores(tournament)["Alby"] == (1, 1)
    assert "result on board 1 stays" in asked(field, tournament, "Alby", "Alby, Bo", "Alby, Cy")
    field(tournament, "Alby", "Alby, Bo", "Alby, Cy", confirmed=True)
    assert boards(match) == ["Alby, Bo - Diss, Ada 10", "Diss, Bo - Alby, Cy ??"]
    assert not match.games.filter(pk=first.pk).exists()
    ratings = ratings_now(tournament)
    assert (ratings["Alby, Bo"] > 2190, ratings.get("Alby, Ada", 2200)) == (True, 2200)


def test_forfeited_matches_penalties_and_taking_a_round_back(organiser):
    tournament = league(organiser)
    start(tournament, 1)
    alby, brig, cork = (team(tournament, name) for name in ("Alby", "Brig", "Cork"))
    forfeit_match(tournament, organiser, match_of(tournament, 1, "Alby").pk, [alby.pk], confirmed=True)
    forfeit_match(tournament, organiser, match_of(tournament, 1, "Brig").pk, [brig.pk, cork.pk], confirmed=True)
    adjust_points(tournament, organiser, alby, 1, -10, "No show", game_points=-5)
    assert scores(tournament) == {"Alby": (-1, -0.5), "Brig": (0, 0), "Cork": (0, 0), "Diss": (2, 2)}
    assert not tournament.progress.missing
    forfeit_match(tournament, organiser, match_of(tournament, 1, "Brig").pk, [], confirmed=True)
    assert tournament.progress.missing == {1: 2}
    take_back(tournament, organiser, 1, confirmed=True)
    assert set(scores(tournament).values()) == {(0, 0)}


def test_a_team_that_leaves_a_league_forfeits_its_published_matches(organiser):
    tournament = league(organiser)
    play_round(tournament, 1)
    start(tournament, 2)
    start(tournament, 3)
    withdraw(tournament, organiser, team(tournament, "Alby"), confirmed=True)
    assert scores(tournament) == {"Alby": (2, 2), "Brig": (4, 4), "Cork": (2, 2), "Diss": (0, 0)}
    assert team(tournament, "Alby").struck_out
    bring_back(tournament, organiser, team(tournament, "Alby"), confirmed=True)
    assert tournament.progress.missing == {2: 4, 3: 4}
    with pytest.raises(Refused, match="applies to teams"):
        withdraw(tournament, organiser, entry(tournament, "Alby, Ada"), confirmed=True)


def test_swapping_home_and_away_keeps_players_results_and_day(organiser):
    tournament = league(organiser)
    begin(tournament, 1)
    match, day = match_of(tournament, 1, "Alby"), tournament.start_date + timedelta(days=3)
    assert "last day becomes" in asked(set_match_day, tournament, organiser, match.pk, day)
    set_match_day(tournament, organiser, match.pk, day, confirmed=True)
    enter_result(tournament, organiser, match.games.get(board=1).pk, Result.WHITE_WINS)
    swap_colours(tournament, organiser, 1, team(tournament, "Alby").pk, confirmed=True)
    match = match_of(tournament, 1, "Alby")
    assert boards(match) == ["Diss, Ada - Alby, Ada 01", "Alby, Bo - Diss, Bo ??"]
    assert (match.released, match.day, match.games.first().day) == (True, day, day)


def test_changing_a_pairing_names_the_day_that_it_drops(organiser):
    tournament = league(organiser)
    start(tournament, 1)
    set_match_day(tournament, organiser, match_of(tournament, 1, "Alby").pk, tournament.start_date)
    alby, brig, diss = (team(tournament, name).pk for name in ("Alby", "Brig", "Diss"))
    question = asked(swap_players, tournament, organiser, 1, diss, brig)
    assert (question.count("The day set for"), "The day set for Alby – Diss" in question) == (1, True)
    assert "The day set for" not in asked(swap_colours, tournament, organiser, 1, alby)


def test_names_and_rosters_are_unique(organiser):
    tournament = league(organiser, 2)
    alby, brig = (team(tournament, name).pk for name in ("Alby", "Brig"))
    with pytest.raises(Refused, match="already a team called ALBY"):
        add_teams(tournament, organiser, [TeamDetails("Cork"), TeamDetails(" ALBY ")])
    ada = ids(tournament, "Alby, Ada")
    with pytest.raises(Refused, match="both Alby and Brig"):
        set_rosters(tournament, organiser, {alby: ada, brig: ada})
    assert "leaves the roster of Alby" in asked(set_rosters, tournament, organiser, {brig: ada})
    set_rosters(tournament, organiser, {brig: ada}, confirmed=True)
    assert list(tournament.competitors.values_list("name", "rating")) == [("Brig", 2200), ("Alby", 2185)]


def test_becoming_an_individual_event_deletes_the_teams(organiser):
    tournament = league(organiser, 2)
    assert "Alby" in asked(change_settings, tournament, organiser, system="swiss")
    change_settings(tournament, organiser, True, system="swiss")
    assert (tournament.progress.teams, tournament.field_size) == (0, 6)


def test_a_stored_event_is_imported_as_it_was(organiser):
    tournament = league(organiser, 3)
    play_round(tournament, 1)
    adjust_points(tournament, organiser, team(tournament, "Brig"), 1, -10)
    start(tournament, 2)
    forfeit_match(
        tournament, organiser, match_of(tournament, 2, "Alby").pk, [team(tournament, "Alby").pk], confirmed=True
    )
    start(tournament, 3)

    def essence(table):
        teams = [each._replace(id=0) for each in table.teams.by_number.values()]
        matches = [match._replace(id=0) for round_ in table.teams.rounds for match in round_.matches]
        return teams, matches, [player.turns for player in table.players.values()], table.format

    table = load_crosstable(tournament)
    assert essence(load_crosstable(store_tournament(table, organiser))) == essence(table)


def test_the_pages_count_a_finished_board_at_once(organiser, client):
    tournament = league(organiser)
    begin(tournament, 1)
    enter_result(tournament, organiser, match_of(tournament, 1, "Alby").games.get(board=1).pk, Result.WHITE_WINS)
    assert scores(tournament)["Alby"] == (0, 1)
    assert "cannot change who has won" in client.get(f"/t/{tournament.slug}/?live=1").text
    assert "1…" in client.get(f"/t/{tournament.slug}/crosstable/").text
