"""Against FIDE's exercises, published standings and gacrux."""

import csv

import pytest

from tests.reference import DATA, needs_reference_data
from tests.tiebreak_peer import case, differences
from tournaments.formats.files import read_tournament
from tournaments.rules.standings import rank
from tournaments.rules.tiebreaks.edition import Edition


def published(name):
    with (DATA / "real" / "expected" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def read(name):
    return read_tournament(DATA / "real" / name).table


def mismatches(table, rows, key, headings):
    """The cells that we compute otherwise. A heading such as BH@2023 names the edition."""
    found = set()
    for heading in headings:
        code, _, year = heading.partition("@")
        ranking = rank(table, [code], edition=Edition.AUGUST_2024 if year == "2023" else Edition.MARCH_2026)
        ours = {
            standing.player.name if key == "name" else str(standing.player.number): (
                standing.points / 10 if code == "PTS" else float(ranking.texts(standing)[0] or 0)
            )
            for standing in ranking
        }
        found |= {(heading, row[key]) for row in rows if row[heading] and float(row[heading]) != ours[row[key]]}
    return found


@needs_reference_data
@pytest.mark.parametrize("name", ["fide-exercise-swiss", "fide-exercise-round-robin"])
def test_fide_exercises(name):
    rows = published(f"{name}-answers.csv")
    assert mismatches(read(f"trf/{name}.trf"), rows, "startno", list(rows[0])[1:]) == set()


@needs_reference_data
def test_arad_2026():
    table = read("trf/converted-arad-2026.trf")._replace(unrated_rating=1400)
    rows = published("arad-2026-standings.csv")
    assert mismatches(table, rows, "no", ["PTS", "APRO", "ARO/C1", "BH/C1@2026", "BH/M1@2023"]) == {
        ("BH/C1@2026", "140"),
        ("BH/M1@2023", "140"),
    }
    assert list(differences(table, 9, ["BH/C1", "BH/M1"])) == []  # gacrux sides with us
    ranks = {s.player.number: s.rank for s in rank(table, ["APRO", "DE", "ARO/C1", "BH/C1", "BH/M1"])}
    assert ranks == {int(row["no"]): int(row["rank"]) for row in rows}


@needs_reference_data
def test_frome_2026():
    table, rows = read("trf/converted-frome-open-2026.trf"), published("frome-open-2026-standings.csv")
    assert mismatches(table, rows, "no", ["PTS", "DE", "PS"]) == set()
    # The published list goes on to separate those who are level on both.
    ours = {str(standing.player.number): standing.rank for standing in rank(table, ["DE", "PS"])}
    in_published_order = [ours[row["no"]] for row in sorted(rows, key=lambda row: int(row["rank"]))]
    assert in_published_order == sorted(in_published_order)


@needs_reference_data
def test_ussa_round_robin_2026():
    table, rows = read("trf/converted-ussa-round-robin-2026.trf"), published("ussa-round-robin-2026-standings.csv")
    assert mismatches(table, rows, "name", ["PTS", "DE", "WIN", "SB", "KS"]) == {("SB", "Shoba, Lundi")}
    assert list(differences(table, 9, ["SB"])) == []  # the forfeit win is an ordinary game (15.2), in gacrux too
    assert {s.player.name: s.rank for s in rank(table)} == {row["name"]: int(row["rank"]) for row in rows}


@needs_reference_data
def test_sinquefield_2014():
    lines = (DATA / "real" / "expected" / "sinquefield-2014-crosstable.csv").read_text(encoding="utf-8").splitlines()
    rows = [line.split(";") for line in lines if line[:1].isdigit()]
    ours = [(s.rank, s.player.name[:5], s.points / 10) for s in rank(read("pgn/sinquefield-2014.pgn"))]
    assert ours == [(int(row[0]), row[1][:5], float(row[4])) for row in rows]


@pytest.mark.parametrize("seed", range(40))
def test_values_and_ranks_agree_with_gacrux(seed):
    table, after, lists = case(seed)
    assert [difference for codes in lists for difference in differences(table, after, codes)] == []
