import csv

import pytest

from tests.cup_generator import generate_cup
from tests.factories import store_tournament
from tests.generator import generate
from tests.reference import DATA, needs_reference_data
from tournaments.formats.pgn.reader import read_pgn
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.trf import read_trf
from tournaments.formats.trf.notes import write_notes
from tournaments.formats.trf.writer import write_trf
from tournaments.models.loading import load_crosstable
from tournaments.rules.pairing import pair_round
from tournaments.rules.standings import rank
from tournaments.site.commands import pair, verify

# Cruz has a bye. The file lacks Dahl's Armageddon, and Abel goes through by a draw with Black in another.
SMALL_CUP = """
1 Dahl Eder =, 1 Eder Dahl =, 2 Abel Dahl =, 2 Dahl Abel =, 2 Dahl Abel =, 2 Berg Cruz 1, 2 Cruz Berg =,
3 Cruz Dahl 0, 3 Dahl Cruz 1, 3 Abel Berg 1, 3 Berg Abel 1, 3 Abel Berg 0, 3 Berg Abel =
"""


def pgn(games, label):
    """`label` makes a Round tag of the round, the game's place in its match, and the match's board."""
    text, matches = "", {}
    for index, (number, white, black, result) in enumerate(game.split() for game in games.split(",")):
        order = matches[frozenset((white, black))] = matches.get(frozenset((white, black)), 0) + 1
        result = {"1": "1-0", "=": "1/2-1/2", "0": "0-1"}[result]
        text += f'[Event "Cup"]\n[Round "{label(int(number), order, len(matches))}"]\n[White "{white}"]\n'
        text += f'[Black "{black}"]\n[Result "{result}"]\n\n1. {"abcdefgh"[index % 8]}4 e5 {result}\n\n'
    return text


def match_table(table, first_stage=1):
    return sorted(
        (stage, player.name, loser.name, table.worth.of(turn) / 10, table.worth.of(lost) / 10, len(turn.games))
        for player in table.players.values()
        for stage, turn in enumerate(player.turns, first_stage)
        if turn.outcome in "1+"
        for loser in [table.players[turn.opponent]]
        for lost in [loser.turns[stage - first_stage]]
    )


def places(table):
    return sorted((line.rank, line.player.name) for line in rank(table))


@pytest.mark.parametrize(
    "label",
    [
        lambda number, order, board: f"{number}.{order}",
        lambda number, order, board: f"{10 * number + order}.{board}",
        lambda number, order, board: f"{number}.{board}.{order}",
        lambda number, order, board: number,
        lambda number, order, board: "?",
    ],
)
def test_a_knockout_is_read_however_its_rounds_are_counted(label):
    reading = read_pgn(pgn(SMALL_CUP, label))
    assert places(reading.table) == [(1, "Berg"), (2, "Abel"), (3, "Dahl"), (4, "Cruz"), (5, "Eder")]
    assert match_table(reading.table) == [
        (1, "Dahl", "Eder", 1, 1, 2),
        (2, "Abel", "Dahl", 1.5, 1.5, 3),
        (2, "Berg", "Cruz", 1.5, 0.5, 2),
        (3, "Berg", "Abel", 2.5, 1.5, 4),
        (3, "Dahl", "Cruz", 2, 0, 2),
    ]
    assert [game.rated for game in reading.table.matches(3)[0].games] == [True, True, False, False]
    assert ["do not show that Dahl won" in str(warning) for warning in reading.warnings] == [True]


def test_an_imported_knockout_is_stored_whole_and_written_back(organiser):
    table = read_pgn(pgn(SMALL_CUP, lambda number, order, board: f"{number}.{order}")).table
    tournament = store_tournament(table, organiser)
    stored = load_crosstable(tournament)
    assert tournament.progress.finished
    for again in (stored, read_trf(write_trf(stored) + write_notes(stored, "standard", "own")).table):
        assert (match_table(again), places(again)) == (match_table(table), places(table))
    assert read_pgn(write_pgn(stored)).warnings == ()


def test_a_file_that_ends_with_a_level_match_goes_on_with_its_tiebreak():
    games = "1 Abel Dahl 1, 1 Dahl Abel =, 1 Berg Cruz 1, 1 Cruz Berg =, 2 Abel Berg =, 2 Berg Abel ="
    table = read_pgn(pgn(games, lambda number, order, board: f"{number}.{order}")).table
    assert [(game.stage, game.result) for game in table.games(2)] == [(0, "=="), (0, "=="), (1, "??"), (1, "??")]


@pytest.mark.parametrize("seed", range(12))
def test_random_knockouts_come_back_from_both_formats(seed):
    plan = ("pair-armageddon", "pairs", "singles", "armageddon")[seed % 4]
    table = generate_cup(seed, 4 + 3 * seed, games=(1, 2, 4)[seed % 3], level_match=plan, third_place=bool(seed % 2))
    assert read_trf(write_trf(table) + write_notes(table, "standard", "own")).table.players == table.players
    again = read_pgn(write_pgn(table)).table
    assert (match_table(again), places(again)) == (match_table(table), places(table))


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_short_swiss_is_no_knockout(rounds):
    assert not read_pgn(write_pgn(generate(rounds, 16, rounds))).table.structure.eliminates


def test_the_commands_pair_and_verify_a_knockout(tmp_path, capsys):
    path = tmp_path / "cup.trf"
    path.write_text(write_trf(generate_cup(1, 6, 0)))
    assert (pair.run([str(path)]), capsys.readouterr().out) == (0, "4\n4 5\n3 6\n1 0\n2 0\n")
    table = generate_cup(1, 13, 2, games=2)
    path.write_text(write_trf(table) + write_notes(table, "standard", "own"))
    assert verify.run([str(path)]) == 0
    assert pair_round(read_trf(path.read_text()).table) == pair_round(table)


@needs_reference_data
@pytest.mark.parametrize("name", ["world-cup-2013-last-32", "world-cup-2025-rounds-3-5"])
def test_the_world_cups_give_their_match_tables(organiser, name):
    table = read_pgn((DATA / f"real/matches/{name}.pgn").read_text("utf-8")).table
    _heading, *rows = csv.reader((DATA / f"real/expected/{name}-matches.csv").read_text("utf-8").splitlines())
    expected = sorted((int(row[0]), row[1], row[2], float(row[3]), float(row[4]), int(row[5])) for row in rows)
    assert match_table(load_crosstable(store_tournament(table, organiser)), first_stage=3) == expected
