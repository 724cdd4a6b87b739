"""A spreadsheet, a CSV file or pasted cells, as rows of text under a header."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from players.formats.columns import heading_score
from players.formats.facts import whole_number
from players.rules.names import tidy
from players.shared.files.text import decode
from players.shared.files.workbook import MAX_COLUMNS, MAX_ROWS, is_workbook, read_workbook
from players.shared.refusals import BadFile

MAX_BYTES = 5_000_000
_TOP = 40  # the header is looked for among so many rows
_TOO_LONG = f"The list is longer than {MAX_ROWS:,} lines."
_SEPARATORS = "\t;|,"


class Row(NamedTuple):
    line: int
    cells: list[str]  # up to the last one that is filled
    span: int = 0  # how many cells it had

    def cell(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""


class Sheet(NamedTuple):
    headings: list[str]  # none where no header is recognised
    rows: list[Row]  # those below the header that are not empty
    width: int
    span: int  # the header's number of cells, empty ones at its end included
    encoding: str = ""  # of a text file
    name: str = ""  # of a workbook's sheet
    names: tuple[str, ...] = ()  # of all its sheets that hold anything
    separator: str = ""


def read_sheet(data: bytes, encoding: str | None = None, name: str = "") -> Sheet:
    """Of a workbook: the sheet called `name`, or else the first with a header."""
    if len(data) > MAX_BYTES:
        raise BadFile(f"The file is larger than {MAX_BYTES // 10**6} MB, which is far more than an entry list needs.")
    if is_workbook(data):
        sheets = {title: _filled(enumerate(rows, 1)) for title, rows in read_workbook(data).items()}
        names = tuple(title for title, rows in sheets.items() if rows)
        if name not in names:
            name = max(names, key=lambda title: min(_header(sheets[title])[0], 2), default="")
        return _under_header(sheets.get(name, []))._replace(name=name, names=names)
    text, encoding = decode(data, encoding) if data else ("", "")
    if "\0" in text or re.match(r"\s*(%PDF|\{\\rtf|<[?!a-zA-Z][^\n]*>\s*[<\n]|[\[{]\s*[\[{\"])", text[:500]):
        raise BadFile("This is no entry list. Save it as CSV, XLSX, XLS or ODS, or paste its cells.")
    lines = re.split("\r\n|\r|\n", text, maxsplit=MAX_ROWS)
    # Spreadsheets save their empty rows too.
    if len(lines) > MAX_ROWS and lines.pop().strip(_SEPARATORS + " \r\n"):
        raise BadFile(_TOO_LONG)
    if any(re.match(r"001 [ \d]{3}\d .{70}|\[Event \"", line) for line in lines[:_TOP]):
        raise BadFile("This is a whole tournament. Use “Import a tournament” for TRF and PGN files.")
    separator = _separator(lines)
    return _under_header(_filled(_split(lines, separator)))._replace(encoding=encoding, separator=separator)


def _filled(rows: Iterable[tuple[int, list[str]]]) -> list[Row]:
    filled = []
    for line, cells in rows:
        if any(cells):
            if line > MAX_ROWS:
                raise BadFile(_TOO_LONG)
            cells = [tidy(cell) if cell else cell for cell in cells[:MAX_COLUMNS]]
            span = len(cells)
            while cells and not cells[-1]:
                cells.pop()
            # A ruled line under a header is as good as empty.
            if any(cell.strip("-=:_+| ") for cell in cells):
                filled.append(Row(line, cells, span))
    return filled


def _header(rows: list[Row]) -> tuple[int, int]:
    """The best score of a row near the top, and that row's place. A title such as "Players" is no header."""
    top = rows[:_TOP]
    single = 2 * sum(len(row.cells) == 1 for row in top) > len(top)
    scores = [heading_score(row.cells) if single or sum(map(bool, row.cells)) > 1 else 0 for row in top]
    best = max(scores, default=0)
    return best, scores.index(best) if best else -1


def _under_header(rows: list[Row]) -> Sheet:
    score, place = _header(rows)
    headings = rows[place].cells if score else []
    below = [row for row in rows[place + 1 :] if row.cells != headings]
    if not below:
        raise BadFile("The list holds no players.")
    width = max(len(headings), *(len(row.cells) for row in below))
    return Sheet(headings, below, width, rows[place].span if score else 0)


def _separator(lines: list[str]) -> str:
    """The one under which a header appears, or else the one that most lines have. None for lines typed freely."""
    top = list(islice((line[:5000] for line in lines if line.strip(_SEPARATORS + ' "')), _TOP))
    split = {
        mark: [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in top] for mark in _SEPARATORS
    }

    def score(mark: str) -> int:
        return max((heading_score([*map(tidy, cells)]) for cells in split[mark] if len(cells) > 1), default=0)

    if score(best := max(_SEPARATORS, key=score)):
        return best
    for mark in "\t;|":
        if 2 * sum(len(cells) > 1 for cells in split[mark]) >= len(top):
            return mark
    # A comma may belong to "Berg, Anna 1850", so it takes rows of one length, and more to go on:
    # a cell that is a number, or no space after any comma.
    rows = [cells for cells in split[","] if len(cells) > 1]
    even = 2 * len(rows) > len(top) and len({len(cells) for cells in rows}) == 1
    numbers = any(whole_number(cell.strip()) for cells in rows for cell in cells)
    return "," if even and (numbers or not re.search(r", |\d", "".join(top))) else ""


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    # The extra line shows up inside a cell if a quotation mark is never closed.
    ended = (f"{line}\n" for line in [*lines, "\0"])
    reader = csv.reader(ended, delimiter=separator or "\x1f", skipinitialspace=True)
    line = 1
    unclosed = "A quotation mark opens a cell here and is not closed."
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            # A cell may have several lines, but one that holds whole rows has swallowed them.
            if reader.line_num > line and any(
                "\0" in cell or ("\n" in cell and cell.count(separator or "\n") >= max(len(cells), 3)) for cell in cells
            ):
                raise BadFile(unclosed, line)
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise BadFile("A cell is far too long. Is a quotation mark not closed?", line) from None
