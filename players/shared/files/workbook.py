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
from zipfile import ZipFile

from players.shared.refusals import BadFile

MAX_ROWS = 30_000  # empty ones included
MAX_COLUMNS = 200
_UNPACKED = 100_000_000
_MEMORY = 600_000_000
_SECONDS = 15


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> dict[str, list[list[str]]]:
    """The cells of each visible sheet, as text. Rows past MAX_ROWS + 1 and columns past MAX_COLUMNS are left out."""
    command = [sys.executable, "-m", __name__]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_SECONDS, check=True, cwd=Path(__file__).parents[3]
        )
    except subprocess.SubprocessError:
        raise BadFile(
            "The spreadsheet cannot be read: it is damaged, protected by a password or far too large. "
            "Copy the players' cells and paste them instead."
        ) from None
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat()[:10] if isinstance(cell, date) else str(getattr(cell, "value", cell))  # an error, as #REF!


def _main() -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS, or a lower limit already
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    data = sys.stdin.buffer.read()
    if data.startswith(b"PK") and sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > _UNPACKED:
        sys.exit(1)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    for sheet in islice(workbook.sheets_metadata, 30):
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            cells = workbook.get_sheet_by_name(sheet.name)
            rows = cells.to_python(skip_empty_area=False, nrows=MAX_ROWS + 1, preserve_errors=True)
            sheets[sheet.name] = [[_text(cell) for cell in row[:MAX_COLUMNS]] if any(row) else [] for row in rows]
    text = json.dumps(sheets)
    if len(text) > _UNPACKED // 4:
        sys.exit(1)
    sys.stdout.write(text)


if __name__ == "__main__":
    _main()
