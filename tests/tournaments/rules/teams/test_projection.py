import pytest

from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Scoring
from tournaments.rules.format import Format
from tournaments.rules.pairing.history import entrants
from tournaments.rules.standings import rank
from tournaments.rules.teams.projection import competitors_of, team_table
from tournaments.rules.teams.rules import Score, TeamPoints, TeamRules
from tournaments.rules.teams.teams import Board, Team, TeamMatch, TeamRound, Teams


def match(white, black, results):
    return TeamMatch(white, black, tuple(Board(outcomes=tuple(map(Outcome, each))) for each in results.split()))


def event(*rounds, code="team-swiss", **options):
    teams = {number: Team(number, f"Team {number}") for number in (1, 2, 3)}
    teams[3] = teams[3]._replace(adjustments=((2, TeamPoints(-10, -5)),))
    return Crosstable({}, 3, Format(code, options), teams=Teams(teams, rounds))


FIRST = TeamRound((match(1, 2, "10 == 01 +-"),), {3: Outcome.PAIRING_BYE})
SECOND = TeamRound((match(3, 1, "10 01 == =="),), {2: Outcome.PAIRING_BYE})


@pytest.mark.parametrize(
    ("results", "outcomes"),
    [("10 ==", "10"), ("10 01", "=="), ("-+ ==", "01"), ("+- +-", "+-"), ("-- --", "--"), ("10 ??", "??")],
)
def test_more_game_points_win_the_match(results, outcomes):
    assert "".join(match(1, 2, results).outcomes(Scoring())) == outcomes


def test_the_bye_is_worth_a_drawn_match_in_both_scores():
    table = event(FIRST, SECOND)
    assert competitors_of(table).scores() == {1: 30, 2: 10, 3: 10}
    assert team_table(competitors_of(table), Score.GAME_POINTS).scores() == {1: 45, 2: 35, 3: 35}
    assert competitors_of(table.after(1)).scores() == {1: 20, 2: 0, 3: 10}


def test_the_regulations_choose_the_points_and_the_primary_score():
    assert competitors_of(event(FIRST, match_win=30, bye_match_points=30)).after(0).scores() == {1: 0, 2: 0, 3: 0}
    assert competitors_of(event(FIRST, SECOND, match_win=30, bye_match_points=30)).scores() == {1: 40, 2: 30, 3: 30}
    assert competitors_of(event(FIRST, SECOND, primary="gp")).scores() == {1: 45, 2: 35, 3: 35}


def test_a_round_is_open_while_a_board_is_although_no_player_sits_there():
    table = event(FIRST, TeamRound((match(3, 1, "?? ?? ?? ??"),)))
    assert (table.rounds_paired, table.rounds_complete) == (2, 1)


def test_the_berger_table_pairs_teams():
    table = competitors_of(event(code="team-round-robin"))
    assert table.engine.pair(table)[:2] == (((2, 3),), 1)


def test_boards_follow_the_colour_pattern():
    rules = TeamRules("wbbw")
    assert "".join(rules.colour_on(board, Colour.BLACK) for board in range(1, 5)) == "bwwb"


@pytest.mark.parametrize(
    ("results", "match_points", "game_points", "paired_on"),
    [
        ("?? ?? ?? ??", (0, 0), (0, 0), (10, 10)),
        ("10 10 ?? ??", (0, 0), (20, 0), (20, 0)),
        ("10 == == ??", (0, 0), (20, 10), (20, 0)),
        ("10 10 == ??", (20, 0), (25, 5), (20, 0)),
        ("-+ -+ -+ ??", (0, 20), (0, 30), (0, 20)),
    ],
)
def test_an_open_board_withholds_only_what_it_can_still_change(results, match_points, game_points, paired_on):
    table = event(TeamRound((match(1, 2, results),)))
    for score, expected in zip(Score, (match_points, game_points), strict=True):
        scores = team_table(table, score).scores()
        assert (scores[1], scores[2]) == expected
    for_pairing = {each.number: each.score for each in entrants(table.competitors)}
    assert (for_pairing[1], for_pairing[2]) == paired_on
    assert not table.is_complete(1)


def test_finished_boards_break_a_tie_while_the_match_goes_on():
    table = event(TeamRound((match(1, 2, "01 10 ?? ??"),)))._replace(tiebreaks=("TBR",))
    assert [each.player.number for each in rank(table.competitors, after=1)][:2] == [2, 1]


def test_nobody_goes_through_in_a_knockout_while_a_board_is_open():
    table = event(TeamRound((match(1, 2, "10 10 10 ??"),)), code="team-knockout")
    assert team_table(table, Score.GAME_POINTS).players[1].turns[0].outcome is Outcome.PENDING
    assert team_table(table, Score.GAME_POINTS).scores()[1] == 30
