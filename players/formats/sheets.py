"""A spreadsheet, a CSV file or pasted text, as rows of text under a header."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from players.formats.facts import whole_number
from players.formats.headings import (
    has_a_common_heading,
    heading_score,
    is_a_role,
    is_plainly_a_header,
    kinds_of,
)
from players.rules.names import fold, tidy
from players.shared.files.text import decode
from players.shared.files.workbook import MAX_COLUMNS, MAX_ROWS, Worksheet, is_workbook, read_workbook
from players.shared.messages import Large, Message
from players.shared.refusals import BadFile

MAX_BYTES = 5_000_000
_TOP = 40  # the header is looked for among so many rows
_TOO_LONG = Message("The list is longer than %(most)s lines.", most=Large(MAX_ROWS))
_TOO_WIDE = Message("A cell lies beyond column %(most)s, the last that can be read.", most=MAX_COLUMNS)
_EMPTY = Message("The list holds no players.")
_SEPARATORS = "\t;|,"


class Row(NamedTuple):
    line: int
    cells: list[str]  # up to the last one that is filled
    span: int = 0  # how many cells it had
    hidden: bool = False
    struck: frozenset[int] = frozenset()  # the places of its cells that are struck out
    banner: bool = False  # one of its cells is merged across columns

    def cell(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""


class Sheet(NamedTuple):
    headings: list[str]  # none where no header is recognised
    rows: list[Row]  # those below the header that are not empty
    width: int
    span: int = 0  # the header's number of cells, empty ones at its end included
    above: tuple[Row, ...] = ()  # the rows above the header
    hidden_columns: frozenset[int] = frozenset()
    encoding: str = ""  # of a text file
    name: str = ""  # of a workbook's sheet
    names: tuple[str, ...] = ()  # of all its sheets that hold anything
    separator: str = ""

    def heading(self, place: int) -> str:
        return self.headings[place] if place < len(self.headings) else ""

    def column_name(self, place: int) -> str:
        """Its number and its heading, or else its first cell."""
        example = next((cell for row in self.rows if (cell := row.cell(place))), "")
        return f"{place + 1}: {self.heading(place)[:30] or example[:24] + '…'}"


def read_sheet(data: bytes, encoding: str | None = None, name: str = "", separator: str = "") -> Sheet:
    """Of a workbook: the sheet called `name`, or else the first with a header. A `separator` overrules the guess."""
    if len(data) > MAX_BYTES:
        raise BadFile(
            Message(
                "The file is larger than %(most)s MB, which is far more than an entry list needs.",
                most=MAX_BYTES // 10**6,
            )
        )
    if is_workbook(data):
        return _read_workbook(data, name)
    text, encoding = decode(data, encoding) if data else ("", "")
    if "\0" in text:
        raise BadFile(Message("The file is not plain text: it has a zero byte. Save it as CSV, XLSX, XLS or ODS."))
    if re.match(r"\s*(%PDF|\{\\rtf|<[?!a-zA-Z][^\n]*>\s*[<\n]|[\[{]\s*[\[{\"])", text[:500]):
        raise BadFile(Message("This is no entry list. Save it as CSV, XLSX, XLS or ODS, or paste its cells."))
    lines = _lines(text)
    if any(re.match(r"001 [ \d]{3}\d .{70}|\[Event \"", line) for line in lines[:_TOP]):
        raise BadFile(Message("This is a whole tournament. Use “Import a tournament” for TRF and PGN files."))
    separator = separator or _separator(lines)
    return _under_header(_filled(_split(lines, separator)))._replace(encoding=encoding, separator=separator)


def read_typed(text: str) -> Sheet:
    """A player to each line, unless tabs or a header show that these are cells."""
    lines = _lines(text)
    if "\t" in text.strip() or _separator_of_header(_top(lines)):
        return read_sheet(text.encode(errors="replace"), "utf_8")
    return _under_header(_filled((number, [line]) for number, line in enumerate(lines, 1)))


def _lines(text: str) -> list[str]:
    lines = re.split("\r\n|\r|\n", text, maxsplit=MAX_ROWS)
    # Spreadsheets save their empty rows too.
    if len(lines) > MAX_ROWS and lines.pop().strip(_SEPARATORS + " \r\n"):
        raise BadFile(_TOO_LONG)
    return lines


def _read_workbook(data: bytes, name: str) -> Sheet:
    worksheets = read_workbook(data)
    sheets = {title: rows for title, worksheet in worksheets.items() if (rows := _marked_rows(worksheet))}
    if not sheets:
        raise BadFile(_EMPTY)
    if name not in sheets:
        name = max(sheets, key=lambda title: min(_header(sheets[title])[0], 2) * (len(sheets[title]) > 1))
    hidden = frozenset(worksheets[name].markings.hidden_columns)
    return _under_header(sheets[name])._replace(name=name, names=tuple(sheets), hidden_columns=hidden)


def _marked_rows(worksheet: Worksheet) -> list[Row]:
    rows, banners = worksheet.rows, set()
    for (top, left), (bottom, right) in worksheet.markings.merged:
        if right > left:
            banners.add(top)
        elif top < len(rows) and left < len(rows[top]):
            # A school's name, merged down beside its pupils, belongs to each of them.
            for below in filter(None, rows[top + 1 : bottom + 1]):
                below += [""] * (left + 1 - len(below))
                below[left] = rows[top][left]
    hidden, struck = set(worksheet.markings.hidden_rows), defaultdict(set)
    for at, place in worksheet.markings.struck_cells:
        struck[at].add(place)
    return [
        row._replace(hidden=at in hidden, struck=frozenset(struck.get(at, ())), banner=at in banners)
        for row in _filled(enumerate(rows, 1))
        for at in [row.line - 1]
    ]


def _filled(rows: Iterable[tuple[int, list[str]]]) -> list[Row]:
    filled = []
    for line, cells in rows:
        if any(cells):
            if line > MAX_ROWS:
                raise BadFile(_TOO_LONG)
            if any(map(str.strip, cells[MAX_COLUMNS:])):
                raise BadFile(_TOO_WIDE, line)
            cells = [tidy(cell) if cell else cell for cell in cells[:MAX_COLUMNS]]
            span = len(cells)
            while cells and not cells[-1]:
                cells.pop()
            # A ruled line under a header is as good as empty.
            if any(cell.strip("-=:_+|` ") for cell in cells):
                filled.append(Row(line, cells, span))
    return filled


def _header(rows: list[Row]) -> tuple[int, int]:
    """The score of the header and its place, or -1. A title such as "Players" is no header."""
    top = rows[:_TOP]
    if 2 * sum(len(row.cells) == 1 for row in top) > len(top) and not any(heading_score(r.cells) > 1 for r in top):
        top = top[:5]
        scores = [heading_score(row.cells) * (at < 2 or not is_a_role(row.cells[0])) for at, row in enumerate(top)]
    else:
        scores = [heading_score(row.cells) if sum(map(bool, row.cells)) > 1 else 0 for row in top]
    best = max(scores, default=0)
    # A second table further down may have more columns than the first.
    first = (at for at, row in enumerate(top) if scores[at] == best or is_plainly_a_header(row.cells))
    return best, next(first) if best else -1


def _under_header(rows: list[Row]) -> Sheet:
    score, place = _header(rows)
    headings = _with_group_names(rows[place].cells, rows[place - 1] if place else None) if score else []
    below: list[Row] = []
    moves: list[int] = []
    for row in rows[place + 1 :]:
        if score and row.cells == rows[place].cells:
            moves = []
        elif score and has_a_common_heading(row.cells) and is_plainly_a_header(row.cells):
            moves = _places_under(headings, row.cells)
        else:
            below.append(_moved(row, moves) if moves else row)
    if not below:
        raise BadFile(_EMPTY)
    width = max(len(headings), *(len(row.cells) for row in below))
    span = max(rows[place].span, len(headings)) if score else 0
    return Sheet(headings, below, width, span, tuple(rows[: max(place, 0)]))


def _with_group_names(headings: list[str], above: Row | None) -> list[str]:
    """Headings that stand twice take the row above to tell them apart: "Parent" or "Child" over "Surname"."""
    if not above or sum(map(bool, above.cells)) < 2:
        return list(headings)
    group, named = "", []
    for place, heading in enumerate(headings):
        group = above.cell(place) or group
        named.append(f"{group} {heading}".strip() if heading and headings.count(heading) > 1 else heading)
    return named


def _places_under(headings: list[str], later: list[str]) -> list[int]:
    """Where the columns of a later table belong among the first one's. Those that it lacks are added to `headings`."""
    places: list[int] = []
    for heading in later:
        free = [place for place in range(len(headings)) if place not in places]
        same = [place for place in free if fold(headings[place]) == fold(heading)]
        alike = [place for place in free if kinds_of([headings[place]]) & kinds_of([heading])]
        if not same and not alike:
            if len(headings) >= MAX_COLUMNS:
                raise BadFile(_TOO_WIDE)
            headings.append(heading)
        places.append([*same, *alike, len(headings) - 1][0])
    return places


def _moved(row: Row, moves: list[int]) -> Row:
    """Cells that have no heading in their own table go past all the others."""
    places = [*moves, *range(max(moves) + 1, max(moves) + 1 + len(row.cells) - len(moves))]
    by_place = {place: cell for place, cell in zip(places, row.cells, strict=False) if cell}
    cells = [by_place.get(place, "") for place in range(max(by_place) + 1)]
    return row._replace(cells=cells, struck=frozenset(places[at] for at in row.struck if at < len(places)))


def _top(lines: list[str]) -> list[str]:
    return list(islice((line[:5000] for line in lines if line.strip(_SEPARATORS + ' "')), _TOP))


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _separator_of_header(top: list[str]) -> str:
    def score(mark: str) -> int:
        rows = (_cells(line, mark) for line in top if mark in line)
        return max((heading_score([*map(tidy, cells)]) for cells in rows if len(cells) > 1), default=0)

    best = max(_SEPARATORS, key=score)
    return best if score(best) else ""


def _separator(lines: list[str]) -> str:
    """The one under which a header appears, or else the one that most lines have. None for lines typed freely."""
    top = _top(lines)
    if separator := _separator_of_header(top):
        return separator
    for mark in "\t;|":
        if 2 * sum(len(_cells(line, mark)) > 1 for line in top) >= len(top):
            return mark
    # A comma may belong to "Berg, Anna 1850", so it takes rows of one length, and more to go on:
    # a cell that is a number, or no space after any comma. In "Berg,Anna 1850" there is none either.
    rows = [cells for line in top if len(cells := _cells(line, ",")) > 1]
    even = 2 * len(rows) > len(top) and len({len(cells) for cells in rows}) == 1
    numbers = any(whole_number(cell.strip()) for cells in rows for cell in cells)
    typed = ", " in "".join(top) or (even and len(rows[0]) == 2 and re.search(r"\d", "".join(top)))
    return "," if even and (numbers or not typed) else ""


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    # The extra line shows up inside a cell if a quotation mark is never closed.
    ended = (f"{line}\n" for line in [*lines, "\0"])
    reader = csv.reader(ended, delimiter=separator or "\x1f", skipinitialspace=True)
    line = 1
    unclosed = Message("A quotation mark opens a cell here and is not closed.")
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
        raise BadFile(Message("A cell is far too long. Is a quotation mark not closed?"), line) from None
