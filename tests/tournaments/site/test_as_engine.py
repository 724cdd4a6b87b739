from pathlib import Path

import pytest

from tests.factories import field
from tests.generator import generate, with_round
from tests.peer import gacrux_pairs, read_pairs
from tests.team_generator import generate_teams
from tournaments.formats.trf import write_trf
from tournaments.rules.crosstable import Colour, Result
from tournaments.rules.pairing import pair_round
from tournaments.rules.pairing.acceleration import accelerate
from tournaments.site import VERSION, cli

PAIRS = "3\n1 3\n4 2\n5 0\n"


@pytest.fixture
def arpad(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder that has this tournament as `in.trf`."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, table=None, more=""):
        Path("in.trf").write_bytes((write_trf(table or field(5)) + more).encode())
        return cli.run(arguments.split()), *capsys.readouterr()

    return run


@pytest.mark.parametrize("arguments", ["in.trf -p", "--dutch in.trf -p", "in.trf --dutch -w -q 5000 -p"])
def test_the_engines_spelling_prints_the_pairs_or_writes_them(arpad, arguments):
    assert arpad(arguments) == (0, PAIRS, "")
    assert arpad(f"{arguments} out.txt") == (0, "", "")
    assert Path("out.txt").read_text() == PAIRS


@pytest.mark.parametrize(("more", "status"), [("XXP 1 2 3 4 5\n", 1), ("001 junk\n", 2)])
def test_a_failure_leaves_no_earlier_pairs_in_the_output(arpad, more, status):
    arpad("in.trf -p out.txt")
    assert arpad("in.trf -p out.txt", more=more)[0] == status
    assert Path("out.txt").read_text() == ""


def test_the_only_player_present_gets_the_bye_unless_barred_from_it(arpad):
    assert arpad("in.trf -p", more="XXZ 1 2 4 5\n") == arpad("pair in.trf", more="XXZ 1 2 4 5\n") == (0, "1\n3 0\n", "")
    teams = generate_teams(1, 3, 3, played=0, byes=0)
    assert arpad("in.trf -p", teams, "240 Z   1    1    3\n")[:2] == (0, "1\n2 0\n")
    table = with_round(field(5), pair_round(field(5)), [Result.DRAW] * 2)
    assert arpad("in.trf -p", table, "XXZ 1 2 3 4\n")[:2] == (1, "")


def test_b_accelerates_and_l_writes_the_checklist(arpad):
    table = field(12)._replace(initial_colour=Colour.WHITE)  # or gacrux would draw it by lot
    assert set(read_pairs(arpad("in.trf -b -p", table)[1])) == set(gacrux_pairs(accelerate(table)))
    table = with_round(field(5), pair_round(field(5)), [Result.WHITE_WINS] * 2)
    arpad("in.trf -p -l", table)
    header, first, *_ = (line.split("\t") for line in Path("in.list").read_text().splitlines())
    row = dict(zip(header, first, strict=True))
    assert [row[key] for key in ("no", "score", "colours", "bye", "met")] == ["1", "1.0", "w", "Y", "3"]


def test_c_checks_every_round_or_one(arpad):
    table = generate(1, 10, 3, played=2)
    assert arpad("--dutch in.trf -c", table)[:2] == arpad("verify in.trf", table)[:2]
    due = pair_round(table)
    swapped = due._replace(boards=tuple(pair[::-1] for pair in due.boards))
    table = with_round(table, swapped, [Result.DRAW] * len(due.boards))
    assert [arpad(f"in.trf -c {number}", table)[0] for number in ("", 2, 3, 4)] == [1, 0, 1, 2]


def test_g_generates_and_r_names_the_version(arpad):
    assert arpad("-r") == (0, f"Arpad {VERSION}\n", "")
    assert arpad("--dutch -g -o one.trf -s 7")[0] == arpad("-g 7 -o two.trf")[0] == 0
    assert Path("one.trf").read_bytes() == Path("two.trf").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--burstein in.trf -p", "'--burstein'"),
        ("--dutch -p", "file is missing"),
        ("in.trf -p -c", "'-c'"),
        ("in.trf other.trf -p", "'other.trf'"),
        ("missing.trf -p", "Cannot read missing.trf"),
        ("in.trf -p ./in.trf", "overwrite"),
        ("-g settings.txt -o out.trf", "arpad generate"),
    ],
)
def test_what_the_engines_spelling_cannot_do_is_refused(arpad, arguments, words):
    status, output, errors = arpad(arguments)
    assert (status, output) == (2, "")
    assert words in errors
    assert Path("in.trf").read_text().startswith("0")
