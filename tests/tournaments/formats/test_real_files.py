import csv

import pytest

from tests.reference import DATA, needs_reference_data
from tournaments.formats.files import read_tournament
from tournaments.formats.reading import SeveralEvents
from tournaments.rules.format import DOUBLE_ROUND_ROBIN
from tournaments.rules.rating import table_strength

pytestmark = needs_reference_data
REAL = DATA / "real"
TEAM_EVENTS = ("fide-sample-grandmommys-cup-trf26.trf", "swiss-manager-crete-team-cup-2024.trf")


def test_every_individual_event_has_its_players_rounds_and_points():
    with (REAL / "SOURCES.tsv").open(encoding="utf-8") as file:
        sources = [row for row in csv.DictReader(file, delimiter="\t") if row["file"].startswith(("trf/", "pgn/"))]
    assert len(sources) > 20
    for source in sources:
        path = REAL / source["file"]
        if path.name in TEAM_EVENTS:
            assert read_tournament(path).table.teams
            continue
        reading = read_tournament(path)
        table = reading.table
        assert len(table.players) == int(source["players"]), path.name
        assert int(source["rounds"]) - table.rounds_paired == ("gros" in path.name), path.name  # byes entered ahead
        is_round_robin = path.suffix == ".pgn" or "robin" in path.name or len(table.players) == 3
        assert table.structure.all_play_all == is_round_robin, path.name
        if reading.file_type == "TRF" and "gros" not in path.name:
            lines = [line for line in path.read_text(reading.encoding).splitlines() if line.startswith("001")]
            stated = {int(line[4:8]): 10 * float(line[80:84]) for line in lines}
            assert table.after(table.rounds_complete).scores() == stated, path.name


def test_sinquefield_2014():
    table = read_tournament(REAL / "pgn" / "sinquefield-2014.pgn").table
    points = {table.players[number].name: score for number, score in table.scores().items()}
    assert (points["Caruana,F"], table.rounds, table_strength(table).category) == (85, 10, 23)
    assert table.format == DOUBLE_ROUND_ROBIN


def test_a_bulletin_names_its_events_and_a_broadcast_is_one():
    bulletin = REAL / "broadcasts" / "twic-five-events-2020.pgn"
    with pytest.raises(SeveralEvents) as several:
        read_tournament(bulletin)
    assert [event.games for event in several.value.events] == [66, 24, 20, 45, 77]
    assert len(read_tournament(bulletin, event="chebanenko").table.players) == 10
    table, warnings, *_ = read_tournament(REAL / "broadcasts" / "lichess-uzchess-cup-2025.pgn")
    assert (len(table.players), table.rounds, table.details.name, warnings) == (10, 9, "", ())
