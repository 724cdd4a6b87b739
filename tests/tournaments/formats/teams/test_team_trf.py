from datetime import date

import pytest

from players.shared.refusals import BadFile
from tests.reference import DATA, needs_reference_data
from tests.team_generator import generate_teams, varied_teams, with_team_round
from tournaments.formats.files import read_tournament
from tournaments.formats.trf import read_trf, write_trf
from tournaments.formats.trf.notes import write_notes
from tournaments.formats.warnings import split_repeats
from tournaments.rules.crosstable import Outcome
from tournaments.rules.teams.projection import team_table
from tournaments.rules.teams.rules import Score, TeamPoints, TeamRules
from tournaments.rules.teams.teams import Board, TeamMatch

WON, LOST = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS
GAMES = {1: "4 w 1", 2: "5 b =", 3: "", 4: "1 b 0", 5: "2 w =", 6: "", 7: "", 8: "", 9: ""}
ROSTERS = {"Ash": "1 2 3", "Birch": "4 5 6", "Cedar": "7 8 9"}


def trf(*records, games=None, rosters=None, code="310"):
    """Line 1 has the rounds, lines 2 to 10 the players, and lines 11 to 13 the teams."""
    lines = ["142 3"]
    lines += [f"001 {n:4}      {f'P{n}':75}{cell:>10}" for n, cell in (GAMES | (games or {})).items()]
    for number, (name, roster) in enumerate((ROSTERS | (rosters or {})).items(), 1):
        listed = "".join(f"{player:>4} " for player in roster.split())
        lines.append(f"310 {number:3} {name:65}{listed}" if code == "310" else f"013 {name:32}{listed}")
    return "\n".join([*lines, *records])


def first_match(text):
    return read_trf(text).table.teams.rounds[0].matches[0]


def scores(table):
    return [list(team_table(table, score).scores().values()) for score in Score]


def comes_back(table):
    reading = read_trf(write_trf(table) + write_notes(table, "standard", "fide"))
    assert reading.table == table
    return reading


@pytest.mark.parametrize("code", ["013", "310"])
def test_matches_follow_from_games_and_rosters(code):
    table = read_trf(trf("320  1.0  1.0   3", code=code)).table
    assert [team.name for team in table.teams.by_number.values()] == list(ROSTERS)
    boards = Board((1, 4), (Outcome.WIN, Outcome.LOSS)), Board((2, 5), (Outcome.DRAW, Outcome.DRAW))
    assert table.teams.rounds[0] == ((TeamMatch(1, 2, boards),), {3: Outcome.PAIRING_BYE})
    assert scores(table) == [[20, 0, 10], [15, 5, 10]]


def test_an_old_file_cannot_give_the_bye_so_it_is_inferred_and_named():
    reading = read_trf(trf("092 Team Swiss", code="013"))
    assert reading.table.teams.rounds[0].byes == {3: Outcome.PAIRING_BYE}
    assert list(map(str, reading.warnings)) == ["Line 13: Cedar has no match in round 1, which is taken as its bye."]


def test_line_ups_overrule_the_rosters():
    match = first_match(trf("300   1   1   2    2    1", "300   1   2   1    5    4"))
    assert (match.white, [board.players for board in match.boards]) == (2, [(5, 2), (4, 1)])


def test_a_win_against_an_empty_board():
    text = trf("352 WB", "300   1   2   1 0000    5", games={1: "0000 - +", 4: ""})
    assert first_match(text).boards[0] == Board((1, 0), (WON, LOST))
    assert read_trf(text).table.players[1].turns[0][:2] == (WON, 0)


def test_a_forfeited_match_needs_no_players():
    table = read_trf(trf("352 WB", "330 -+   1   3   1", games=dict.fromkeys(GAMES, ""))).table
    assert table.teams.rounds[0].matches == (TeamMatch(3, 1, (Board(outcomes=(LOST, WON)),) * 2),)


def test_match_points_byes_and_penalties():
    text = trf("362 TW 3   TD 1   TL 0", "240 F   1    3", "240 H   2    1", "299    -1.0  -0.5    1    1")
    table = read_trf(text).table
    assert scores(table) == [[20, 0, 30], [10, 5, 20]]
    assert table.teams.by_number[1].byes_ahead == ((2, Outcome.HALF_BYE),)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("FIDE_TEAM", ("a", "mp", True)),
        ("FIDE_TEAM_BAKU", ("a", "mp", True)),
        ("FIDE_TEAM_MP_GP", ("none", "mp", True)),
        ("FIDE_TEAM_TYPEB_GP", ("b", "gp", False)),
    ],
)
def test_record_192_gives_the_options(code, expected):
    table = read_trf(trf(f"192 {code}")).table
    rules = table.format.team_rules
    assert (rules.colour_type, rules.primary, rules.secondary_for_colours) == expected
    assert table.teams.by_number[1].virtual_points == ((20, 10) if "BAKU" in code else ())


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (trf(rosters={"Cedar": "7 8 1"}), 13, "P1 is listed for Cedar here, and already for Ash on line 11"),
        (trf(rosters={"Cedar": "7 8 19"}), 13, "Cedar lists number 19"),
        (trf(rosters={"Birch": "4 6", "Cedar": "5 7"}), 3, "the boards of Ash disagree: P2 meets P5 of Cedar"),
        (trf(rosters={"Ash": "1 2 4", "Birch": "5 6"}), 2, "both play for Ash"),
        (trf(rosters={"Birch": "5 6"}), 5, "P4 plays in round 1, but is in no team"),
        (trf("352 WBW"), 11, "Ash – Birch: There are too few boards: 2 of 3"),
        (trf("352 W"), 11, "Ash – Birch: The event has 1 board, but this match has 2 games"),
        (trf("352 WB", "300   1   1   2    1"), 15, "The line-up of Ash must have 2 boards"),
        (trf("300   1   1   2    1    3"), 14, "P2 has a result, but is not in the line-up of Ash"),
        (trf("300   1   1   2    1    2", "300   1   2   1    5    4"), 15, "Ash – Birch: The two line-ups"),
        (trf("300   1   1   3    1    2"), 14, "Ash – Cedar: Ash meets Birch in this round"),
        (trf("330 +-   1   1   2"), 14, "Ash – Birch: The match is given as forfeited"),
        (trf("240 H   2    4"), 14, "No team has the number 4"),
        (trf("310   2 Damson"), 14, "Damson has the same number as Birch on line 12"),
        (trf("352 WX"), 14, "W or B for each board"),
        (trf('### Arpad team 1 {"play_off": "x"}'), 14, "damaged"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_bad_input_names_the_team_and_the_line(text, line, words):
    with pytest.raises(BadFile) as refusal:
        read_trf(text)
    assert words in str(refusal.value)
    assert refusal.value.line == line


@pytest.mark.parametrize("seed", range(15))
def test_our_own_file_comes_back_whole_and_the_report_alone_has_the_same_matches(seed):
    table = varied_teams(seed)
    assert not comes_back(table).warnings
    reading = read_trf(write_trf(table))
    assert not reading.warnings
    for found, original in zip(reading.table.teams.rounds, table.teams.rounds, strict=True):
        assert (set(found.matches), found.byes) == ({m._replace(table=0) for m in original.matches}, original.byes)


def test_a_league_in_progress_comes_back_whole():
    rules = TeamRules("wbbw", match_win=30, primary=Score.GAME_POINTS, home_has_white=False)
    table = generate_teams(1, 6, 5, played=1, code="team-round-robin", rules=rules)
    hidden = TeamMatch(6, 4, (Board(),) * 4, 1, date(2027, 3, 1), released=False)
    defaulted = TeamMatch(5, 3, (Board(outcomes=(LOST, WON)),) * 4, 2)
    begun = Board((1, 6), postponed=True), Board((2, 0)), Board((3, 8), (LOST, WON)), Board((9, 10))
    table = with_team_round(table, [hidden, defaulted, TeamMatch(1, 2, begun, 3)])
    teams = table.teams.by_number
    facts = {"club": "SK Å", "captain": "Eng, Eva", "play_off": 1, "adjustments": ((1, TeamPoints(-10, -105)),)}
    named = teams | {
        1: teams[1]._replace(name="Växjö, with a name too long for its columns", roster=(1, 2, 4, 5), **facts)
    }
    comes_back(table._replace(teams=table.teams._replace(by_number=named)))


@needs_reference_data
@pytest.mark.parametrize(
    ("name", "teams", "words", "times"),
    [
        ("trf/swiss-manager-crete-team-cup-2024.trf", 15, "has 1 in the points column, but the results give 0", 1),
        ("trf/swiss-manager-crete-team-cup-2024.trf", 15, "which is taken as its bye", 7),
        ("teams/icu-armstrong-cup-2011.trf", 12, "wins without an opponent", 6),
        ("teams/icu-armstrong-cup-2011.trf", 12, "a guess in 66 matches", 1),
        ("trf/fide-sample-grandmommys-cup-trf26.trf", 50, "Denmark has 13 match points", 1),
    ],
)
def test_real_files_are_read_with_their_faults_named(name, teams, words, times):
    reading = read_tournament(DATA / "real" / name)
    assert len(reading.table.teams.by_number) == teams
    assert sum(words in str(warning) for warning in reading.warnings) == times


@pytest.mark.parametrize("code", ["013", "310"])
def test_names_may_be_padded_by_characters_or_by_bytes(code):
    name = "Växjö Öst"
    by_characters = trf(code=code).replace("Ash".ljust(len(name)), name)
    by_bytes = trf(code=code).replace("Ash".ljust(len(name.encode())), name)
    assert read_trf(by_characters).table.teams.by_number[1][1:3] == (name, (1, 2, 3))
    assert read_trf(by_bytes).table == read_trf(by_characters).table


def test_one_kind_of_warning_about_matches_does_not_bury_another():
    warnings = read_trf(trf("352 WBW", "240 Z   1    3", games={1: "0000 - +", 4: "", 3: "6 b 1", 6: "3 w 0"})).warnings
    assert len(split_repeats(warnings, 1)[0]) == len(warnings) == 2
