"""XLSX, XLS and ODS, read in a process of their own.

calamine lays a sheet out as a full rectangle, so a small file with one far-off cell can ask for more memory than
there is, and Rust then ends the process. That must not be the server's.
"""

import io
import json
import subprocess
import sys
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from players.shared.files.markings import Markings, is_ods, read_markings
from players.shared.messages import Message
from players.shared.refusals import BadFile

MAX_ROWS = 30_000  # empty ones included
MAX_COLUMNS = 500
UNCALCULATED = "#FORMULA"  # stands for a formula that was saved without its value
_UNPACKED = 100_000_000
_MEMORY = 600_000_000
_SECONDS = 15


class Worksheet(NamedTuple):
    rows: list[list[str]]  # each up to its last filled cell
    markings: Markings


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> dict[str, Worksheet]:
    """Each visible sheet, as text. It has one row past MAX_ROWS at most, and one cell past MAX_COLUMNS."""
    command = [sys.executable, "-m", __name__]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_SECONDS, check=True, cwd=Path(__file__).parents[3]
        )
    except subprocess.SubprocessError:
        raise BadFile(
            Message(
                "The spreadsheet cannot be read: it is damaged, protected by a password or far too large. "
                "Copy the players' cells and paste them instead."
            )
        ) from None
    sheets = json.loads(done.stdout)
    return {name: Worksheet(rows, Markings(**markings)) for name, (rows, markings) in sheets.items()}


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat()[:10] if isinstance(cell, date) else str(getattr(cell, "value", cell))  # an error, as #REF!


def _texts(row: list[Any]) -> list[str]:
    if not any(row):
        return []
    while row[-1] == "":
        row.pop()
    return [_text(cell) for cell in row[:MAX_COLUMNS] + row[MAX_COLUMNS:][-1:]]


def _main() -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum  # the server never loads it

    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS, or a lower limit already
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    data = sys.stdin.buffer.read()
    if data.startswith(b"PK") and sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > _UNPACKED:
        sys.exit(1)
    workbook, markings = CalamineWorkbook.from_filelike(io.BytesIO(data)), read_markings(data)
    sheets = {}
    for sheet in islice(workbook.sheets_metadata, 30):
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=not is_ods(data))
            if not is_ods(data):
                markings[sheet.name].merged = cells.merged_cell_ranges or []
            rows = [*map(_texts, cells.to_python(skip_empty_area=False, nrows=MAX_ROWS + 1, preserve_errors=True))]
            for row, column in markings[sheet.name].uncalculated_cells:
                if row < len(rows) and column < MAX_COLUMNS:
                    rows[row] += [""] * (column + 1 - len(rows[row]))
                    rows[row][column] = UNCALCULATED
            sheets[sheet.name] = rows, vars(markings[sheet.name])
    text = json.dumps(sheets)
    if len(text) > _UNPACKED // 4:
        sys.exit(1)
    sys.stdout.write(text)


if __name__ == "__main__":
    _main()
