"""A document's structure, as offsets into its text. Text outside every block is a paragraph."""

import json
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, get_args

from .node import Json

Span = tuple[int, int]
BlockKind = Literal[
    "heading", "paragraph", "item", "caption", "note", "comment",
    "reference", "contents", "unticked", "notice",
]  # fmt: skip
UNASSERTED: frozenset[BlockKind] = frozenset(("reference", "contents", "unticked", "notice"))
"""What a document shows without asserting it. It is never evidence."""


class Block(NamedTuple):
    """A stretch of text of one kind. A heading's `level` counts from 1."""

    start: int
    end: int
    kind: BlockKind
    level: int = 0


class Table(NamedTuple):
    """Lines of the form `| a | b |`, in which a merged cell is repeated wherever it applies.

    Attributes:
        header_rows: How many of the first rows head the columns.
        header_columns: How many of the first columns head the rows.
        caption: The text that introduces it.
        unit: Words outside the table that give its unit, such as "in millions".
        columns: In a spreadsheet, the number of each column, from 1.
        rows: In a spreadsheet, a row's index and number wherever the numbers skip.
    """

    start: int
    end: int
    header_rows: int = 1
    header_columns: int = 1
    caption: Span | None = None
    unit: Span | None = None
    columns: tuple[int, ...] = ()
    rows: tuple[tuple[int, int], ...] = ()


class Place(NamedTuple):
    """Where a slide, sheet, message or scanned page begins. It lasts until the next place."""

    start: int
    name: str
    ocr: bool = False


@dataclass(frozen=True)
class Layout:
    """The blocks, tables and places of a text, each in order."""

    blocks: tuple[Block, ...] = ()
    tables: tuple[Table, ...] = ()
    places: tuple[Place, ...] = ()

    def block_at(self, offset: int) -> Block | None:
        """Return the block that holds an offset, unless it is in a paragraph or table."""
        at = bisect_right(self.blocks, offset, key=_start)
        return self.blocks[at - 1] if at and offset < self.blocks[at - 1].end else None

    def table_at(self, offset: int) -> Table | None:
        """Return the table that holds an offset."""
        at = bisect_right(self.tables, offset, key=_start)
        return self.tables[at - 1] if at and offset < self.tables[at - 1].end else None

    def place_at(self, offset: int) -> Place:
        """Return the place of an offset, which has no name in most documents."""
        at = bisect_right(self.places, offset, key=_start)
        return self.places[at - 1] if at else Place(0, "")

    def headings_above(self, offset: int) -> tuple[Block, ...]:
        """Return the headings of the sections around an offset, outermost first."""
        at = bisect_right(self._outline, offset, key=lambda path: path[-1].start)
        return tuple(one for one in self._outline[at - 1] if one.end <= offset) if at else ()

    def stretch_at(self, offset: int) -> int:
        """Return a number that offsets share only if their headings, table and place are alike."""
        return bisect_right(self._breaks, offset)

    @cached_property
    def _breaks(self) -> list[int]:
        parts = (*(one for one in self.blocks if one.kind == "heading"), *self.tables)
        edges = {edge for part in parts for edge in (part.start, part.end)}
        return sorted(edges.union(place.start for place in self.places))

    @cached_property
    def _outline(self) -> list[tuple[Block, ...]]:
        paths: list[tuple[Block, ...]] = []
        for block in self.blocks:
            if block.kind == "heading":
                above = paths[-1] if paths else ()
                paths.append((*(one for one in above if one.level < block.level), block))
        return paths

    def to_json(self) -> Json:
        """Return it as it is stored."""
        parts = {"blocks": self.blocks, "tables": self.tables, "places": self.places}
        return Json(json.dumps(parts, separators=(",", ":"), ensure_ascii=False))


@lru_cache(maxsize=64)
def read_layout(stored: str | None) -> Layout:
    """Return a stored layout, or raise ValueError if it is malformed."""
    try:
        parts = json.loads(stored or "{}")
        return Layout(
            tuple(_block(*one) for one in parts.get("blocks", ())),
            tuple(_table(*one) for one in parts.get("tables", ())),
            tuple(
                Place(int(at), str(name), bool(ocr)) for at, name, ocr in parts.get("places", ())
            ),
        )
    except (TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise ValueError("not a layout") from error


def _start(part: Block | Table | Place) -> int:
    return part.start


def _block(start: Any, end: Any, kind: Any, level: Any) -> Block:
    if kind not in get_args(BlockKind):
        raise ValueError("not a kind of block")
    return Block(int(start), int(end), kind, int(level))


def _table(*fields: Any) -> Table:
    start, end, header_rows, header_columns, caption, unit, columns, rows = fields
    return Table(
        *_pair((start, end)),
        *_pair((header_rows, header_columns)),
        _pair(caption) if caption else None,
        _pair(unit) if unit else None,
        tuple(map(int, columns)),
        tuple(map(_pair, rows)),
    )


def _pair(numbers: Any) -> tuple[int, int]:
    first, second = numbers
    return int(first), int(second)
