"""CSV and TSV files."""

import csv
import re
from collections import Counter
from io import StringIO
from itertools import islice

from .errors import MAX_TEXT_BYTES, Unreadable
from .parts import Content, Rows
from .stopping import checkpoint
from .tables import check_cells
from .typography import tidy

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?\r?\n')  # Excel's way to name the delimiter.
_ROWS_SAMPLED = 200


def read_csv(source: str) -> Content:
    """Read the rows as a sheet, whichever delimiter they have."""
    csv.field_size_limit(MAX_TEXT_BYTES)
    declared = _DECLARED.match(source)
    source = source[declared.end() :] if declared else source
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda one: _fit(source, one))
    reader = _reader(source, delimiter)
    rows: list[list[str]] = []
    cells = line = 0
    for row in reader:
        checkpoint()
        check_cells(cells := cells + len(row))
        # A cell that took in the rest of the file ends with the file's own last line.
        if reader.line_num > line + 1 and source.endswith(row[-1]) and "\n" in row[-1].strip():
            raise Unreadable(f"a quotation mark on line {line + 1} is never closed: close it")
        line = reader.line_num
        rows.append([tidy(cell) for cell in row])
    return Content([Rows(rows, 1, range(1, len(rows) + 1))])


def _reader(source: str, delimiter: str):
    return csv.reader(StringIO(source, newline=""), delimiter=delimiter, skipinitialspace=True)


def _fit(source: str, delimiter: str) -> int:
    """Count the rows that a delimiter cuts into the same number of cells."""
    rows = islice(_reader(source[:100_000], delimiter), _ROWS_SAMPLED)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
