import io
import random
from datetime import date

import pytest

from players.shared.refusals import BadFile
from ratings.formats import fide_list
from ratings.formats.fide_list import FideFile
from tests.fide_files import PEOPLE, Listed, single_txt, txt, xml, zipped
from tests.reference import DATA, needs_reference_data

ROWS = [
    (1712345, "Berg, Anna", "SWE", "w", "WFM", 2001, 2105, 20, 2050, 20, 0, 0, ""),
    (1700456, "Bergman, Olle", "SWE", "m", "IM", 1990, 2410, 20, 2380, 20, 2455, 20, ""),
    (24612345, "Mueller, Eva Maria", "GER", "w", "", 1990, 1850, 20, 0, 0, 0, 0, ""),
    (8601234, "Wu, Li", "CHN", "m", "", 0, 0, 0, 0, 0, 0, 0, ""),
]
LINES = txt().decode().splitlines()


def rows(data, name="list"):
    return list(FideFile(io.BytesIO(data), name).rows())


@pytest.mark.parametrize(
    "data",
    [
        txt(),
        xml(),
        zipped(txt()),
        zipped(xml(), "players_list_xml_foa.xml"),
        b'<?xml version="1.0" encoding="utf-8"?>\n' + xml(),
        txt().decode().replace(LINES[0], LINES[0].replace(" ", "\xa0")).encode("utf-8-sig") + b"\r\n\r\n",
        "\n".join(line.rstrip() for line in LINES).encode(),
        "\r\n".join(line[:109] + line[113:] for line in LINES).encode(),
        txt([one._replace(other_titles="FST,FT,IA,IO,NI,SI") for one in PEOPLE]),
    ],
    ids=["txt", "xml", "zip", "xml zip", "declared", "bom", "trimmed", "older layout", "overflowing titles"],
)
def test_every_form_gives_the_same_rows(data, monkeypatch):
    monkeypatch.setattr(fide_list, "_BLOCK", 500)
    assert rows(data) == ROWS


def test_a_list_of_one_speed_is_dated_by_its_heading():
    file = FideFile(io.BytesIO(single_txt(PEOPLE, "rapid")), "rapid_rating_list.txt")
    assert (file.speeds, file.month) == (["rapid"], date(2026, 3, 1))
    assert next(file.rows())[6:] == (0, 0, 2050, 20, 0, 0, "")


def test_the_older_lists_short_titles_are_read():
    assert rows(txt([PEOPLE[0]._replace(title="WC")]))[0][4] == "WCM"


def test_a_combined_list_is_dated_by_its_archive():
    assert FideFile(io.BytesIO(zipped(txt())), "players_list.zip").month == date(2026, 11, 1)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not FIDE's rating list"),
        (b"Name,Rating\nBo Ek,1500", "not FIDE's rating list"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><playerslist/>', "not FIDE's rating list"),
        (txt([]), "no players"),
        (txt()[:-30], "Line 5: The file ends"),
        (txt().replace(b"2410", b"24x0"), "Line 3: This line does not fit"),
        (txt() + b"0" * 5000, "Line 6: This line is far longer"),
        (xml()[:-40], "ends too early"),
        (xml().replace(b"2410", b"24100"), "Player number 2"),
        (zipped(txt())[:-30], "damaged or incomplete"),
        (zipped(txt(), "list.pdf"), "one TXT or XML"),
        (single_txt(PEOPLE, "rapid"), "Choose its speed"),
    ],
    ids=range(12),
)
def test_a_broken_file_says_what_is_wrong(data, complaint):
    with pytest.raises(BadFile, match=complaint):
        rows(data)


def test_a_stray_damaged_line_in_a_long_list_is_skipped():
    file = FideFile(io.BytesIO(txt([PEOPLE[0]] * 10_000 + [Listed(0, "Nobody")])), "list")
    assert (len(list(file.rows())), file.skipped) == (10_000, [10_002])


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(fide_list, limit, 3)
    with pytest.raises(BadFile, match="twice"):
        rows(zipped(txt()))


def test_garbage_raises_only_our_own_error():
    lots, refused = random.Random(2), 0
    for _ in range(1500):
        data = bytearray(lots.choice([txt(), xml(), zipped(txt())]))
        for _ in range(lots.randint(1, 4)):
            at = lots.randrange(len(data))
            data[at : at + lots.choice([1, 1, 20])] = lots.randbytes(1)
        try:
            rows(bytes(data))
        except BadFile:
            refused += 1
    assert refused > 500


@needs_reference_data
@pytest.mark.parametrize(
    ("name", "count", "row"),
    [
        (
            "players-list-2012.xml",
            11,
            (13401319, "Mamedyarov, Shakhriyar", "AZE", "m", "GM", 1985, 2729, 10, 2760, 20, 2701, 20),
        ),
        (
            "players-list-2025-aus-rebuilt.xml",
            412,
            (3214494, "Acevski, Stevo", "AUS", "m", "", 1971, 1866, 20, 0, 0, 1915, 20),
        ),
        ("players-list-combined-2018.txt", 999, (419214, "", "ENG", "m", "", 0, 1736, 20, 1587, 20, 0, 0)),
        (
            "standard-list-2026-03-aho.txt",
            95,
            (7501900, "Bedi, Vaibhav", "AHO", "m", "", 2010, 2024, 40, 0, 0, 0, 0),
        ),
    ],
)
def test_real_lists(name, count, row):
    found = rows((DATA / "real" / "fide-list" / name).read_bytes(), name)
    assert (len(found), row in [each[:-1] for each in found]) == (count, True)
