"""Rows of values as CSV and XLSX that open rightly in Excel."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

Value = str | int | float | Decimal | None
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(rows: Iterable[Sequence[Value]]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and the apostrophe to leave a would-be formula as text."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value for value in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Iterable[Sequence[Value]]) -> bytes:
    """The first row is the header."""
    import xlsxwriter  # slow to import, and few requests need it

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for row_number, row in enumerate(rows):
            for column, value in enumerate(row):
                # Never write(), which makes formulas and links of some text.
                if isinstance(value, str):
                    sheet.write_string(row_number, column, value)
                elif value is not None:
                    sheet.write_number(row_number, column, value)
        sheet.autofit()
    return out.getvalue()
