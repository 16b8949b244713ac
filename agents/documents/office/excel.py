"""Excel workbooks, new and old, with each value as its cell shows it."""

import re
import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from typing import Any

import openpyxl
import xlrd  # pyright: ignore[reportMissingTypeStubs]
from openpyxl.utils.cell import range_boundaries

from ..errors import ENCRYPTED, Unreadable
from ..parts import Content, Merged, Part, Rows, Start
from ..stopping import checkpoint
from ..tables import check_cells
from ..typography import tidy
from .archives import office_metadata, open_archive
from .number_formats import shown

_xlrd: Any = xlrd
_MERGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")

Area = tuple[int, int, int, int]
"""The first column and row of merged cells, then the last, all from 1."""


def read_xlsx(data: bytes) -> Content:
    """Read each sheet, with the values that its formulas had when it was saved."""
    with open_archive(data) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # About features that it would lose if it saved the file.
        book = openpyxl.load_workbook(
            BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
        parts: list[Part] = []
        unread: list[str] = []
        for sheet in list[Any](book.worksheets):
            sheet.reset_dimensions()  # Some programs declare a wrong size.
            # The library's streaming mode does not give the merged cells.
            xml = archive.read(sheet._worksheet_path)
            merges: list[Any] = [range_boundaries(one.decode()) for one in _MERGE.findall(xml)]
            if _UNCALCULATED.search(xml):
                unread.append(
                    f"formulas in sheet {tidy(sheet.title)} have no values: save it in Excel"
                )
            del xml
            parts += sheet_parts(sheet.title, map(_xlsx_row, sheet.iter_rows()), merges)
        return Content(parts, office_metadata(archive), unread)


def _xlsx_row(row: Iterable[Any]) -> list[str]:
    return [
        "" if cell.value is None or cell.font.strike else shown(cell.value, cell.number_format)
        for cell in row
    ]


def read_xls(data: bytes) -> Content:
    """Read each sheet of a workbook in the format of Excel 97 to 2003."""
    try:
        book = _xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=StringIO())
    except _xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise Unreadable(ENCRYPTED) from error
        raise

    def text(cell: Any) -> str:
        style, value = book.xf_list[cell.xf_index], cell.value
        if cell.ctype == _xlrd.XL_CELL_ERROR or book.font_list[style.font_index].struck_out:
            return ""
        if cell.ctype == _xlrd.XL_CELL_DATE:
            moment = _xlrd.xldate_as_datetime(value, book.datemode)
            value = moment.time() if value < 1 else moment
        value = bool(value) if cell.ctype == _xlrd.XL_CELL_BOOLEAN else value
        return shown(value, book.format_map[style.format_key].format_str)

    parts: list[Part] = []
    for sheet in book.sheets():
        merges = [(left + 1, top + 1, right, low) for top, low, left, right in sheet.merged_cells]
        parts += sheet_parts(sheet.name, ([*map(text, row)] for row in sheet.get_rows()), merges)
    return Content(parts)


def sheet_parts(name: str, rows: Iterable[list[str]], merges: Iterable[Area]) -> Iterator[Part]:
    """Yield a sheet's name and its rows, given from the first on."""
    filled: dict[int, list[str]] = {}
    count = 0
    for number, row in enumerate(rows, 1):
        checkpoint()
        while row and not row[-1]:
            row.pop()
        if row:
            filled[number] = row
            check_cells(count := count + len(row))
    width = max(map(len, filled.values()), default=0)
    last = max(filled, default=0)
    for left, top, right, bottom in merges:
        text = "".join(filled.get(top, [])[left - 1 : left])
        right = min(right, width)
        for number in range(top, min(bottom, last) + 1) if text else ():
            check_cells(count := count + right - left)
            if row := filled.get(number):
                row += [""] * (right - len(row))
                row[left - 1 : right] = [text, *[Merged(text)] * (right - left)]
    yield Start(f"sheet {tidy(name)}")
    yield Rows(list(filled.values()), numbers=list(filled))
