"""The parts of a page that can be evidence."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache

from ...ontology.layout import UNASSERTED, Block, Span, Table
from ...ontology.structure import Structure
from ...store.figures.figures import read_figures
from ...store.tables.grid import Cell, grid_of
from ..text.context import narration
from ..text.dates import read_dates
from ..text.language import detect_language
from ..text.names import find_names
from ..text.sentences import split_sentences
from ..text.terms import terms
from .page import Page

_LONGEST_CELL = 300  # A longer one is prose, and is read by the sentence.
_ITEM_NUMBER = re.compile(r"^\d{1,2}[.)] \Z", re.MULTILINE)
_WE = re.compile(r"\b(?:[Ww]e|([Oo]ur))\b")
_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(frozen=True)
class Passage:
    """A sentence or a table's cell, with how well it matches a query, from 0 to 1."""

    page: Page
    start: int
    end: int
    score: float = 0.0

    @cached_property
    def _within(self) -> Cell | None:
        table = self.page.layout.table_at(self.start)
        return grid_of(self.page.text, table).cell_at(self.start) if table else None

    @property
    def cell(self) -> Cell | None:
        """The cell that it is, if it is one."""
        cell = self._within if self.page.layout.tables else None
        is_whole = cell and (cell.start, cell.end) == (self.start, self.end)
        return cell if cell and is_whole and (cell.row or cell.column) else None

    @property
    def text(self) -> str:
        """What it says. This is what is ranked, read and stored as a statement."""
        return cell.statement if (cell := self.cell) else self.page.text[self.start : self.end]

    @property
    def spans(self) -> tuple[Span, ...]:
        """The quotes that it rests on, in order: with a cell, its unit and headers."""
        return cell.spans if (cell := self.cell) else ((self.start, self.end),)

    @property
    def value(self) -> Structure | None:
        """For a cell, its typed value, with its row as subject and its column as attribute."""
        return _structure(cell) if (cell := self.cell) else None

    @cached_property
    def context(self) -> str:
        """What it is about without saying so: title, file and folders, headings and caption."""
        page = self.page
        spans = [(one.start, one.end) for one in page.layout.headings_above(self.start)[-3:]]
        if table := page.layout.table_at(self.start):
            spans += filter(None, [table.caption])
            spans += [row[0][:2] for row in grid_of(page.text, table).head]
            spans += self._within.sources if self._within and not self.cell else ()
        place = page.layout.place_at(self.start).name
        named = place if "sheet " in place or "attachment " in place else ""
        labels = (*_names(page), named, *(page.text[start:end] for start, end in spans))
        return " > ".join(dict.fromkeys(filter(None, labels)))

    @property
    def is_sentence(self) -> bool:
        """Whether it ends as a sentence does, unlike a heading, a caption or a cell."""
        return self.text.rstrip("\"”’')").endswith((".", "!", "。"))

    @property
    def is_heading(self) -> bool:
        """Whether it is a title or a heading, which names a subject more than it asserts."""
        block = self.page.layout.block_at(self.start)
        return self.text == self.page.title or bool(block and block.kind == "heading")

    def as_read(self, query: str) -> str:
        """Return its text, with the query's name for an organisation that calls itself "we"."""
        text, publisher = self.text, self.page.publisher
        if publisher not in self.page.authors or not _WE.search(narration(text)):
            return text
        own = set(terms(publisher or "", "en"))
        names = (one.text for one in find_names(query) if own.issuperset(terms(one.text, "en")))
        name = next(names, None)
        return _WE.sub(lambda we: name + ("’s" if we[1] else ""), text, 1) if name else text

    def lent(self, query: str) -> tuple[str, float]:
        """Return those parts of its context that add a term of the query, and the share they add.

        A title that adds none would only make every sentence of its page look relevant.
        """
        asked = set(terms(query, "en"))
        lacking = asked.difference(terms(self.as_read(query), "en"))
        own = len(asked) - len(lacking)
        needed: list[str] = []
        for label in [*reversed(self.context.split(" > ")), self.page.publisher or ""]:
            if added := lacking.intersection(terms(label, "en")):
                needed.insert(0, label)
                lacking -= added
        if not needed:
            return "", 0
        return f"{' > '.join(needed)}: ", 1 - own / (len(asked) - len(lacking))

    def in_context(self, query: str) -> str:
        """Return it as a model should read it for a query."""
        return self.lent(query)[0] + self.as_read(query)


@lru_cache(maxsize=256)
def passages_of(page: Page, start: int = 0, end: int | None = None) -> tuple[Passage, ...]:
    """Return what a page asserts, in all of it or in a stretch, in order."""
    return tuple(read_passages(page, start, len(page.text) if end is None else end))


def read_passages(page: Page, start: int, end: int) -> Iterator[Passage]:
    """Yield the passages of a stretch, without keeping them."""
    return (Passage(page, *span) for span in _spans(page, start, min(end, len(page.text))))


def contexts_of(passages: Iterable[Passage]) -> Iterator[str]:
    """Yield the context of each of one page's passages. Neighbours mostly share theirs."""
    last, context = None, ""
    for one in passages:
        layout = one.page.layout
        # In a table, the prose of a long cell has that cell's headers too.
        is_own = layout.tables and not one.cell and layout.table_at(one.start)
        stretch = layout.stretch_at(one.start), one.start if is_own else None
        if stretch != last:
            last, context = stretch, one.context
        yield context


def asserts_nothing(page: Page) -> bool:
    """Say whether a page is empty, or little more than a notice about cookies or scripts."""
    notices = sum(one.end - one.start for one in page.layout.blocks if one.kind == "notice")
    return not page.text.strip() or (notices > 0 and len(page.text) - notices < 200)


def _spans(page: Page, start: int, end: int) -> Iterator[Span]:
    text = page.text
    language = detect_language(text[start:end])

    def sentences(left: int, right: int) -> Iterator[Span]:
        spans = split_sentences(text[left:right], language)
        return ((_with_number(page, left + a), left + b) for a, b in spans)

    position = start
    for part in _not_prose(page, start, end):
        yield from sentences(position, max(position, part.start))
        position = max(position, part.end)
        for cell in grid_of(text, part).cells(start, end) if isinstance(part, Table) else ():
            if cell.end - cell.start > _LONGEST_CELL:
                yield from sentences(cell.start, cell.end)
            else:
                yield cell.start, cell.end
    yield from sentences(position, end)


def _with_number(page: Page, start: int) -> int:
    """Move a sentence's start back to its item's number, by which people refer to a clause."""
    number = _ITEM_NUMBER.search(page.text, max(0, start - 5), start)
    return number.start() if number and page.layout.block_at(start) else start


def _not_prose(page: Page, start: int, end: int) -> list[Block | Table]:
    found: list[Block | Table] = []
    for parts in (page.layout.blocks, page.layout.tables):
        first = bisect_right(parts, start, key=lambda part: part.end)
        found += parts[first : bisect_right(parts, end - 1, key=lambda part: part.start)]
    kept = (one for one in found if isinstance(one, Table) or one.kind in UNASSERTED)
    return sorted(kept, key=lambda part: part.start)


@lru_cache(maxsize=256)
def _names(page: Page) -> tuple[str, ...]:
    """Return the page's title, after the names of its file and folders that add to it."""
    known = set(_WORD.findall((page.title or "").casefold()))
    adding = (name for name in page.names if not known >= set(_WORD.findall(name.casefold())))
    folders = (name for name in page.names[:-1] if name.isdecimal())
    return (*folders, *adding, page.title or "")


def _structure(cell: Cell) -> Structure:
    dates = {date.iso for date in read_dates(cell.column) or read_dates(cell.row)}
    time = dates.pop() if len(dates) == 1 else None
    figure = next(iter(read_figures(cell.value)), None) if cell.is_amount else None
    whole = [d for d in read_dates(cell.value) if d.end - d.start == len(cell.value) and d.month]
    value: Decimal | str = (whole[0].iso if whole else None) or cell.value
    if figure:
        value = Decimal(format((figure.value * figure.factor).normalize(), "f"))
    return Structure(
        subject=cell.row or None,
        attribute=cell.column or None,
        value=value,
        value_text=cell.value,
        unit=figure.unit if figure else None,
        time=time,
    )
