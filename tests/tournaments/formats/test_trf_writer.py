from datetime import date

import pytest

from players.shared.refusals import BadFile
from tests import peer
from tests.generator import generate
from tests.notation import with_player
from tests.samples import SAMPLE
from tests.varied import our_pairs, varied
from tournaments.formats.time_control import coded_time_control
from tournaments.formats.trf import read_trf, write_trf
from tournaments.formats.trf.notes import write_notes
from tournaments.rules.crosstable import Details, Outcome, Scoring
from tournaments.rules.format import ROUND_ROBIN

TABLE = read_trf(SAMPLE).table


def noted(table):
    return write_trf(table) + write_notes(table, "rapid", "own")


def test_player_lines_are_those_of_the_specification_with_no_round_added():
    written = write_trf(TABLE, {1: 2, 2: 1, 3: 3, 4: 5, 5: 4}).split("\r\n")
    assert [line for line in written if line.startswith("001")] == SAMPLE.splitlines()[8:]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Sørensen, Åse", "Sorensen, Ase"),
        ("Щербаков, Юрий", "Shcherbakov, Yuriy"),
        ("Ek\r\n001    9\tx", "Ek 001 9 x"),
        ("ß" * 30, "s" * 33),
    ],
)
def test_names_are_transliterated_and_keep_the_columns(name, written):
    table = with_player(TABLE, 1, name=name)
    text = write_trf(table._replace(details=Details(name=name)))
    assert text.isascii()
    assert read_trf(text).table.players == with_player(TABLE, 1, name=written).players


@pytest.mark.parametrize("seed", range(20))
def test_what_is_written_is_read_back(seed):
    table = varied(seed, most_players=30)
    reading = read_trf(noted(table))
    assert reading[:2] == (table, ())


def test_notes_carry_what_trf_cannot():
    one, three = TABLE.players[1], TABLE.players[3]
    corrected = [(p.turns[0]._replace(rated_as=Outcome.DRAW, board=7), p.turns[1]) for p in (one, three)]
    table = with_player(TABLE, 1, name="Sørensen " * 5 + "Å", club='"SK" \\', k=40, turns=corrected[0], play_off=2)
    table = with_player(table, 3, turns=corrected[1], struck_out=True, adjustments=((2, -105),), play_off_on_points=1)
    table = table._replace(
        scoring=Scoring(30, 20, 10, 20, 0, 5),
        unrated_rating=1400,
        tiebreaks=("PTS",),
        details=table.details._replace(name="Malmö Open", round_dates=(None, date(2026, 5, 2))),
    )
    reading = read_trf(noted(table))
    assert (reading.table, reading.speed, reading.rated_on) == (table, "rapid", "own")
    assert read_trf(write_trf(table)).table.players[1].turns[0].outcome is Outcome.DRAW


def test_an_edited_name_wins_over_its_note_and_a_damaged_note_is_refused():
    text = noted(with_player(TABLE, 1, name="Åhlgren, Arvid", k=20))
    assert read_trf(text.replace("Ahlgren, Arvid", "Ahlgren, Arvin")).table.players[1].name == "Ahlgren, Arvin"
    with pytest.raises(BadFile, match="note of Arpad's is damaged"):
        read_trf(text.replace('"k": 20', '"k": "x"'))


def test_gacrux_pairs_from_a_file_with_every_record(monkeypatch):
    monkeypatch.setattr(peer, "write_trf", noted)
    table = generate(3, 21, 7, played=3, baku=True, byes=0.1, forfeits=0.1)
    days = (date(2026, 5, 1),) * 7
    details = Details(
        "Malmö Open", "Malmö", "SWE", days[0], days[0], "IA Ek, Elin (91000005)", ("Dale",), "90+30", days
    )
    table = table._replace(details=details, tiebreaks=("BH/C1", "SB"))
    assert set(peer.gacrux_pairs(table)) == our_pairs(table)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("90+30", "5400+30"),
        ("3+2", "180+2"),
        ("90 min + 30 sec increment", "5400+30"),
        ("15 minutes plus 10 sec per move", "900+10"),
        ("25'", "1500"),
        ("90/40+30+30", "40/5400+30:1800+30"),
        ("40/5400+30:1800+30", "40/5400+30:1800+30"),
        ("600+5", "600+5"),
        ("40/120, 60", ""),
        ("as agreed", ""),
    ],
)
def test_coded_time_control(text, code):
    assert coded_time_control(text) == code


def test_our_running_round_robin_stays_one_after_a_change_by_hand():
    table = generate(1, 6, 5, played=2, format=ROUND_ROBIN)
    players = {number: player._replace(turns=player.turns[::-1]) for number, player in table.players.items()}
    table = table._replace(players=players)
    assert read_trf(noted(table)).table.format == ROUND_ROBIN
    assert read_trf(write_trf(table)).table.format == ROUND_ROBIN.paired_by_hand()
