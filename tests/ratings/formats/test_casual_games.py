from datetime import date

import pytest

from players.shared.files.downloads import write_xlsx
from ratings.formats.casual_games import find_places, read_game_sheet, read_games

USUAL = date(2026, 1, 1)
GAMES = [(date(2026, 6, 13), "Berg, Anna", "Dahl, Carl", 2), (date(2026, 6, 2), "Eke-Lund, Dana", "Berg, Anna", 1)]


def read(data, day_first=None):
    sheet = read_game_sheet(data.encode() if isinstance(data, str) else data)
    return read_games(sheet, find_places(sheet), USUAL, day_first)


@pytest.mark.parametrize(
    "data",
    [
        "Date;White;Black;Result\n13.06.2026;Berg, Anna;Dahl, Carl;1-0\n2.6.26;Eke-Lund, Dana;Berg, Anna;½-½",
        'Date,White,Black,Result\n6/13/2026,"Berg, Anna","Dahl, Carl",1-0\n'
        '6/2/2026,"Eke-Lund, Dana","Berg, Anna",1/2-1/2',
        "Club night\n\nSchwarz;Weiß;Ergebnis;Datum\nDahl, Carl;Berg, Anna;1;13/06/26\n"
        "Berg, Anna;Eke-Lund, Dana;0,5;02/06/26",
        "Berg, Anna\t1 : 0\tDahl, Carl\t2026-06-13\nEke-Lund, Dana\t0.5–0.5\tBerg, Anna\t2 June 2026",
        "2026-06-13 Berg, Anna - Dahl, Carl 1-0\nEke-Lund, Dana ½-½ Berg, Anna 2.6.2026",
        write_xlsx(
            [
                ["Date", "White player", "White rating", "Black player", "Result"],
                [46186, "Berg, Anna", 1800, "Dahl, Carl", "1-0"],
                ["2026-06-02", "Eke-Lund, Dana", 1700, "Berg, Anna", "="],
            ]
        ),
    ],
    ids=["semicolons", "commas", "German", "no header", "typed", "workbook"],
)
def test_the_ways_in_which_games_are_written(data):
    found = read(data)
    assert ([game[1:] for game in found.games], found.others) == (GAMES, [])


def test_a_date_that_can_be_read_both_ways_is_asked_about():
    text = "01/02/2026 Anna Berg - Carl Dahl 1-0"
    assert (read(text).asks_order, read(text).games) == (True, [])
    assert [read(text, day_first).games[0].day.month for day_first in (True, False)] == [2, 1]
    assert read(text[11:]).games[0].day == USUAL


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (";Ek;Lund;1-0", "date is missing"),
        ("1.1.2062;Ek;Lund;1-0", "1.1.2062"),
        ("1.6.2026;Ek;;1-0", "both players"),
        ("1.6.2026;Ek;ek;1-0", "both sides"),
        ("1.6.2026;Ek;Lund;", "result is missing"),
        ("1.6.2026;Ek;Lund;2-0", "“2-0” is no result"),
        ("1.6.2026;Ek;Lund;2000-01-01", "turned the result into a date"),
    ],
)
def test_a_mistake_is_named_with_its_line(line, cause):
    (other,) = read(f"Date;White;Black;Result\n1.6.2026;Berg;Dahl;0-1\n{line}").others
    assert (other.line, other.mistake, cause in str(other.message)) == (3, True, True)
