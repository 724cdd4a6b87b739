import csv
import subprocess
import sys
from pathlib import Path

import pytest

from tests.notation import EXERCISE, crosstable, with_player
from tournaments.formats.trf import write_trf
from tournaments.rules.format import ROUND_ROBIN
from tournaments.site.cli import run

ELITE = crosstable("2877 2w1\n2805 1b0", format=ROUND_ROBIN)


@pytest.fixture
def standings(tmp_path, capsys):
    def standings(table, *options):
        path = tmp_path / "event.trf"
        path.write_text(write_trf(table))
        return run(["standings", str(path), *options]), *capsys.readouterr()

    return standings


def test_csv(standings):
    status, out, _ = standings(EXERCISE, "--tiebreaks", "BH-C1,sb", "--csv")
    assert (status, out.splitlines()[:3]) == (
        0,
        [
            "rank,no,name,rating,points,BH/C1,SB,k,change,performance",
            "1,2,Player 2,2150,4,12,9.5,20,7.00,2120",
            "2,3,Player 3,2100,3.5,13,10.5,20,1.40,2089",
        ],
    )


def test_tied_players_have_the_same_rank(standings):
    _, out, _ = standings(EXERCISE, "--tiebreaks", "WIN", "--csv")
    assert [row["rank"] for row in csv.DictReader(out.splitlines())][:5] == ["1", "2", "3", "3", "3"]


def test_the_table_has_mean_and_category_above_it(standings):
    _, out, _ = standings(ELITE)
    assert out.splitlines()[-5:-3] == ["Mean rating 2841, Category 24", ""]


@pytest.mark.parametrize(("rules", "change"), [("fide", "4.00"), ("elo", "3.98")])
def test_rating_rules(standings, rules, change):
    _, out, _ = standings(ELITE, "--csv", "--rules", rules)
    assert [row["change"] for row in csv.DictReader(out.splitlines())] == [change, f"-{change}"]


def test_a_dropped_tiebreak_keeps_an_empty_column(standings):
    table = with_player(EXERCISE, 16, rating=0)
    status, out, err = standings(table, "--tiebreaks", "ARO,BH", "--csv")
    assert (status, out.splitlines()[1].split(",")[5:7]) == (0, ["", "13"])
    assert "ARO not applied" in err
    assert (
        standings(table, "--tiebreaks", "ARO", "--csv", "--unrated", "1450")[1].splitlines()[1].split(",")[5] == "1880"
    )


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (EXERCISE, ["--tiebreaks", "BH,XY"], "Unknown tie-break 'XY'"),
        (EXERCISE, ["--round", "6"], "5 complete rounds"),
        (EXERCISE, ["--unrated", "21000"], "a rating is between"),
        (ELITE, ["--tiebreaks", "BH"], "round robin"),
    ],
)
def test_bad_input_gets_one_line(standings, table, options, message):
    status, out, err = standings(table, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_it_starts_without_django(tmp_path):
    path = tmp_path / "event.trf"
    path.write_text(write_trf(ELITE))
    command = [sys.executable, "-X", "importtime", Path(__file__).parents[3] / "manage.py", "standings", path]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tournaments.rules.standings" in imported
    assert "django" not in imported
