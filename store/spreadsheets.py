"""Rows as CSV or as a workbook. No text in them is ever run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from ..ontology.text import normalise

Value = str | Decimal | None
Sheet = Sequence[Sequence[Value]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")
_LONGEST_CELL = 32_767  # Excel's limit.
_NARROWEST, _WIDEST = 10, 60


def to_csv(rows: Iterable[Sequence[Value]]) -> str:
    """Return CSV, with an apostrophe before what a spreadsheet would run as a formula."""

    def field(value: Value) -> str:
        text = format(value, "f") if isinstance(value, Decimal) else normalise(value or "")
        return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text

    out = io.StringIO()
    csv.writer(out).writerows(map(field, row) for row in rows)
    return out.getvalue()


def to_xlsx(sheets: Mapping[str, Sheet]) -> bytes:
    """Return a workbook. Each sheet's first row is its header, and all text is typed as text."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, out = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "B2"
        for y, row in enumerate(rows, 1):
            for x, value in enumerate(row, 1):
                is_text = isinstance(value, str)
                cell = sheet.cell(y, x, normalise(value)[:_LONGEST_CELL] if is_text else value)
                cell.font = Font(bold=y == 1)
                cell.alignment = Alignment(vertical="top", wrap_text=True)
                if is_text:
                    cell.data_type, cell.quotePrefix = "s", bool(_FORMULA.match(value))
                elif value is not None and abs(value) >= 10_000:
                    cell.number_format = "#,##0.00" if value % 1 else "#,##0"
        for x, column in enumerate(zip(*rows, strict=True), 1):
            longest = max(len(str(value or "")) for value in column)
            width = min(_WIDEST, max(_NARROWEST, longest * 1.3))
            sheet.column_dimensions[get_column_letter(x)].width = width
    book.save(out)
    return out.getvalue()
