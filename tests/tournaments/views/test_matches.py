"""A double Swiss through the actions and pages. The expected figures are worked out by hand."""

import csv

import pytest
from django.urls import reverse

from players.shared.refusals import Refused
from tests.playing import entry, opened, ratings_now, start
from tournaments.actions.results import enter_result
from tournaments.actions.seating import swap_colours
from tournaments.models import Tournament
from tournaments.models.games import undecided_forfeits
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result
from tournaments.rules.pairing.breach import Rule
from tournaments.rules.standings import rank

pytestmark = pytest.mark.django_db


def play(tournament, number, results):
    """Each result is White's and Black's outcome, game by game."""
    for game, result in zip(start(tournament, number).games.listed(), results.split(), strict=False):
        enter_result(tournament, None, game.id, Result(result))


def rows(client, address):
    return list(csv.reader(client.get(address, {"format": "csv"}).content.decode("utf-8-sig").splitlines()))[1:]


@pytest.fixture
def blitz(organiser):
    """Abel beats Cruz 1½–½. Dahl forfeits game 1 and wins game 2 against Berg. Eder has the bye."""
    tournament = opened(organiser, 5, system="double-swiss", rounds_planned=3)
    play(tournament, 1, "10 == -+ 01")
    return tournament


def test_the_pairings_give_each_match_with_its_games(client, blitz):
    assert [(row[1], row[4], row[6]) for row in rows(client, reverse("round", args=[blitz.slug, 1]))] == [
        ("Abel", "1½–½ (1–0, ½–½)", "Cruz"),
        ("Dahl", "1–1 (− / +, 1–0)", "Berg"),
        ("Eder", "1½", "bye"),
    ]
    answer = client.get(f"/api/tournaments/{blitz.slug}/rounds/1/").json()
    games = [(game["board"], game["white"]["name"], game["result"]) for game in answer["games"]]
    assert games == [(1, "Abel", "1-0"), (1, "Cruz", "1/2-1/2"), (2, "Dahl", "-/+"), (2, "Berg", "0-1")]
    assert answer["byes"][0]["points"] == 1.5


def test_each_game_that_was_played_is_rated(blitz):
    # 100 points apart, the stronger player expects 0.64 a game, and K is 20.
    assert ratings_now(blitz) | {"Eder": 1800} == {"Abel": 2004, "Cruz": 1896, "Berg": 1937, "Dahl": 1863, "Eder": 1800}


def test_tie_breaks_count_an_opponent_once_and_every_game(blitz):
    table = load_crosstable(blitz)._replace(tiebreaks=("BH", "SB", "WIN", "BPG", "TPR"))
    ranking = rank(table)
    found = {
        each.player.name: [column.text(value) for column, value in zip(ranking.columns, each.tiebreaks, strict=True)]
        for each in ranking
    }
    assert [float(value) for value in found["Abel"]] == [0.5, 0.75, 1, 1, 1900 + 193]
    assert [float(value) for value in found["Berg"]] == [1, 1, 1, 1, 1850]
    # The bye's imagined opponent is held to a drawn match for each round.
    assert [float(value) for value in found["Eder"][:4]] == [1, 1.5, 1, 0]


@pytest.mark.parametrize(("results", "forfeited"), [("+- 10", False), ("+- +-", False), ("+- -+", True)])
def test_only_a_match_that_was_forfeited_whole_can_be_played_again(organiser, results, forfeited):
    tournament = opened(organiser, 4, system="double-swiss", rounds_planned=3)
    play(tournament, 1, f"{results} 10 10")
    tournament, table = Tournament.objects.get(), load_crosstable(tournament)
    assert [breach.rule for breach in table.engine.breaches(table, [(3, 1)])] == [Rule.ALREADY_MET] * (not forfeited)
    assert [breach.rule for breach in table.engine.breaches(table, [], bye=1)] == [Rule.SECOND_BYE] * forfeited
    assert [loser.name for _game, loser in undecided_forfeits(tournament, 1)] == ["Cruz"] * forfeited


def test_a_correction_of_game_2_is_previewed_for_that_game(client, organiser, blitz):
    client.force_login(organiser)
    second = blitz.rounds.get().games.listed()[1]
    page = client.get(reverse("manage-board", args=[blitz.slug, 1, 1]), {"game": second.id, "to": "10"})
    points = {effect["player"].name: effect["figures"][1] for effect in page.context["effects"]}
    assert (points["Abel"], points["Cruz"]) == (("1½", "1"), ("½", "1"))


def test_swapping_colours_leaves_both_players_their_points(blitz):
    before = load_crosstable(blitz).scores()
    swap_colours(blitz, None, 1, entry(blitz, "Abel").pk, confirmed=True)
    table = load_crosstable(blitz)
    assert table.scores() == before
    assert [(game.white.name, game.result) for game in table.games(1)[:2]] == [("Cruz", "01"), ("Abel", "==")]


def test_there_are_no_more_rounds_than_a_file_can_hold(organiser):
    with pytest.raises(Refused, match="1 to 49 rounds"):
        opened(organiser, 0, system="double-swiss", rounds_planned=50)
