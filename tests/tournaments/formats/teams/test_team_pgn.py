import pytest

from players.shared.refusals import BadFile
from tests.team_generator import generate_teams, varied_teams
from tournaments.formats.pgn.reader import read_pgn
from tournaments.formats.pgn.writer import write_pgn
from tournaments.rules.teams.rules import TeamRules


def matches(table):
    """By names, since PGN has no numbers. A board without a winner or a game is not in the file."""
    names = {0: ""} | {number: player.name for number, player in table.players.items()}
    return {
        (number, table.teams.by_number[match.white].name, table.teams.by_number[match.black].name): [
            (names[board.players[0]], names[board.players[1]], board.outcomes)
            if all(board.players) or "+" in board.outcomes
            else None
            for board in match.boards
        ]
        for number, round_ in enumerate(table.teams.rounds, 1)
        for match in round_.matches
    }


@pytest.mark.parametrize("seed", range(8))
def test_matches_come_back_board_by_board(seed):
    table = varied_teams(seed, largest=8)
    assert matches(read_pgn(write_pgn(table)).table) == matches(table)


def league():
    return generate_teams(2, 4, 3, code="team-round-robin", rules=TeamRules("wb"), reserves=0, forfeits=0)


def test_a_league_is_recognised_and_each_game_names_its_teams_and_board():
    text = write_pgn(league())
    assert '[Round "1.1"]\n[White "Player0008, Test"]\n[Black "Player0002, Test"]' in text
    assert '[Board "2"]\n[WhiteTeam "Team 004"]\n[BlackTeam "Team 001"]' in text
    assert read_pgn(text).table.format == league().format


def test_a_missing_board_is_named():
    games = write_pgn(league()).split("[Event ")
    reading = read_pgn("[Event ".join(games[:1] + games[2:]))
    assert "Round 1, Team 001 – Team 004: The file has 1 of the 2 boards" in str(reading.warnings[0])
    assert reading.table.teams.rounds[0].matches[0].boards[0].players == (0, 0)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('[BlackTeam "Team 004"]', '[BlackTeam "Team 003"]', "plays for Team 004 here, but for Team 003 on line 1"),
        ('[BlackTeam "Team 004"]', '[BlackTeam "Team 001"]', "both play for Team 001"),
        ('[BlackTeam "Team 004"]', "", "does not name both teams"),
    ],
)
def test_bad_input_names_the_team_and_the_line(old, new, words):
    with pytest.raises(BadFile, match=words) as refusal:
        read_pgn(write_pgn(league()).replace(old, new, 1))
    assert refusal.value.line
