from zipfile import ZipFile

import pytest

from tests.reference import DATA, needs_reference_data
from tests.team_generator import generate_teams, varied_teams, with_team_round
from tests.team_peer import gacrux_confirms_pairings
from tournaments.formats.files import read_tournament
from tournaments.formats.trf import write_trf
from tournaments.rules.crosstable import Outcome
from tournaments.rules.pairing import pair_round
from tournaments.rules.pairing.breach import Breach, Rule
from tournaments.rules.pairing.replay import as_played, before, same_games
from tournaments.rules.teams.rules import TeamPoints
from tournaments.rules.teams.teams import Board, TeamMatch
from tournaments.site.cli import run


@pytest.mark.parametrize("seed", range(12))
def test_gacrux_confirms_every_round(seed):
    assert gacrux_confirms_pairings(varied_teams(seed, largest=12))


@needs_reference_data
def test_a_sample_of_the_reference_tournaments_verifies():
    with ZipFile(DATA / "teams/teams-2026.zip") as archive:
        for name in sorted(archive.namelist())[::12]:
            reading = read_tournament(archive.read(name))
            assert not reading.warnings, name
            table = reading.table.competitors
            for number in range(1, table.rounds_paired + 1):
                assert same_games(pair_round(before(table, number)), as_played(table, number)), (name, number)


def test_open_games_count_as_draws():
    table = generate_teams(1, 8, 5, played=1, byes=0, withdrawals=0)
    due = pair_round(table).boards

    def after(outcome):
        boards = (Board(outcomes=(outcome, outcome)),) * 4
        return pair_round(with_team_round(table, [TeamMatch(*pair, boards, at) for at, pair in enumerate(due, 1)]))

    assert after(Outcome.PENDING) == after(Outcome.DRAW)


def test_a_penalty_moves_a_team_to_another_scoregroup():
    table = generate_teams(1, 8, 5, played=2, byes=0, withdrawals=0)
    leader = pair_round(table).boards[0][0]
    teams = table.teams.by_number
    punished = teams | {leader: teams[leader]._replace(adjustments=((2, TeamPoints(-60, 0)),))}
    assert leader in pair_round(table._replace(teams=table.teams._replace(by_number=punished))).boards[-1]


def test_a_second_meeting_is_a_breach():
    table = generate_teams(1, 8, 5, played=1, byes=0, forfeited_matches=0).competitors
    assert table.engine.breaches(table, [(5, 1), (2, 3)]) == [Breach(Rule.ALREADY_MET, (5, 1), 1)]


def test_pair_and_verify_speak_of_teams(tmp_path, capsys):
    path = tmp_path / "teams.trf"
    path.write_text(
        write_trf(generate_teams(3, 5, 3, played=0, byes=0)).replace("152 B", "152 W").replace("black1", "white1")
    )
    assert run(["pair", str(path)]) == 0
    assert capsys.readouterr().out == "3\n1 3\n4 2\n5 0\n"

    text = write_trf(generate_teams(3, 6, 3, byes=0, withdrawals=0))
    path.write_text(text)
    assert run(["verify", str(path)]) == 0
    path.write_text(text + "260   1   1    1    4\n")
    assert run(["verify", str(path)]) == 1
    assert "round 1 differs" in capsys.readouterr().out
