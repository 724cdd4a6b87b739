"""Lists as club secretaries and schools keep them. Names go in as written, and nothing is guessed in silence."""

import io
from datetime import date

import pytest
import xlsxwriter

from players.formats.columns import NAME_COLUMNS, Column, entry_columns, find_columns, rating_column
from players.formats.entry_list import Decisions, read_entry_list
from players.formats.sheets import read_sheet, read_typed
from players.shared.messages import Message
from players.shared.refusals import BadFile
from tests.players.formats.test_entry_list import FIXTURES, workbook
from tests.reference import DATA, needs_reference_data


def read(data, columns=None, **decisions):
    sheet, columns = read_sheet(data.encode() if isinstance(data, str) else data), columns or entry_columns()
    return read_entry_list(sheet, columns, find_columns(sheet, columns), Decisions(**decisions))


def facts(found, *fields):
    assert not found.mistakes
    return [tuple(getattr(person, field) for field in ("name", *fields)) for person in found.people]


def names(found):
    return [person.name for person in found.people]


def notes(found, line):
    return " ".join(str(note.message) for note in found.warnings if note.line == line)


HEADINGS_AND_REMARKS = [
    *("Juniors", "Late entries", "Reserves:", "Major", "U12", "Under 1400", "Year 5", "Klass 4B", "Warteliste"),
    *("Poussins", "Nybörjare", "Oak Primary School", "* not yet paid", "Please arrive by nine", "(more to come)"),
    *("Cheques payable to the treasurer", "Total,,,,675", "Fees collected,,,,£45", "Number of players,,3"),
]


@pytest.mark.parametrize("row", HEADINGS_AND_REMARKS)
def test_a_heading_or_a_remark_is_no_player_unless_the_user_says_so(row):
    text = f"Surname,First name,Rating,Club,Paid\nEk,Bo,1500,Lund,y\n{row}\nSenior,John,1400,,n\nLi,Cy,,Lund,y"
    found = read(text)
    assert (names(found), list(found.other_rows)) == (["Ek, Bo", "Senior, John", "Li, Cy"], [3])
    assert "not read as a player" in notes(found, 3)
    assert len(read(text, kept={3}).people) == 4


def test_someone_with_only_a_name_stays_but_a_name_over_a_part_of_the_list_does_not():
    found = read("Name,Rating,Club\nBo Ek,1500,A\nZoe Adams\nCy Li,1400,B\n\nRiverside Knights\nAl Ng,900,C")
    assert names(found) == ["Bo Ek", "Zoe Adams", "Cy Li", "Al Ng"]
    assert "only a name" in notes(found, 3)


def test_typed_lines_have_headings_too():
    sheet = read_typed(
        "Spring Open 2026\nAnna Berg 1850 Lund Chess Club\nKlas Kinder\nJuniors:\nAna de los Rios\nTotal 3"
    )
    found = read_entry_list(sheet, NAME_COLUMNS, {"name": 0})
    assert (names(found), list(found.other_rows)) == (["Anna Berg", "Klas Kinder", "Ana de los Rios"], [1, 4, 6])


def test_a_rating_without_a_name_is_a_mistake():
    assert [note.line for note in read("No;Name;Rating\n;;1500\n2;Bo Ek;\n3;;").mistakes] == [2]


def test_names_go_in_as_written():
    found = read("Surname,Forenames\nAli,Mohamed Ali\nHarris,CM\nThomas,Thomas\nde Vries,GM\nEk (captain),Bo")
    written = ["Ali, Mohamed Ali", "Harris, CM", "Thomas, Thomas", "de Vries, GM", "Ek (captain), Bo"]
    assert facts(found, "title") == [(name, "") for name in written]
    assert [note.line for note in found.warnings] == [6]


def test_a_title_is_taken_out_of_a_whole_name_only_with_a_note():
    found = read('Name,Rating\nCM Harris,1600\n"Harris, FM",1500\nFM Bo Ek,2300')
    assert facts(found, "title") == [("CM Harris", ""), ("Harris, FM", ""), ("Bo Ek", "FM")]
    assert "FM is read as a title" in notes(found, 4)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Parent name,Child's name\nMary Smith,Tom Jones", "Tom Jones"),
        ("Your name,Name of your child\nMary Smith,Tom Jones", "Tom Jones"),
        ("Name,Pupil\nMary Smith,Tom Jones", "Tom Jones"),
        ("First name,Last name,Student first name,Student last name\nMary,Smith,Tom,Jones", "Jones, Tom"),
        ("Parent,,Child,\nFirst name,Surname,First name,Surname\nMary,Smith,Tom,Jones", "Jones, Tom"),
        ("Name der Eltern;Name des Kindes\nEva Roth;Tim Weiß", "Tim Weiß"),
        ("Nom du responsable;Nom de l’élève;Prénom de l’élève\nRoux;Blanc;Léa", "Blanc, Léa"),
        ("Målsman;Elevens namn\nEva Al;Åsa Ek", "Åsa Ek"),
        ("Voornaam;Tussenvoegsel;Achternaam\nJan;de;Vries", "de Vries, Jan"),
        ("Nombre;Apellido 1;Apellido 2\nAna;Ruiz;Gil", "Ruiz Gil, Ana"),
        ("Name,First name\nAnna Berg,Anna", "Anna Berg"),
    ],
)
def test_the_player_s_own_name_is_found(text, name):
    assert names(read(text)) == [name]


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        *((heading, "1650", "rating", 1650) for heading in ("Grade", "ECF", "USCF", "FIDE")),
        ("FIDE", "412345", "fide_id", 412345),
        ("Skola", "Ekskolan", "club", "Ekskolan"),
        ("Club/School", "Oak", "club", "Oak"),
        ("Year", "2014", "birth_year", 2014),
    ],
)
def test_a_vague_heading_is_read_by_its_cells(heading, cell, field, value):
    found = read(f"Name,{heading}\nBo Ek,{cell}")
    assert (facts(found, field), found.warnings) == ([("Bo Ek", value)], [])


def test_every_filled_column_that_is_unused_is_named():
    found = read("Name,Grade,USCF,Year,Empty,,Rating,Rating\nBo Ek,4,12345678,5,,paid,1500,1600")
    assert facts(found, "rating", "fide_id", "birth_year") == [("Bo Ek", 1500, 0, 0)]
    assert notes(found, 0).endswith("“2: Grade”, “3: USCF”, “4: Year”, “6: paid…”, “8: Rating”.")


@pytest.mark.parametrize("as_workbook", [False, True])
def test_a_far_column_is_read_or_refused(as_workbook):
    def saved(place):
        cells = {(0, 0): ["Name"], (1, 0): ["Bo Ek"], (0, place): ["Rating"], (1, place): [1500]}
        return workbook(Entries=cells) if as_workbook else f"Name{',' * place}Rating\nBo Ek{',' * place}1500"

    assert facts(read(saved(200)), "rating") == [("Bo Ek", 1500)]
    with pytest.raises(BadFile, match="Line 1: A cell lies beyond column 500"):
        read(saved(700))


def test_a_second_table_is_read_by_its_own_header():
    found = read("Name,Rating\nAnna Berg,1850\n\nJuniors\nElo,Name,Born\n900,Tim Ek,2015")
    assert facts(found, "rating", "birth_year") == [("Anna Berg", 1850, 0), ("Tim Ek", 900, 2015)]


@pytest.mark.parametrize(
    ("cells", "titles"), [("M. Mme MF", ["", "", "FM"]), ("M M", ["", ""]), ("m Mme", ["", ""]), ("g m", ["GM", "IM"])]
)
def test_monsieur_is_no_master(cells, titles):
    found = read("Titre;Nom\n" + "".join(f"{cell};Luc Roux\n" for cell in cells.split()))
    assert [person.title for person in found.people] == titles
    assert notes(found, 2)


@pytest.mark.parametrize(
    ("heading", "cells", "sexes"),
    [("Sex", "MF", "mw"), ("Sexo", "MH", "wm"), ("Sexo", "MV", "wm"), ("Geslacht", "MV", "mw"), ("J/M", "MJ", "wm")],
)
def test_m_is_a_woman_in_some_languages(heading, cells, sexes):
    found = read(f"Name;{heading}\nAl Ek;{cells[0]}\nBo Ek;{cells[1]}")
    assert "".join(person.sex for person in found.people) == sexes
    assert bool(found.warnings) == (sexes == "wm")


def test_the_user_says_what_unknown_values_mean():
    text = "Namn;Kön;Land;Född\nÅsa Ek;tjej;Sverige;01/02/2015\nBo Al;kille;SWE;"
    assert read(text).guesses == {"sex": {"tjej": "", "kille": ""}, "federation": {"Sverige": ""}}
    meanings = {("sex", "tjej"): "w", ("sex", "kille"): "m", ("federation", "Sverige"): "swe"}
    found = read(text, meanings=meanings, day_first=True)
    assert facts(found, "sex", "federation", "birth_date") == [
        ("Åsa Ek", "w", "SWE", date(2015, 2, 1)),
        ("Bo Al", "m", "SWE", None),
    ]
    assert not found.warnings


def test_the_holder_of_a_women_s_title_is_a_woman():
    found = read(
        "Name,Title,WTitle,Sex\nAl Ek,WFM,,\nWIM Bo Ek,,,\nCy Ek,IM/WGM,,\nDi Ek,FM,WIM,\nEd Ek,WCM,,M\nJo Ek,FM,,"
    )
    assert [person.sex for person in found.people] == [*"wwwww", ""]
    assert "The list says man" in notes(found, 6)


def test_a_cell_can_be_corrected_or_emptied():
    text = "Name,Rating\nAl Ek,1500K\nBo Ek,TBC\nCy Ek,1400 (est)"
    assert [(note.line, note.place) for note in read(text).mistakes] == [(2, 1), (3, 1)]
    found = read(text, corrections={(2, 1): "1500", (3, 1): ""})
    assert facts(found, "rating") == [("Al Ek", 1500), ("Bo Ek", 0), ("Cy Ek", 1400)]
    assert notes(found, 4) == "“1400 (est)” is read as 1400."


def marked_xlsx():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Rating", "Elo", "School"])
        for row, name in enumerate(["Tom Seen", "Hal Hidden", "Sid Struck", "Una Last"], 1):
            sheet.write_row(row, 0, [name, 1600 - 100 * row, 1000, "Oak"])
        sheet.write(3, 0, "Sid Struck", book.add_format({"font_strikeout": True}))
        sheet.merge_range(3, 3, 4, 3, "Elm", book.add_format())
        sheet.set_row(2, options={"hidden": True})
        sheet.set_column(1, 1, options={"hidden": True})
    return file.getvalue()


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_hidden_struck_and_merged_cells(suffix):
    found = read(marked_xlsx() if suffix == "xlsx" else (FIXTURES / f"marked.{suffix}").read_bytes())
    assert facts(found, "rating", "club") == [("Tom Seen", 1000, "Oak"), ("Una Last", 1000, "Elm")]
    assert ["hidden" in notes(found, 0), "hidden" in notes(found, 3), "struck out" in notes(found, 4)] == [True] * 3


def test_a_formula_that_was_never_calculated_is_not_an_empty_cell():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Rating"])
        sheet.write(1, 0, "Bo Ek")
        sheet.write_formula(1, 1, "=1200+50", None, "")
    assert [(note.line, note.place) for note in read(file.getvalue()).mistakes] == [(2, 1)]


def test_another_set_of_columns():
    ratings = [rating_column(speed, Message("Rating"), speed) for speed in ("rapid", "blitz")]
    found = read(
        "Name,Blitz,Team,Rapid\nBo Ek,1400,Lund B,1500",
        [*NAME_COLUMNS, *ratings, Column("team", Message("Team"), ("team",))],
    )
    assert (names(found), found.extras) == (["Bo Ek"], {2: {"rapid": 1500, "blitz": 1400, "team": "Lund B"}})


@needs_reference_data
def test_the_secretary_s_sheet_is_its_sixty_players():
    found = read((DATA / "faults" / "secretary-sheet.xlsx").read_bytes())
    assert (len(facts(found)), list(found.other_rows)) == (60, [51, 64, 70, 71])
    assert {"Ali, Mohamed Ali", "Harris, CM", "Li, Wei", "Wei, Li", "Singh, Amrit Singh"} < {*names(found)}


def test_names_that_are_also_other_words():
    found = read("No,Name,Rating\n1,Ng\n2,Daniel Blitz,1500\n3,Na,0\n4,,#N/A\n,Juniors,#N/A\nPaid,,,12")
    assert (names(found), list(found.other_rows), found.mistakes) == (["Ng", "Daniel Blitz", "Na"], [6, 7], [])
    assert "Leave it out if it is a heading" in notes(found, 3)
