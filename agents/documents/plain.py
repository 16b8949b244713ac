"""Plain text as paragraphs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...ontology.text import normalise
from .front_matter import split_front_matter
from .metadata import Metadata
from .parts import Content, Part, Rows, Text
from .wrapping import unwrap

_RULE = re.compile(r"[-=*_][-=*_ ]{2,}")
_TABLE_RULE = re.compile(r"[-=|+: ]+")
_SLAB = 500_000


def read_text(source: str) -> Content:
    """Read a text in which nothing but front matter, ruled lines and barred rows is markup."""
    fields, body = split_front_matter(source)
    return Content(text_parts(body), Metadata.from_fields(fields))


def text_parts(source: str) -> Iterator[Part]:
    """Yield the paragraphs of a text, with hard-wrapped lines joined."""
    for slab in slabs(source):
        lines = map(str.strip, slab.split("\n"))
        runs = groupby(lines, key=lambda line: bool(line) and not _RULE.fullmatch(line))
        blocks = [list(block) for is_text, block in runs if is_text]
        for block, paragraphs in zip(blocks, unwrap(blocks), strict=True):
            if table := barred_rows(block):
                yield table
            else:
                yield from (Text(text, tight=at > 0) for at, text in enumerate(paragraphs))


def barred_rows(lines: Sequence[str]) -> Rows | None:
    """Return the table of lines that all have bars between their cells."""
    if len(lines) < 2 or not (lines[0].startswith("+-") or "|" in lines[0]):
        return None
    rows = [line for line in lines if not _TABLE_RULE.fullmatch(line)]
    if len(rows) < 2 or not all("|" in row for row in rows):
        return None
    if not all(row[0] == "|" for row in rows) and len({row.count("|") for row in rows}) > 1:
        return None
    cells = (row.removeprefix("|").removesuffix("|").split("|") for row in rows)
    return Rows([[" ".join(cell.split()) for cell in row] for row in cells])


def slabs(source: str) -> Iterator[str]:
    """Yield a long text in normalised pieces cut between paragraphs, which bounds the memory."""
    start = 0
    while start < len(source):
        breaks = (
            source.find(mark, start + _SLAB, start + 4 * _SLAB)
            for mark in ("\n\n", "\n\r\n", "\n", "\r")
        )
        end = next((at + 1 for at in breaks if at >= 0), len(source))
        yield normalise(source[start:end]).replace("\xa0", " ").replace("\u202f", " ")
        start = end
