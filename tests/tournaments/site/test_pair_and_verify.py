import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.factories import field
from tests.generator import generate, with_round
from tests.peer import gacrux_pairs, read_pairs
from tests.varied import our_pairs
from tournaments.formats.trf import write_trf
from tournaments.rules.crosstable import Result
from tournaments.rules.format import DOUBLE_ROUND_ROBIN, ROUND_ROBIN, SWISS
from tournaments.rules.pairing import pair_round
from tournaments.site import cli


@pytest.fixture
def arpad(tmp_path, capsys):
    """Runs a command on files with these contents, and gives its status, output and errors."""

    def run(command, *contents):
        paths = [tmp_path / f"{index}.trf" for index in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes((content if isinstance(content, str) else write_trf(content)).encode())
        return cli.run([command, *map(str, paths)]), *capsys.readouterr()

    return run


def without_rounds(table):
    return re.sub(r"(142|XXR) .*\n", "", write_trf(table))


def test_pair_prints_the_count_the_boards_and_last_the_bye(arpad):
    assert arpad("pair", field(5)) == (0, "3\n1 3\n4 2\n5 0\n", "")


def test_pair_heeds_the_engines_records(arpad):
    records = "XXZ 2\nXXP 1 4\nXXC black1\n"
    assert arpad("pair", write_trf(field(5)) + records)[:2] == (0, "2\n5 1\n3 4\n")


def test_pair_agrees_with_gacrux_on_an_accelerated_file(arpad):
    table = generate(3, 31, 7, played=3, baku=True, byes=0.1)
    assert set(read_pairs(arpad("pair", table)[1])) == set(gacrux_pairs(table))


def test_no_legal_pairing_is_status_one(arpad):
    status, output, errors = arpad("pair", generate(1, 4, 4, forfeits=0, byes=0, withdrawals=0))
    assert (status, output) == (1, "")
    assert "no legal pairing" in errors


def test_a_finished_tournament_is_not_paired_further(arpad):
    status, _, errors = arpad("pair", generate(1, 12, 3))
    assert status == 2
    assert "All 3 rounds are paired" in errors


def test_the_number_of_rounds_is_asked_for_only_when_it_matters(arpad):
    tables = [generate(seed, 10, 6, played=5, forfeits=0.1) for seed in range(60)]
    matters = {our_pairs(table) != our_pairs(table._replace(rounds=7)): table for table in tables if our_pairs(table)}
    assert arpad("pair", without_rounds(matters[False]))[:2] == arpad("pair", matters[False])[:2]
    status, _, errors = arpad("pair", without_rounds(matters[True]))
    assert status == 2
    assert "142 6" in errors


@pytest.mark.parametrize("system", [SWISS, ROUND_ROBIN, DOUBLE_ROUND_ROBIN])
def test_verify_names_only_the_rounds_that_differ(arpad, system):
    table = generate(1, 11, 3, played=2, format=system)
    status, output, _ = arpad("verify", table)
    assert status == 0
    assert not re.search(r"round \d", output)

    due = pair_round(table)
    (white, black), *others = due.boards
    table = with_round(table, due._replace(boards=((black, white), *others)), [Result.DRAW] * len(due.boards))
    status, output, _ = arpad("verify", table)
    assert status == 1
    assert (
        output.split(".trf: ")[1]
        == f"round 3 differs: the file has {black}-{white} where the rules give {white}-{black}\n"
    )


def test_verify_goes_on_after_a_bad_file(arpad):
    status, output, errors = arpad("verify", "no tournament here", generate(1, 8, 3, tiebreaks=("PTS",)))
    assert status == 2
    assert "1.trf: no differences" in output
    assert "0.trf" in errors
    assert errors.count("\n") == 1


def test_pairing_a_file_does_not_load_django(tmp_path):
    (tmp_path / "open.trf").write_bytes(write_trf(field(4)).encode())
    command = [
        sys.executable,
        "-X",
        "importtime",
        Path(__file__).parents[3] / "manage.py",
        "pair",
        tmp_path / "open.trf",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == "2\n1 3\n4 2\n"
    assert "django" not in done.stderr


@pytest.mark.parametrize("command", ["pair", "verify", "standings"])
def test_the_readers_warnings_go_to_standard_error(arpad, command):
    text = write_trf(generate(1, 8, 5, played=2))
    status, out, errors = arpad(command, "XXR 9\n" + text)
    assert (status, out) == arpad(command, text)[:2]
    assert "Line 1: “XXR 9” contradicts “XXR 5”" in errors
