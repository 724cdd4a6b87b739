"""What a spreadsheet says by its looks: hidden rows, struck-out or merged cells, and formulas without a value.

calamine reads little but the values. A library that also reads the styles of XLSX and ODS takes ten times as long.
"""

import io
import re
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

_MOST = 40_000  # a style may be repeated down to the sheet's millionth row


@dataclass
class Markings:
    """Rows and columns count from 0, and a cell is a row with a column."""

    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)
    struck_cells: list[tuple[int, int]] = field(default_factory=list)
    uncalculated_cells: list[tuple[int, int]] = field(default_factory=list)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)  # first and last cells


def is_ods(data: bytes) -> bool:
    return data.startswith(b"PK") and "content.xml" in ZipFile(io.BytesIO(data)).namelist()


def read_markings(data: bytes) -> defaultdict[str, Markings]:
    """By the name of the sheet. Merged cells are found in ODS only, since calamine gives those of the others."""
    found: defaultdict[str, Markings] = defaultdict(Markings)
    if not data.startswith(b"PK"):
        _read_xls(data, found)
    elif is_ods(data):
        _read_ods(ZipFile(io.BytesIO(data)), found)
    elif "xl/workbook.xml" in (archive := ZipFile(io.BytesIO(data))).namelist():
        _read_xlsx(archive, found)
    return found


def _read_xls(data: bytes, found: defaultdict[str, Markings]) -> None:
    import xlrd  # type: ignore[import-untyped]  # takes 20 ms, and few files are this old

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    struck = {style.xf_index for style in book.xf_list if book.font_list[style.font_index].struck_out}
    for sheet in book.sheets():
        marks = found[sheet.name]
        marks.hidden_rows = [row for row, looks in sheet.rowinfo_map.items() if looks.hidden]
        marks.hidden_columns = [column for column, looks in sheet.colinfo_map.items() if looks.hidden]
        for row in range(sheet.nrows if struck else 0):
            marks.struck_cells += [(row, at) for at, cell in enumerate(sheet.row(row)) if cell.xf_index in struck]


def _read_xlsx(archive: ZipFile, found: defaultdict[str, Markings]) -> None:
    """ECMA-376, part 1, sections 18.3 and 18.8."""
    struck = _struck_styles(fromstring(archive.read("xl/styles.xml"))) if "xl/styles.xml" in archive.namelist() else ()
    targets = {
        link.get("Id"): link.get("Target", "") for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        target = targets.get(_attribute(sheet, "id"), "")
        path = target[1:] if target.startswith("/") else f"xl/{target}"
        xml = archive.read(path) if path in archive.namelist() else b""
        if not (struck or re.search(rb"hidden=.[1t]|[<:]f[ >]", xml)):
            continue
        marks, row = found[sheet.get("name", "")], -1
        for _event, element in iterparse(io.BytesIO(xml)):
            hidden = element.get("hidden") in ("1", "true")
            if element.tag.endswith("}col") and hidden:
                marks.hidden_columns += range(int(element.attrib["min"]) - 1, min(int(element.attrib["max"]), _MOST))
            elif element.tag.endswith("}row"):
                row = int(element.get("r", row + 2)) - 1
                if hidden:
                    marks.hidden_rows.append(row)
                column = -1
                for cell in element:
                    column = _column_of(cell.attrib["r"]) if "r" in cell.attrib else column + 1
                    if cell.get("s", "0") in struck:
                        marks.struck_cells.append((row, column))
                    # A formula that gives the empty text has the type "str".
                    if cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t", "n") == "n":
                        marks.uncalculated_cells.append((row, column))
                element.clear()


def _struck_styles(styles: Element) -> set[str]:
    strikes = [font.find("{*}strike") for font in styles.iterfind("{*}fonts/{*}font")]
    fonts = {str(at) for at, line in enumerate(strikes) if line is not None and line.get("val") not in ("0", "false")}
    return {str(at) for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if style.get("fontId") in fonts}


def _column_of(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _read_ods(archive: ZipFile, found: defaultdict[str, Markings]) -> None:
    """OpenDocument 1.3, part 3, section 9.1."""
    xml = archive.read("content.xml")
    if not re.search(rb"visibility=|-spanned=|line-through-style=.[^n]", xml):
        return
    content = fromstring(xml)
    struck = {
        _attribute(style, "name")
        for style in content.iterfind("{*}automatic-styles/{*}style")
        if any(_attribute(looks, "text-line-through-style") not in ("", "none") for looks in style)
    }
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        marks = found[_attribute(table, "name")]
        for columns, element in _repeated(table.findall(".//{*}table-column"), "number-columns-repeated"):
            if _attribute(element, "visibility") in ("collapse", "filter"):
                marks.hidden_columns += columns
        for rows, element in _repeated(table.findall(".//{*}table-row"), "number-rows-repeated"):
            if _attribute(element, "visibility") in ("collapse", "filter"):
                marks.hidden_rows += rows
            for columns, cell in _repeated(list(element), "number-columns-repeated"):
                if len(cell) and _attribute(cell, "style-name") in struck:
                    marks.struck_cells += [(row, column) for row in rows for column in columns]
                down, across = (int(_attribute(cell, f"number-{way}-spanned") or 1) for way in ("rows", "columns"))
                if down * across > 1:
                    marks.merged.append(
                        ((rows.start, columns.start), (rows.start + down - 1, columns.start + across - 1))
                    )


def _repeated(elements: list[Element], count: str) -> list[tuple[range, Element]]:
    """Each element with the rows or columns that it stands for."""
    places, start = [], 0
    for element in elements:
        end = start + int(_attribute(element, count) or 1)
        places.append((range(start, min(end, _MOST)), element))
        start = end
    return places


def _attribute(element: Element, name: str) -> str:
    """In whichever namespace."""
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")
