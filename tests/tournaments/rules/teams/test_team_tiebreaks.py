import csv

import pytest

from players.shared.refusals import Refused
from tests.peer import gacrux_check
from tests.reference import DATA, needs_reference_data
from tests.team_generator import generate_teams, with_team_round
from tests.team_peer import tiebreak_case
from tests.tiebreak_peer import differences
from tournaments.formats.files import read_tournament
from tournaments.formats.trf import read_trf, write_trf
from tournaments.rules.crosstable import Outcome
from tournaments.rules.format import SWISS, Format
from tournaments.rules.standings import rank
from tournaments.rules.teams.rules import TeamRules
from tournaments.rules.teams.teams import Board, TeamMatch
from tournaments.rules.tiebreaks.codes import choose, every_tiebreak, parse
from tournaments.site.cli import run

REAL = DATA / "real"


def published(name):
    with (REAL / "expected" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def values(table, *codes):
    """By team name: the rank, the points and each tie-break."""
    ranking = rank(table.competitors, codes)
    return {each.player.name: [each.rank, each.points / 10, *map(float, ranking.texts(each))] for each in ranking}


@pytest.mark.parametrize("seed", range(4))
def test_gacrux_has_the_same_values_and_ranks(seed):
    table, lists = tiebreak_case(seed, largest=8)
    for codes in lists:
        assert not list(differences(table, table.rounds_paired, codes))


@pytest.mark.parametrize("seed", range(4))
def test_gacrux_accepts_the_ranks_in_the_report(seed):
    table, _lists = tiebreak_case(seed, largest=8)
    text = write_trf(table, {each.player.number: each.rank for each in rank(table.competitors)})
    assert gacrux_check("tiebreakchecker", text).endswith("Check: True")


def test_the_boards_separate_teams_that_drew():
    def results(text):
        return tuple(Board(outcomes=(Outcome(own), Outcome({"1": "0", "0": "1", "=": "="}[own]))) for own in text)

    start = generate_teams(1, 2, 1, played=0, code="team-round-robin")
    table = with_team_round(start, [TeamMatch(1, 2, results("0110"), 1)])
    # Board counts are 2 + 3 and 1 + 4. Team 2 won board 1, and team 1 leads without board 4.
    assert list(values(table, "BC").values()) == [[1, 1, 5], [1, 1, 5]]
    for code, winner in {"TBR": 2, "BBE": 1, "EDEBT": 2, "EDEBB": 1, "EDET": 2, "EDEB": 1}.items():
        assert [(each.player.number, each.rank) for each in rank(table.competitors, [code])] == [
            (winner, 1),
            (3 - winner, 2),
        ]
    steps = rank(table.competitors, ["EDEBT"]).columns[0].workings[1].steps
    assert [str(step.heading) for step in steps] == ["Match points", "Game points", "Board count", "Board 1"]


def test_board_count_is_only_for_teams_with_equal_game_points():
    ranking = rank(generate_teams(1, 12, 5, played=1, forfeited_matches=0).competitors, ["BC"])
    winners = [each for each in ranking if each.points == 20]
    assert len(winners) > 1
    assert {(each.rank, each.tiebreaks) for each in winners} == {(1, (None,))}


def test_the_olympiad_leaves_out_the_bye_rather_than_the_weakest_opponent():
    table = generate_teams(4, 7, 4, byes=0, withdrawals=0, forfeited_matches=0).competitors
    olympiad, cut = (column.workings for column in rank(table, ["OSB", "EMGSB/C1"]).columns)
    for number, team in table.players.items():
        byes = [at for at, turn in enumerate(team.turns) if turn.outcome is Outcome.PAIRING_BYE]
        assert list(olympiad[number].cut) == (byes or list(cut[number].cut))


def test_codes_are_written_as_they_are_read():
    for tiebreak in (*every_tiebreak(for_teams=True), parse("sssc/p/k4/f")):
        assert parse(tiebreak.code.lower()) == tiebreak
    table = generate_teams(1, 4, 3, played=1)._replace(tiebreaks=("MPvGP", "OSB", "BH:GP/C1"))
    assert "202 MPvGP,OTHER_OSB,BH:GP/C1" in write_trf(table)
    assert read_trf(write_trf(table)).table.tiebreaks == table.tiebreaks


@pytest.mark.parametrize(
    ("code", "format", "words"),
    [
        ("EMMSB", SWISS, "for teams"),
        ("BH:GP", SWISS, "for teams"),
        ("SSSC", Format("team-round-robin"), "round robin"),
        ("ARO:MP", Format("team-swiss"), "can follow only"),
    ],
)
def test_a_tiebreak_that_does_not_suit_the_event_is_refused(code, format, words):
    with pytest.raises(Refused, match=words):
        choose([code], format.structure)


def test_the_command_ranks_teams_or_players(tmp_path, capsys):
    path = tmp_path / "teams.trf"
    path.write_text(
        write_trf(generate_teams(1, 4, 3, rules=TeamRules("wb", primary="gp"), reserves=0, byes=0, withdrawals=0))
    )
    assert run(["standings", str(path), "--csv", "--tiebreaks", "mpvgp,BH:MP/C1"]) == 0
    header, *rows = capsys.readouterr().out.splitlines()
    assert (header, len(rows)) == ("rank,no,name,points,MPvGP,BH:MP/C1", 4)
    assert run(["standings", str(path), "--csv", "--players"]) == 0
    header, *players = capsys.readouterr().out.splitlines()
    assert (header, len(players)) == ("rank,no,name,rating,points,k,change,performance", 8)
    assert sum(float(row[3]) for row in csv.reader(rows)) == sum(float(row[4]) for row in csv.reader(players))


@needs_reference_data
def test_fides_team_exercises():
    table = read_tournament(REAL / "teams/fide-exercise-team-swiss.trf").table
    for row in published("fide-exercise-team-swiss-answers.csv"):
        name, number = row["team"], int(row["no"])
        for code in ("BH:MP", "BH:MP/C1", "BH:GP", "BH:GP/C1", "EMMSB", "EGMSB", "EMGSB", "EGGSB", "EMMSB/C1", "SSSC"):
            assert not row[code] or round(values(table, code)[name][2], 1 if code == "SSSC" else 2) == float(row[code])
        assert values(table, "MPvGP")[name][1:] == [float(row["MP"]), float(row["GP"])]
        assert values(table, "EDE")[name][0] == int(row["rank_MP_EDE"])
        if place := row["rank_MP_EDE_then_BC_TBR_or_BBE"]:
            assert {values(table, code)[name][0] for code in ("EDEBT", "EDEBB", "EDET", "EDEB")} == {int(place)}
            for code, column in (("EDEBT", "BC_direct_match"), ("EDEB", "BBE_direct_match")):
                assert rank(table.competitors, [code]).columns[0].workings[number].steps[-1].scores[
                    number
                ] == 10 * float(row[column])


@needs_reference_data
def test_the_crete_cup():
    table = read_tournament(REAL / "teams/swiss-manager-crete-team-cup-2024-repaired.trf").table
    rows, columns = published("crete-team-cup-2024-standings.csv"), ("rank", "MP", "GP", "EGGSB", "BH:MP")
    assert values(table, "MPvGP", "EGGSB", "BH:MP") == {row["team"]: [float(row[c]) for c in columns] for row in rows}


@needs_reference_data
def test_the_top_six_of_the_olympiad():
    ours = values(read_tournament(REAL / "teams/olympiad-2022-open.pgn").table, "OSB", "MPvGP", "BH/C1")
    for row in published("olympiad-2022-open-top.csv"):
        columns = ("rank", "MP", "olympiad_SB", "GP", "opponents_MP_cut1")
        assert ours[row["team"]] == [float(row[c] or own) for c, own in zip(columns, ours[row["team"]], strict=True)]
