from datetime import date

import pytest

from players.formats.dates import day_comes_first, possible_dates, read_birth


@pytest.mark.parametrize(
    "text",
    [
        "1992-06-21",
        "1992/06/21",
        "21.6.1992",
        "21 June 1992",
        "Jun 21, 1992",
        "21-Jun-92",
        "21 juin 1992",
        "19920621",
        "33776",
        "1992-06-21 00:00:00",
        "21st June 1992",
    ],
)
def test_spellings_of_a_date(text):
    assert read_birth(text) == (1992, date(1992, 6, 21))


@pytest.mark.parametrize("text", ["1992", "1992.0", "1992/00/00", "00.00.1992", "1992.??.??", "1992/  /", "01/02/1992"])
def test_only_the_year_is_kept_where_no_more_is_certain(text):
    assert read_birth(text) == (1992, None)


@pytest.mark.parametrize("text", ["2150/01/01", "31.02.1992", "1837", "92", "soon"])
def test_an_impossible_birth_is_named(text):
    with pytest.raises(ValueError, match=text):
        read_birth(text)


def test_a_column_shows_whether_the_day_comes_first():
    columns = (["21/06/1992", "01/02/2003"], ["6/21/92"], ["05/05/1992", "21.06.1992"], ["21/06/1992", "6/21/92"])
    assert [day_comes_first(cells) for cells in columns] == [True, False, None, None]
    assert [read_birth("01/02/2003", first)[1] for first in (True, False)] == [date(2003, 2, 1), date(2003, 1, 2)]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("3. Okt. 2026", ["2026-10-03"]),
        ("Sat Oct 3 12:00:00 UTC 2026", ["2026-10-03"]),
        ("2026-10-03T09:30", ["2026-10-03"]),
        ("03/10/2026", ["2026-10-03", "2026-03-10"]),
        ("26/10/03", ["2026-10-03", "2003-10-26"]),
        ("03.10.26", ["2026-10-03", "2003-10-26"]),
        ("3-4 March 2026", []),
        ("2026.??.??", []),
    ],
)
def test_days_of_play(text, days):
    assert list(map(str, possible_dates(text))) == days
