"""A table's cells, each with the headers and unit that give it its meaning."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from ...ontology.layout import Span, Table
from .amounts import Amounts
from .headers import Entry, column_headers, split_row
from .signs import Sign, carried_signs
from .units import read_amount, without_unit

# A row with nothing but its first cell heads the rows below it, as far as their total.
_GROUP = re.compile(r"^\| (?:(?P<label>[^|\n]{1,150}(?<![. ])) \|(?:  \|)+$|(?i:total)\b)", re.M)
_SAYS_SOMETHING = re.compile(r"[^\W_]|[☑☒✓✔]")
_ROWS_SAMPLED = 30
_ROWS_UNDER_A_SIGN = 60  # A longer group is a list of records, in which no sign is left out.


class Cell(NamedTuple):
    """A cell below the header rows.

    Attributes:
        row: What heads its row, in words.
        column: What heads its column, in words.
        value: What it holds, with its sign and unit if it is an amount.
        sources: The spans of its headers and unit.
    """

    start: int
    end: int
    row: str
    column: str
    value: str
    is_amount: bool
    sources: tuple[Span, ...]

    @property
    def statement(self) -> str:
        """What it says, such as "Revenue, 2023: £1,102 million"."""
        label = ", ".join(filter(None, (self.row, self.column)))
        return f"{label}: {self.value}" if label else self.value

    @property
    def spans(self) -> tuple[Span, ...]:
        """The quotes that its statement rests on, in the text's order."""
        return tuple(sorted({*self.sources, (self.start, self.end)}))


class Grid:
    """Reads one table of a text. Rows are read only when they are asked for."""

    def __init__(self, text: str, table: Table) -> None:
        self.text, self.table = text, table
        self.head = list(islice(self.rows(), max(table.header_rows, 0)))
        self.body = text.find("\n", self.head[-1][-1].end) + 1 if self.head else table.start
        self.body = self.body if self.body or not self.head else table.end
        self._columns = column_headers(self.head, table.header_columns)
        self._cells = lru_cache(maxsize=2048)(self._read_row)
        self._signs = lru_cache(maxsize=64)(self._read_signs)

    def rows(self, start: int = 0, end: int | None = None) -> Iterator[list[Entry]]:
        """Yield the rows that begin in a stretch of the text, or all of them."""
        for line in self._lines(max(start, self.table.start), end):
            if row := split_row(self.text, line):
                yield row

    def cells(self, start: int = 0, end: int | None = None) -> Iterator[Cell]:
        """Yield the cells that say something, of the rows that begin in a stretch."""
        for line in self._lines(max(start, self.body), end):
            yield from self._cells(line)

    def cell_at(self, offset: int) -> Cell | None:
        """Return the cell that holds an offset, unless that is a header."""
        line = self.text.rfind("\n", 0, offset) + 1
        cells = self._cells(line) if line >= self.body else ()
        return next((cell for cell in cells if cell.start <= offset < cell.end), None)

    def position(self, offset: int) -> tuple[int, int]:
        """Return the row and column of an offset, from 0."""
        line = self.text.rfind("\n", 0, offset) + 1
        return self.text.count("\n", self.table.start, line), self.text.count("|", line, offset) - 1

    def _lines(self, start: int, end: int | None) -> Iterator[int]:
        end = self.table.end if end is None else min(end, self.table.end)
        if start > self.table.start:
            start = self.text.find("\n", start - 1, end) + 1 or end
        while start < end:
            yield start
            start = self.text.find("\n", start, end) + 1 or end

    @cached_property
    def _groups(self) -> list[re.Match[str]]:
        found = list(_GROUP.finditer(self.text, self.body, self.table.end))
        if found and found[0].start() == self.body:
            return found
        # Unless the table opens with a group, a plain label alone only lacks its values.
        return [one for one in found if (one["label"] or ":")[-1] == ":" or one["label"].isupper()]

    def _group(self, line: int) -> list[Entry]:
        at = bisect_right(self._groups, line - 1, key=lambda found: found.start())
        found = self._groups[at - 1] if at else None
        return [Entry(*found.span("label"), found["label"])] if found and found["label"] else []

    @cached_property
    def _headings(self) -> list[re.Match[str]]:
        return [one for one in self._groups if one["label"]]

    def _read_signs(self, count: int) -> dict[int, Sign]:
        """Return the signs of the rows that have `count` group headings above them."""
        heading = self._headings[count - 1] if count else None
        end = self._headings[count].start() if count < len(self._headings) else None
        rows = islice(self.rows(heading.start() if heading else self.body, end), _ROWS_UNDER_A_SIGN)
        return carried_signs(list(rows), heading["label"] if heading else "")

    def _sign(self, entry: Entry) -> Sign | None:
        count = bisect_right(self._headings, entry.start, key=lambda found: found.start())
        return self._signs(count).get(entry.start)

    @cached_property
    def _sample(self) -> list[list[Entry]]:
        return list(islice(self.rows(self.body), _ROWS_SAMPLED))

    @cached_property
    def _amounts(self) -> Amounts:
        alone = [[one for one in row if one.text] for row in self.head]
        shared = [row[0] for row in self.head] + [row[0] for row in alone if len(row) == 1]
        if outside := self.table.unit:
            shared.append(Entry(*outside, self.text[slice(*outside)]))
        return Amounts(self._sample, shared)

    @cached_property
    def _keys(self) -> set[int]:
        """The columns that only name rows: the first, and categories such as Adult and Child."""
        rows = self._sample
        keys: set[int] = set()
        for at in range(self.table.header_columns):
            keys.add(at)
            if 2 * len({entry.text for row in rows for entry in row[at : at + 1]}) > len(rows):
                return keys - {at} | {0}
        return keys

    def _read_row(self, line: int) -> tuple[Cell, ...]:
        row = split_row(self.text, line)
        if not any(entry.text for entry in row[1:]):
            is_note = row and not _GROUP.match(self.text, line) and row[0].text
            return (
                (Cell(row[0].start, row[0].end, "", "", row[0].text, False, ()),) if is_note else ()
            )
        group = self._group(line)
        return tuple(
            self._cell(row, column, group)
            for column, entry in enumerate(row)
            if column not in self._keys and _SAYS_SOMETHING.search(entry.text)
        )

    def _naming(self, row: Sequence[Entry], column: int) -> Sequence[int]:
        """Return the columns whose cells say which row a cell is in."""
        if self.table.header_columns:
            return range(min(column, self.table.header_columns))
        texts = (at for at, one in enumerate(row) if 0 < len(one.text) < 80 and at != column)
        return [at for at in texts if not read_amount(row[at].text)][:3] or range(min(column, 1))

    def _cell(self, row: Sequence[Entry], column: int, group: list[Entry]) -> Cell:
        entry, above = row[column], self._columns.get(column, [])
        # "Total Americas" needs no "Americas" in front of it.
        left = [one for one in group if one.text.rstrip(":").lower() not in row[0].text.lower()]
        for at in self._naming(row, column):
            header = row[at]
            # A bare number, such as a year or a clause's, says little without its column's name.
            named = self._columns.get(at, [])[-1:] if read_amount(header.text.rstrip(".")) else []
            if header.text and at not in self._keys:
                # It makes a statement of its own. With its bars, a quote of it is only a header.
                header = header._replace(start=header.start - 2, end=header.end + 2)
            left += [header._replace(text=" ".join(one.text for one in (*named, header)))]
            left += [one._replace(text="") for one in named]
        sources = [(one.start, one.end) for one in (*left, *above) if one.start < one.end]
        value, amount = entry.text, read_amount(entry.text)
        if amount:
            value, used = self._amounts.worded(amount, column, left, above, self._sign(entry))
            sources += [span for span in used if not any(a <= span[0] < b for a, b in sources)]
        labels = (
            dict.fromkeys(without_unit(one.text) if amount else one.text for one in headers)
            for headers in (left, above)
        )
        across, down = ([label.rstrip(":") for label in each if label] for each in labels)
        words = (", ".join(across), " ".join(down))
        return Cell(entry.start, entry.end, *words, value, bool(amount), tuple(sources))


@lru_cache(maxsize=512)
def grid_of(text: str, table: Table) -> Grid:
    """Return the reader of a table."""
    return Grid(text, table)
