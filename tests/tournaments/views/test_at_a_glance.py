"""What the public pages show at a glance: who has won, what is live, and only the tie-breaks that matter."""

import re
from datetime import date, time
from itertools import combinations

import pytest

from tests import cup, league
from tests.generator import generate
from tests.playing import enter_on, opened, play, start
from tournaments.actions.results import enter_result
from tournaments.actions.season import repeat_weekly
from tournaments.actions.teams.line_ups import release_line_ups
from tournaments.rules.crosstable import Result
from tournaments.rules.standings import rank


def page(client, tournament, address=""):
    return client.get(tournament.get_absolute_url() + address).text


def podium(client, tournament, address=""):
    steps = re.findall(r'<li value="(\d)">(.*?)</li>', page(client, tournament, address), re.S)
    return {int(place): re.findall(r">([^<]+)</a>", step) for place, step in steps}


def winners(html):
    """For each row of a round, the side that is marked as the winner, or 0."""
    return [int(side or 0) for side in re.findall(r"<tr (?=[^>]*data-entry)(?:[^>]*data-won=(\d))?", html)]


def test_a_round_marks_its_winners_and_the_games_that_go_on(client, organiser):
    tournament = opened(organiser, 10)
    repeat_weekly(tournament, organiser, 1, date.today(), time(19, 30), confirmed=True)
    start(tournament, 1)
    for table, result in enumerate([Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS_BY_FORFEIT, Result.ZERO_ZERO], 1):
        enter_on(tournament, organiser, 1, table, result)
    html = page(client, tournament, "round/1/")
    assert winners(html) == [1, 0, 2, 0, 0]
    assert html.count(">playing<") == 1
    assert f'data-starts="{date.today()}T19:30">Live<' in html
    assert "playing" not in page(client, tournament, "round/1/?format=csv")

    enter_on(tournament, organiser, 1, 5, Result.BLACK_WINS)
    assert 'class="live"' not in page(client, tournament, "round/1/")


def test_a_league_is_live_once_line_ups_are_out_and_its_winner_is_on_the_podium(client, organiser):
    tournament = league.league(organiser, teams=2)
    start(tournament, 1)
    assert 'class="live"' not in page(client, tournament, "round/1/")
    release_line_ups(tournament, organiser, 1, confirmed=True)
    assert page(client, tournament, "round/1/").count('class="live"') == 3
    for game in league.match_of(tournament, 1, "Alby").games.all():
        result = Result.WHITE_WINS if game.white.name.startswith("Brig") else Result.BLACK_WINS
        enter_result(tournament, organiser, game.pk, result)
    assert winners(page(client, tournament, "round/1/")) == [2, 2, 2]
    assert podium(client, tournament) == {1: ["Brig"], 2: ["Alby"]}


def test_those_who_share_a_rank_share_a_step(client, organiser):
    tournament = cup.cup(organiser, 4)
    cup.favourites_win(tournament, 1)
    assert podium(client, tournament) == {}
    cup.favourites_win(tournament, 2)
    assert podium(client, tournament) == {1: ["Abel"], 2: ["Berg"], 3: ["Cruz", "Dahl"]}
    assert podium(client, tournament, "?round=1") == {}


def test_the_podium_follows_a_corrected_result(client, organiser):
    tournament = opened(organiser, 2, rounds_planned=1)
    play(tournament, 1)
    assert podium(client, tournament) == {1: ["Abel"], 2: ["Berg"]}
    enter_on(tournament, organiser, 1, 1, Result.BLACK_WINS, confirmed=True)
    assert podium(client, tournament) == {1: ["Berg"], 2: ["Abel"]}


@pytest.mark.parametrize("address", ["", "crosstable/"])
def test_a_tiebreak_that_separates_nobody_is_only_in_the_download(client, organiser, address):
    """Those on a point have all beaten someone on none, so only the number of games with Black tells them apart."""
    tournament = opened(organiser, 4, tiebreaks=["BH", "BPG"])
    play(tournament, 1)
    assert ">BPG</abbr>" not in page(client, tournament, address)

    enter_on(tournament, organiser, 1, 2, Result.BLACK_WINS, confirmed=True)
    html = page(client, tournament, address)
    assert re.search(r'<abbr title="Games with Black\. [^"]+">BPG</abbr>', html)
    assert ">BH</abbr>" not in html
    assert html.count("Here it separates nobody.") == 1
    assert ",BH,BPG" in page(client, tournament, f"{address}?format=csv")


@pytest.mark.parametrize("seed", range(5))
def test_the_deciding_tiebreaks_are_those_that_explain_some_pair_of_ranks(seed):
    ranking = rank(generate(seed, 14, 4), ["DE", "BH/C1", "BH", "SB", "WIN"])
    gaps = [ranking.gap(one, other).by_column for one, other in combinations(ranking, 2)]
    assert {ranking.columns[index].tiebreak for index in ranking.deciding} == {gap.tiebreak for gap in gaps if gap}
