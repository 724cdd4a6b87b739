from datetime import date

import pytest

from players.shared.refusals import BadFile
from tests.generator import generate
from tests.notation import crosstable, with_player
from tests.samples import SAMPLE, game, outcomes
from tournaments.formats.files import read_tournament
from tournaments.formats.pgn.reader import read_pgn
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.trf import read_trf
from tournaments.rules.crosstable import Colour, Outcome, Turn
from tournaments.rules.format import ROUND_ROBIN

ALL_PLAY_ALL = (
    game(
        "1.1",
        "Berg, Anna",
        "Cruz, Ben",
        WhiteElo=1900,
        BlackElo=2100,
        BlackTitle="FM",
        Date="2026.03.01",
        Site="Riga LAT",
    )
    + game("2.1", "Cruz, Ben", "Dahl, Cai", "1/2-1/2", BlackElo="-", Date="2026.03.02")
    + game("3.1", "Dahl, Cai", "Berg, Anna", "*", '1. d4 {[%clk 1:00:00] see\n[White "Tal"]} d5', Date="2026.??.??")
)


def test_a_tournament_from_the_tags():
    reading = read_tournament(ALL_PLAY_ALL.encode())
    table = reading.table
    assert [p[:3] for p in table.players.values()] == [
        (1, "Cruz, Ben", 2100),
        (2, "Berg, Anna", 1900),
        (3, "Dahl, Cai", 0),
    ]
    assert outcomes(table) == ["0=Z", "1Z?", "Z=?"]
    assert table.players[2].turns[0] == Turn(Outcome.WIN, 1, Colour.WHITE, board=1)
    assert table.details[:5] == ("Club Night", "Riga", "LAT", date(2026, 3, 1), date(2026, 3, 2))
    assert (table.format, table.players[1].title, reading.file_type, reading.warnings) == (
        ROUND_ROBIN,
        "FM",
        "PGN",
        (),
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace('"]\n[', '"] ['),
        lambda text: "Games of the night\n\n" + text.replace("\n\n", "\n"),
        lambda text: text.replace('"1/2-1/2"', '"½–½"').replace('[Result "1-0"]\n', ""),
        lambda text: text.replace('[White "Dahl, Cai"]', '[white "Cai DAHL"]'),
    ],
)
def test_the_same_games_saved_another_way(save):
    assert read_pgn(save(ALL_PLAY_ALL)) == read_pgn(ALL_PLAY_ALL)


def test_ids_join_spellings_and_part_namesakes():
    table = read_pgn(
        game(1, "Berg, Anna", "Li, Wei", WhiteFideId=91000001, BlackFideId=91000002)
        + game(2, "Li, Wei", "Berg, A.", WhiteFideId=91000003, BlackFideId=91000001)
    ).table
    assert [(p.name, p.fide_id % 10) for p in table.players.values()] == [
        ("Berg, Anna", 1),
        ("Li, Wei", 2),
        ("Li, Wei", 3),
    ]


def test_a_win_without_moves_is_a_forfeit_only_where_the_others_have_moves():
    played = "".join(game(n, "Aa", "Bb") for n in (1, 2, 3))
    assert outcomes(read_pgn(played + game(4, "Aa", "Bb", moves="")).table) == ["111+", "000-"]
    assert outcomes(read_pgn(played.replace("1. e4 e5", "")).table) == ["111", "000"]


def test_missing_rounds_repeated_games_and_byes():
    reading = read_pgn(game(1, "Aa", "Bb") * 2 + game(1, "Cc", "bye") + game("?", "Cc", "Aa", "0-1"))
    assert outcomes(reading.table) == ["11", "0Z", "U0"]
    assert [warning.line for warning in reading.warnings] == [None, 9, 25]


def test_games_without_a_round_go_by_their_time():
    latest_first = game("-", "Ann", "Cy", UTCTime="19:10:00") + game("-", "Ann", "Bo", UTCTime="19:00:00")
    players = read_pgn(latest_first).table.players
    assert [players[turn.opponent].name for turn in players[1].turns] == ["Bo", "Cy"]


def test_a_running_round_robin_keeps_its_draw():
    table = generate(1, 8, 7, played=3, format=ROUND_ROBIN)
    table = with_player(table, 8, rating=2800)
    text = "".join(
        game(f"{n}.{board}", table.players[white].name, table.players[black].name, WhiteElo=table.players[white].rating)
        for n, pairs in enumerate([[(1, 8), (2, 7), (3, 6), (4, 5)], [(8, 5), (6, 4), (7, 3), (1, 2)]], 1)
        for board, (white, black) in enumerate(pairs, 1)
    )
    read = read_pgn(text).table
    assert (read.format, read.rounds, read.players[8].rating) == (ROUND_ROBIN, 7, 2800)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (game(1, "Aa", "?"), "Line 1: .* both players"),
        (game(1, "Aa", "Aa"), "both colours"),
        (game(1, "Aa", "Bb", "2-0"), "“2-0” is no result"),
        (game(1, "Aa", "Bb").replace("e5 1-0", "e5 0-1"), "says 1-0, but the moves end with 0-1"),
        (game(1, "Aa", "Bb") + game(1, "Aa", "Cc"), "Line 9: Aa has a second game in round 1"),
        (game(1, "Aa", "Bb") + game(1, "Aa", "Cc", Event="Other"), "holds 2 events"),
        (game(1, "Aa", "Bb").replace('Bb"]', "Bb"), "Line 4: The tag Black is not closed"),
        (game(1, "Aa", "Bb", WhiteElo=21000), "Aa: 21000 is no rating"),
        (game(100, "Aa", "Bb"), "limit of 99"),
        ('[White "' * 100_001, "100,000 games"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_are_refused_with_the_place(text, message):
    with pytest.raises(BadFile, match=message):
        read_pgn(text)


def test_headers_follow_the_standard():
    table = with_player(read_trf(SAMPLE).table, 2, name='Ek "Bi"\\\n[Round')
    assert write_pgn(table, [1]).split("\n\n")[2:4] == [
        '[Event "Harbour Open"]\n[Site "Ystad SWE"]\n[Date "????.??.??"]\n[Round "1.2"]\n[White "Dale, Dag"]\n'
        '[Black "Ek \\"Bi\\"\\\\ [Round"]\n[Result "0-1"]\n[WhiteElo "1750"]\n[WhiteFideId "91000004"]\n'
        '[BlackElo "2150"]\n[BlackTitle "WFM"]\n[BlackFideId "91000002"]\n[EventDate "2026.05.01"]',
        "{Forfeit} 0-1",
    ]
    assert read_pgn(write_pgn(table)).table.players[2].name == 'Ek "Bi"\\ [Round'


def test_every_result_is_read_back():
    table = crosstable("2000 2w1 2b½ 2w+ 2w- 2w- 2w½ 2w0 2w0 2w?\n1900 1b0 1w½ 1b- 1b+ 1b- 1b0 1b½ 1b0 1b?")
    assert outcomes(read_pgn(write_pgn(table)).table) == outcomes(table)
