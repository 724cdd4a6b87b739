import pytest
from django.urls import reverse

from tests.factories import store_tournament
from tests.league import begin, league, match_of, play_round, team
from tournaments.actions.attendance import withdraw
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.exporting import complete_trf, report_table
from tournaments.actions.knockout.rulings import name_winner
from tournaments.actions.results import enter_result
from tournaments.formats.trf import read_trf
from tournaments.models.loading import load_crosstable
from tournaments.models.standings import rank_stored
from tournaments.rules.crosstable import Outcome, Result, Scoring
from tournaments.rules.format import Format
from tournaments.rules.teams.teams import Board, TeamMatch


@pytest.mark.parametrize(
    ("chain", "results", "winner", "reason"),
    [
        ("BC BBE", "01 10 10 01", 1, "Bottom board"),  # Both count 5, and team 2 loses board 4's point first.
        ("BC TBR", "01 10 10 01", 2, "Top board"),
        ("BC TBR", "10 01 01 == 10", 2, "Board count"),  # 1 + 2 + 5 against 2 + 3 + 2
        ("TBR", "10 01 01 == 10", 1, "Top board"),
        ("BC BBE", "== == == ==", 2, "Black on board 1"),
    ],
)
def test_a_level_match_goes_by_its_boards(chain, results, winner, reason):
    match = TeamMatch(1, 2, tuple(Board(outcomes=tuple(map(Outcome, each))) for each in results.split()))
    decision = Format("team-knockout", {"level_teams": chain}).match_rules.decision(match, Scoring())
    assert decision.winner == winner
    assert reason in str(decision.reason)


def places(tournament):
    return [(line.rank, line.player.name) for line in rank_stored(load_crosstable(tournament).competitors)]


def test_a_cup_with_a_bye_a_level_match_and_a_ruling(db, desk, organiser):
    tournament = league(organiser, 3, system="team-knockout")
    for game in begin(tournament, 1).games.all():
        enter_result(tournament, organiser, game.pk, Result.BLACK_WINS)
    assert "Cork goes through: Board count" in desk.get(reverse("manage-match", args=[tournament.slug, 1, 1])).text
    play_round(tournament, 2)
    assert places(tournament) == [(1, "Alby"), (2, "Cork"), (3, "Brig")]

    ruling = tournament, organiser, match_of(tournament, 1, "Brig").pk, team(tournament, "Brig").pk, "Play-off"
    with pytest.raises(NeedsConfirmation):
        name_winner(*ruling)
    name_winner(*ruling, confirmed=True)
    assert not match_of(tournament, 2, "Brig").released
    play_round(tournament, 2)
    assert places(tournament) == [(1, "Alby"), (2, "Brig"), (3, "Cork")]
    text = complete_trf(tournament, report_table(tournament, load_crosstable(tournament), None))
    assert places(store_tournament(read_trf(text).table, organiser)) == places(tournament)


def test_a_team_that_has_left_forfeits_its_next_match(db, organiser):
    tournament = league(organiser, 4, system="team-knockout")
    play_round(tournament, 1)
    withdraw(tournament, organiser, team(tournament, "Alby"), confirmed=True)
    begin(tournament, 2)
    assert tournament.progress.finished
    assert places(tournament)[:2] == [(1, "Brig"), (2, "Alby")]
