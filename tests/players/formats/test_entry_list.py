import io
import random
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from players.formats.columns import entry_columns, find_columns
from players.formats.entry_list import Decisions, read_entry_list
from players.formats.sheets import MAX_BYTES, read_sheet
from players.rules.people import PersonDetails
from players.shared.refusals import BadFile
from tests.reference import DATA, needs_reference_data

FIXTURES = Path(__file__).parents[1] / "fixtures"
EVA = PersonDetails("Müller, Eva", 1850, "WFM", "w", "GER", "SC Köln", 24612345, 1992, date(1992, 6, 21))
BO = PersonDetails("Sørensen, Bo", sex="m", federation="DEN", birth_year=1975, birth_date=date(1975, 2, 3))
CSV = """Name,Rating,Title,Sex,Federation,Club,FIDE ID,Birth date
"Müller, Eva",1850,WFM,F,GER,SC Köln,24612345,1992-06-21
"Sørensen, Bo",,,M,DEN,,,1975-02-03
"""
ROWS = "Müller;Eva;1850;WFM;w;GER;SC Köln;24612345;21.06.1992\nSørensen;Bo;0;;m;DEN;;0;3.2.1975\n"


def read(data, left_out=(), **tournament):
    sheet = read_sheet(data.encode() if isinstance(data, str) else data)
    columns = entry_columns(**tournament)
    return read_entry_list(sheet, columns, find_columns(sheet, columns), Decisions(left_out))


def people(data, **tournament):
    found = read(data, **tournament)
    assert not found.mistakes
    return [person._replace(line=0) for person in found.people]


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for (row, column), cells in rows.items():
                sheet.write_row(row, column, cells)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("\n", "\r"),
        "Spring Open, 2026\nPlayers\n\n" + CSV.replace("\n", "\r\n\r\n") + ",,,,\n",
        CSV.replace("1850", "1850.0").replace("24612345", "24612345.0"),
        CSV.replace("1850", '"1,850"').replace("1992-06-21", "6/21/1992").replace("1975-02-03", "2/3/1975"),
        CSV.replace("1992-06-21", "21/06/92").replace("1975-02-03", "03/02/75"),
        CSV.replace("1850", "1.850E+03").replace("24612345", "2.4612345E+07"),
        CSV + "Total,1850\n",
        "sep=;\nNACHNAME;VORNAME;ELO;TITEL;GESCHLECHT;LAND;VEREIN;FIDE-ID;GEBURTSDATUM\n" + ROWS,
        "Nom\tPrénom\tClassement\tTitre\tSexe\tPays\tClub\tID FIDE\tNé(e) le\n" + ROWS.replace(";", "\t"),
        "Apellidos|Nombre|Elo FIDE|Título|Sexo|País|Club|ID FIDE|Fecha de nacimiento\n" + ROWS.replace(";", "|"),
        "Фамилия;Имя;Рейтинг;Звание;Пол;Страна;Клуб;FIDE ID;Дата рождения\n" + ROWS,
        "Επώνυμο;Όνομα;Βαθμοί;Τίτλος;Φύλο;Χώρα;Σύλλογος;Κωδικός;Γέννηση\n" + ROWS,
        ROWS.replace(";", "\t"),
        (FIXTURES / "entries.xls").read_bytes(),
        (FIXTURES / "entries.ods").read_bytes(),
    ],
    ids=range(18),
)
def test_one_list_however_it_was_saved(data):
    assert people(data) == [EVA, BO]


def test_a_workbook_is_read_from_the_sheet_that_has_a_header():
    rows = {(3, 1): ["FIDE ID", "Name", "Born"], (5, 1): [24612345.0, "Müller, Eva", date(1992, 6, 21)]}
    data = workbook(Notes={(0, 0): ["Bring clocks"]}, Entries=rows)
    assert read(data).people == [EVA._replace(rating=0, title="", sex="", federation="", club="", line=6)]
    assert read_sheet(data, name="Notes").names == ("Notes", "Entries")


@pytest.mark.parametrize("text", ["Name\nBerg, Anna\nBo Ek\n", '"Berg, Anna"\n"Bo Ek"', "Berg, Anna\nBo Ek"])
def test_a_list_with_one_column(text):
    assert people(text) == [PersonDetails("Berg, Anna"), PersonDetails("Bo Ek")]


def test_the_answers_to_an_online_form():
    text = "Timestamp,Email,What is your full name?,FIDE rating (if any)\n1/2/2026 10:00,a@example.org,Anna Berg,1850"
    assert people(text) == [PersonDetails("Anna Berg", 1850)]


def test_names_and_clubs_without_a_header():
    assert people("Anna Berg,Lund\nBo Ek,Ystad") == [
        PersonDetails("Anna Berg", club="Lund"),
        PersonDetails("Bo Ek", club="Ystad"),
    ]


def test_a_formula_that_failed_is_not_an_empty_cell():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Rating"])
        sheet.write(1, 0, "Bo Ek")
        sheet.write_formula(1, 1, "=1/0", None, "#DIV/0!")
    assert "has no value (#DIV/0!)" in str(read(file.getvalue()).mistakes[0].message)


def test_typed_lines_under_a_header():
    assert people("Name   Rating\nBerg, Anna   1850\nEk, Bo\n") == [
        PersonDetails("Berg, Anna", 1850),
        PersonDetails("Ek, Bo"),
    ]


def test_titles_under_no_heading_and_national_ids():
    text = "No.\t\tName\tID\tRtg\n1\tGM\tEk, Bo\t1234567\t2510\n2\t\tBerg, Anna\t7654321\t1850\n3\t\t\t\t"
    assert people(text) == [PersonDetails("Ek, Bo", 2510, "GM"), PersonDetails("Berg, Anna", 1850)]


@pytest.mark.parametrize(
    ("tournament", "ratings"),
    [({}, [2000, 1300]), ({"fide": True}, [2000, 0]), ({"speed": "rapid", "fide": True}, [2100, 0])],
)
def test_the_rating_column_suits_the_tournament(tournament, ratings):
    text = "Name;EloNat;EloInt;Rapid rating;Rtg+/-\nAnna Berg;1900;2000;2100;12\nBo Ek;1300;0;0;-3"
    assert [person.rating for person in people(text, **tournament)] == ratings


def test_junk_is_left_out_with_its_line():
    found = read("Name,FIDE ID,Title,Born\nAnna Berg,17,Dr,01/02/2003\nBo Ek,2.46E+07,,1837")
    assert [person._replace(line=0) for person in found.people] == [
        PersonDetails("Anna Berg", birth_year=2003),
        PersonDetails("Bo Ek"),
    ]
    assert [note.line for note in found.warnings] == [2, 2, 2, 3, 3]
    assert any("either number may be the month" in str(note.message) for note in found.warnings)


def test_mistakes_stop_the_import_unless_their_lines_are_left_out():
    text = "Name,Rating\nAnna Berg,21000\nBo Ek,1500\nEk, Bo,1500\nbo ek,\n"
    assert [(note.line, str(note.message)[:19]) for note in read(text).mistakes] == [
        (2, "21000 is no rating:"),
        (4, "The line has more c"),
        (4, "Bo is no rating: ra"),
    ]
    assert not read(text, left_out={2, 3, 4}).mistakes


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "no players"),
        (b"Name,Rating\n", "no players"),
        (b"%PDF-1.7\n", "no entry list"),
        (b'Name,Club\nAnna Berg,"Lund\nBo Ek,Malmo\n', "Line 2: A quotation mark"),
        (b"PK\x03\x04 and nothing else", "cannot be read"),
        (b'[Event "Open"]\n', "whole tournament"),
        (b"x" * (MAX_BYTES + 1), "larger than 5 MB"),
        (b"Bo Ek\n" * 10_000, "at most 9,999"),
        (b"Bo Ek\n" + b"\n" * 40_000 + b"Anna Berg", "longer than 30,000"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_says_why(data, complaint):
    with pytest.raises(BadFile, match=complaint):
        read(data)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the reader's memory limit")
def test_one_far_off_cell_does_not_take_the_server_down():
    with pytest.raises(BadFile, match="far too large"):
        read(workbook(Entries={(0, 0): ["Name"], (1_000_000, 16_000): ["x"]}))


def test_garbage_raises_only_our_own_error():
    lots = random.Random(1)
    junk = [*(bytes([byte]) for byte in b'",;\t|\r\n\0\xff-./09 '), "²٣".encode(), b"9" * 5000, b"Name", b"GM", b""]
    readable = 0
    for _ in range(600):
        data = bytearray(lots.choice([CSV, ROWS, "Anna Berg 1850\nGM Bo Ek 2500 b.1990 SWE"]).encode())
        for _ in range(lots.randint(1, 8)):
            at = lots.randrange(len(data) + 1)
            data[at : at + lots.choice([0, 1, 9])] = lots.choice(junk)
        with suppress(BadFile):
            readable += bool(read(bytes(data)).people)
    assert readable > 200


@needs_reference_data
@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("swiss-manager-players.txt", 14, ("Brunner, Livia", 2447, "WGM", "w", "SUI", "", 0, 1992)),
        ("vega-players.csv", 6, ("Hahna Le", 2345, "CM", "m", "VIC", "", 93849384, 1987)),
        ("fide-aus-2025.csv", 300, ("Aanan, Shafiuddin", 1925, "", "m", "AUS", "", 3242633, 2006)),
        ("grandmasters-2023.csv", 1311, ("Carlsen, Magnus", 2829, "GM", "", "NOR", "", 0, 1990)),
    ],
)
def test_real_lists(name, count, first):
    found = people((DATA / "real" / "players" / name).read_bytes())
    assert (len(found), found[0][:8]) == (count, first)


def test_abbreviated_headings_national_ratings_and_a_mean_below_the_list():
    found = read(
        "Name;DWZ;Geb.-Datum;FIDE-ID\nEk, Bo;1650-23;3. März 1992;'1712345\n"
        "Li, Cy;1850 (FIDE);;https://ratings.fide.com/profile/1712346\nSchnitt;1750"
    )
    assert [(one.rating, one.birth_date, one.fide_id) for one in found.people] == [
        (1650, date(1992, 3, 3), 1712345),
        (1850, None, 1712346),
    ]


def test_a_second_list_beside_the_first_is_not_dropped_in_silence():
    [warning, _unused] = read("Player,Rating,Player,Rating\nAnna Berg,1850,Cy Li,1500").warnings
    assert "Several columns are headed “Player”" in str(warning.message)
