import unicodedata
from datetime import date

import pytest

from players.shared.refusals import BadFile
from tests.generator import generate
from tests.samples import SAMPLE, line, outcomes, trf
from tournaments.formats.files import MAX_BYTES, read_tournament
from tournaments.formats.trf import read_trf, write_trf
from tournaments.rules.crosstable import Colour, Outcome, Player, Scoring, Separation, Turn
from tournaments.rules.format import DOUBLE_ROUND_ROBIN, ROUND_ROBIN, SWISS

PAIR = (line(1, "2 w 1"), line(2, "1 b 0"))


def table_of(*lines):
    return read_trf(trf(*lines)).table


def warnings_of(*lines):
    return " ".join(map(str, read_trf(trf(*lines)).warnings))


def test_every_field():
    table, warnings, *_ = read_trf(SAMPLE)
    turns = (Turn(Outcome.WIN, 3, Colour.WHITE), Turn(Outcome.DRAW, 4, Colour.BLACK))
    assert table.players[1] == Player(
        1, "Ahlgren, Arvid", 2310, turns, "FM", "m", "SWE", "", 91000001, 1990, date(1990, 4, 2)
    )
    assert table.players[2][4:6] == ("WFM", "w")
    assert (table.players[5].rating, table.players[5].birth_year, table.players[5].birth_date) == (0, 2012, None)
    assert outcomes(table) == ["1=", "+1", "0U", "-=", "U0"]
    assert (table.rounds, table.format, table.initial_colour, warnings) == (4, SWISS, Colour.WHITE, ())
    assert table.details[:5] == ("Harbour Open", "Ystad", "SWE", date(2026, 5, 1), date(2026, 5, 3))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "  \t\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: "\n".join(reversed(text.splitlines())).encode(),
        lambda text: ("DDD SSSS sTTT NNN\n1234567890123\n### a remark\n" + text + "\x1a").encode(),
        lambda text: text.replace(" w ", " W ").replace("- U", "- u").replace("0000 -", "      ").encode(),
        lambda text: text.replace(" 1.5 ", " 1,5 ").replace("2026/05/01", "1. 5. 2026").encode(),
        lambda text: text.replace("2026/05/03", "May 3, 2026").replace("1990/04/02", "02.04.1990").encode(),
        lambda text: text.replace("m FM", "M  f").replace("wWFM", "f wf").replace("0000 - U", "0000 - +").encode(),
    ],
)
def test_the_same_file_saved_another_way(save):
    assert read_tournament(save(SAMPLE))[:2] == read_trf(SAMPLE)[:2]


@pytest.mark.parametrize("name", ["Müller, Jürgen", "Смирнова, Анна", "王, 皓"])
def test_names_padded_by_characters_or_by_bytes(name):
    by_characters = SAMPLE.replace("Ahlgren, Arvid".ljust(33), name.ljust(33))
    by_bytes = SAMPLE.replace("Ahlgren, Arvid".ljust(33), name.encode().ljust(33).decode())
    expected = read_trf(SAMPLE).table.players[1]._replace(name=name)
    for text in (by_characters, by_bytes, unicodedata.normalize("NFD", by_characters)):
        assert read_tournament(text.encode()).table.players[1] == expected


def test_latin_1_is_read_and_named():
    reading = read_tournament(SAMPLE.replace("Ahlgren", "Müllers").encode("latin-1"))
    assert reading.table.players[1].name == "Müllers, Arvid"
    assert "Windows-1252" in str(reading.warnings[0])


def test_lichess_layout():
    table = table_of(
        line(1, "2 w 1", "3 b Z", name=" knightowl", rating=2100, points=1.0),
        line(2, "1 b 0", "-", "0000   -", points=0.0),
        line(3, "H", "1 w Z", points=0.5),
        "XXR 4",
    )
    assert table.players[1][1:3] == ("knightowl", 2100)
    assert outcomes(table) == ["1?", "0Z", "H?"]
    assert table.players[2].byes_ahead == ((3, Outcome.ZERO_BYE),)


def test_a_round_in_progress_whose_bye_is_not_in_the_points_yet():
    reading = read_trf(
        trf(
            line(1, "2 w 1", "3 b  ", points=1.0),
            line(2, "1 b 0", "0000 - U", points=0.0),
            line(3, "U", "1 w  ", points=1.0),
        )
    )
    assert outcomes(reading.table) == ["1?", "0U", "U?"]
    assert (reading.table.rounds_complete, reading.table.scoring, reading.warnings) == (1, Scoring(), ())


def test_irregular_unrated_and_colourless_games():
    table = table_of(line(1, "2 w =", "2 b W", "2 - +", "2 w 0"), line(2, "1 b 0", "1 w L", "1 - -", "1 b 0"))
    assert outcomes(table) == ["=1+0", "00-0"]
    assert [turn.rated for turn in table.players[1].turns] == [True, False, True, True]
    assert [turn.colour for turn in table.players[2].turns] == list("bwbb")


def test_byes_whose_value_shows_only_in_the_points():
    lines = (
        line(1, "2 w 1", "2 b 1", points=2.0),
        line(2, "1 b 0", "1 w 0", points=0.0),
        line(3, "-  ", "-  ", points=0.5),
        line(4, "", "0000 - Z", points=1.0),
    )
    assert outcomes(table_of(*lines)) == ["11", "00", "HZ", "UZ"]
    assert "Line 3: Player 3 has ½ in the points column" in warnings_of(*lines)


@pytest.mark.parametrize(
    ("points", "scoring"),
    [((3, 0, 1, 1, 3), Scoring(30, 10, 0, 30)), ((1, 0, 0.5, 0.5, 0.5), Scoring(pairing_bye=5)), ((0,) * 5, Scoring())],
)
def test_scoring_that_shows_only_in_the_points(points, scoring):
    cells = ("2 w 1", "1 b 0", "4 w =", "3 b =", "0000 - U")
    assert table_of(*(line(n, cells[n - 1], points=float(points[n - 1])) for n in range(1, 6))).scoring == scoring


def test_wrong_points_are_a_warning_and_the_results_count():
    reading = read_trf(SAMPLE.replace(" 1.5 ", " 2.5 "))
    assert reading.table == read_trf(SAMPLE).table
    assert [(warning.line, "results give 1½" in str(warning)) for warning in reading.warnings] == [(9, True)]


@pytest.mark.parametrize(
    ("record", "scoring"),
    [
        ("162  W 3.0    D 1.0", Scoring(30, 10, 0, 30)),
        ("162  W 3.0    D 2.0    L 1.0    A 0.5    P 2.0    X 2.0", Scoring(30, 20, 10, 20, 5, 5)),
        ("XXS W=3 D=1", Scoring(30, 10, 0, 10)),
        ("XXS W=2 PAB=1\nXXS D=1 PAB=2 ZPB=0.5", Scoring(20, 10, 0, 20, 0, 5)),
        ("BBW  3.0\nBBD  1.0\nBBF  0.5", Scoring(30, 10, 0, 30, 5)),
        ("299 -         0.5", Scoring(forfeit_loss=5)),
    ],
)
def test_scoring_records(record, scoring):
    assert table_of(*PAIR, record).scoring == scoring


def test_penalties_and_unusual_values_reach_the_scores():
    table = table_of(*PAIR, line(3, "H"), "299          -0.5    1    1", "299         2.0   1    2", "XXS HPB=0.2")
    assert table.scores() == {1: 5, 2: 20, 3: 2}


def test_requests_for_the_rounds_to_come():
    table = table_of(
        *PAIR,
        *(line(3, "Z", "0000 - H"), "142 4", "240 F   3    1    2", "240 Z   4    3", "XXZ 2"),
        *("250       1.0   1   2    1    1", "250       0.5   3   3    1    2", "XXA    3  0.0  2.0  0.0"),
        *("260   2   3    1    3", "XXP 2 3", "212 PTS,bh/c1, SB"),
    )
    assert [p.byes_ahead for p in table.players.values()] == [((3, "F"),), ((2, "Z"), (3, "F")), ((2, "H"), (4, "Z"))]
    assert [p.virtual_points for p in table.players.values()] == [(10, 10, 5), (0, 0, 5), (0, 20)]
    assert table.separations == (Separation(frozenset({1, 3}), 2, 3), Separation(frozenset({2, 3})))
    assert table.tiebreaks == ("BH/C1", "SB")


def test_baku_without_its_records():
    table = table_of("142 9", "192 FIDE_DUTCH_2026_BAKU", *map(line, range(1, 11)))
    assert [p.virtual_points for p in table.players.values()] == [(10, 10, 10, 5, 5)] * 6 + [()] * 4


def test_pairing_by_the_order_of_the_lines():
    reading = read_trf(trf("XXC rank black1", line(7, "3 b 1"), line(3, "7 w 0")))
    assert reading.file_numbers == {1: 7, 2: 3}
    assert reading.table.players[1][:4] == (1, "Player 7", 0, (Turn(Outcome.WIN, 2, Colour.BLACK),))


def test_rounds_that_are_not_stated():
    played, empty = read_trf(trf(*PAIR)), read_trf(trf(line(1), line(2)))
    assert (played.table.rounds, played.rounds_stated, played.table.finished) == (1, False, True)
    assert (empty.table.rounds_paired, empty.table.finished) == (0, False)


@pytest.mark.parametrize(
    ("system", "players", "rounds", "played"),
    [
        (ROUND_ROBIN, 6, 5, 5),
        (ROUND_ROBIN, 7, 7, 3),
        (DOUBLE_ROUND_ROBIN, 4, 6, 6),
        (SWISS, 6, 5, 2),
        (SWISS, 12, 5, 5),
    ],
)
def test_the_system_is_recognised_from_the_games(system, players, rounds, played):
    lines = write_trf(generate(1, players, rounds, played=played, format=system)).splitlines()
    assert table_of(*(text for text in lines if text[:3] in ("001", "142"))).format == system


def test_a_running_round_robin_that_berger_cannot_complete_is_paired_by_hand():
    lines = ("092 Round Robin", line(1, "2 w 1"), line(2, "1 b 0"), line(3, "4 w 1"), line(4, "3 b 0"))
    assert (table_of(*lines).format, table_of(*lines).rounds) == (ROUND_ROBIN.paired_by_hand(), 3)
    assert "Berger" in warnings_of(*lines)


def test_a_league_s_name_does_not_make_a_swiss_a_round_robin():
    assert table_of("092 Swiss (Bundesliga qualifier)", *PAIR).format == SWISS


def test_junk_and_shared_ids_are_left_out():
    ids = ("7685", "n/a 12", "12345678", "12345678", "91000005")
    reading = read_trf(trf("142 5", *(line(n, fide_id=fide_id) for n, fide_id in enumerate(ids, 1))))
    assert [p.fide_id for p in reading.table.players.values()] == [0, 0, 0, 0, 91000005]
    assert [warning.line for warning in reading.warnings] == [2, 3, 5]


def test_dates_that_can_be_read_two_ways():
    lines = ("042 05/30/2026", "052 06/02/2026", "132" + " " * 88 + "26.30.05", *PAIR)
    details = table_of(*lines).details
    assert (details.start, details.end, *details.round_dates) == (
        date(2026, 5, 30),
        date(2026, 6, 2),
        date(2026, 5, 30),
    )
    assert "Line 2: “06/02/2026” can be read two ways" in warnings_of(*lines)
    assert "Line 1: “2026/02/30” is no full date" in warnings_of("042 2026/02/30", *PAIR)


def test_an_unknown_record_is_reported():
    assert warnings_of(*PAIR, "XXQ 1 2", "172 SWE FIDON", "SWE    1") == (
        "Line 3: “XXQ 1 2” is no record that Arpad knows, and is left out."
    )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["Dear arbiter"], "neither a TRF nor a PGN"),
        ([line(1, "2 w 1"), line(2, "1 b 1")], "Line 1: .* on line 2 .* disagree on the result"),
        ([line(1, "2 w 1"), line(2, "1 b =")], "disagree on the result"),
        ([line(1, "2 w 1"), line(2, "1 b  ")], "disagree on the result"),
        ([line(1, "2 w 1"), line(2, "1 w 0")], "disagree on the colours"),
        ([line(1, "2 w 1"), line(2)], "disagree on who plays whom"),
        ([line(1, "9 w 1")], "Line 1: .* meets number 9"),
        ([line(1, "2 x 1")], "Line 1: Round 1 reads “2 x 1”"),
        ([line(1), line(1)], "Line 2: The starting rank 1 is also on line 1"),
        ([line(n, name="Ek, Elin", fide_id=91000005) for n in (1, 2)], "Line 2: Ek, Elin is listed twice"),
        ([line(1, rating=9100)], "Line 1: Player 1: 9100 is no rating"),
        ([line(1, rating=21000)], "Line 1: .* not in their columns"),
        ([line(1), " " + line(2)], "Line 2: .* first column"),
        ([*PAIR, "XXP 1 5"], "Line 3: Record XXP: No player has the starting rank 5"),
        ([*PAIR, "162  W 0.0"], "Line 3: .* A win must be worth more"),
        ([*PAIR, "013 Rooks"], "Line 1: Player 1 plays in round 1, but is in no team"),
        ([*PAIR, "192 FIDE_TEAM"], "a team event, but it has no teams"),
        ([*PAIR, "142 100"], "limit of 99"),
        ([line(1, *["Z"] * 100)], "limit of 99"),
        (["001 1"] * 10_000, "limit is 9,999"),
        (["x"] * 100_001, "100,000 lines"),
        ([*PAIR, "012 " + "x" * 60_000], "Line 3: .* 60,000 characters"),
        ([*PAIR, *["XXP" + " 1 2" * 10_000] * 30], "limit of 1 MB"),
    ],
)
def test_bad_files_are_refused_with_the_place(lines, message):
    with pytest.raises(BadFile, match=message):
        read_trf(trf(*lines))


def test_files_that_are_not_opened_at_all(tmp_path):
    for source, message in {b" \n": "empty", b"PK\x03\x04": "spreadsheet", tmp_path: "Cannot read"}.items():
        with pytest.raises(BadFile, match=message):
            read_tournament(source)
    with pytest.raises(BadFile, match="20 MB"):
        read_tournament(bytes(MAX_BYTES + 1))
