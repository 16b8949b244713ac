"""Joins a reader's parts into one text, and records where each of them stands."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from urllib.parse import urljoin

from ...ontology.layout import UNASSERTED, Block, Layout, Place, Span, Table
from ...ontology.text import normalise
from ...store.tables.units import read_unit
from .errors import MAX_TEXT_BYTES, check_size
from .first_page import confirmed, filing_cover, from_first_page
from .metadata import Metadata
from .page import Link, Page
from .parts import Content, Part, Rows, Start, Text
from .splitting import split_tables
from .stopping import checkpoint
from .tables import header_columns, lines, tidied
from .unasserted import mark_unasserted

_LONGEST_CAPTION = 300
_LINES_ABOVE = 4
_PIECES_JOINED = 2_000


def page_of(content: Content, url: str, fallback: Metadata | None = None) -> Page:
    """Return the page of a reader's content. `fallback` fills what the document does not say."""
    writer = _Writer()
    writer.write(mark_unasserted(content.parts))
    text = writer.text()
    opening = "" if content.is_collection else text
    about = filing_cover(opening).completed_by(content.about)
    for guess in (
        Metadata(title=None if content.is_printed or not opening else writer.title),
        from_first_page(opening, is_printed=content.is_printed),
        Metadata(published=confirmed(content.saved, text)),
        fallback or Metadata(),
    ):
        about = about.completed_by(guess)
    return Page(
        url=about.url or url,
        text=text,
        title=about.title,
        publisher=about.publisher,
        published=about.published,
        authors=about.authors,
        doi=about.doi,
        page_starts=tuple(min(start, len(text)) for start in writer.page_starts),
        layout=Layout(tuple(writer.blocks), tuple(writer.tables), tuple(writer.places)),
        links=tuple(_absolute(writer.links, url if url.startswith("http") else about.url or url)),
        unread=tuple(content.unread),
    )


def _absolute(links: Iterable[Link], base: str) -> Iterator[Link]:
    for link in links:
        with suppress(ValueError):
            url = urljoin(base, link.url)
            if url.startswith(("http://", "https://")) and link.url[:1] not in "#":
                yield link._replace(url=url)


class _Writer:
    def __init__(self) -> None:
        self.title: str | None = None
        self.blocks: list[Block] = []
        self.tables: list[Table] = []
        self.places: list[Place] = []
        self.page_starts: list[int] = []
        self.links: list[Link] = []
        self._joined: list[str] = []
        self._pieces: list[str] = []
        self._size = self._paragraphs = 0
        self._above = deque[tuple[int, str]](maxlen=_LINES_ABOVE)
        self._waiting: list[Start | None] = []  # None is a page break.

    def text(self) -> str:
        return "".join(chain(self._joined, self._pieces))

    def write(self, parts: Iterable[Part]) -> None:
        for part in parts:
            checkpoint()
            if isinstance(part, Text):
                self._text(part)
            elif isinstance(part, Rows):
                for table in split_tables(part):
                    self._table(table)
            elif isinstance(part, Start):
                self._waiting.append(part)
                self._above.clear()
        self.page_starts += [self._size] * self._waiting.count(None)

    def _append(self, text: str, *, tight: bool = False) -> Span:
        gap = "" if not self._size else "\n" if tight else "\n\n"
        start = self._size + len(gap)
        self._pieces += (gap, text)
        self._size = start + len(text)
        check_size(self._size, MAX_TEXT_BYTES, "its text")
        if len(self._pieces) > _PIECES_JOINED:  # Many small strings take several times the memory.
            self._joined.append("".join(self._pieces))
            self._pieces = []
        for mark in self._waiting:
            if mark is None:
                self.page_starts.append(start)
            elif mark != (self.places[-1][1:] if self.places else Start()):
                self.places.append(Place(start, *mark))
        self._waiting = []
        return start, self._size

    def _text(self, part: Text) -> None:
        # Offsets count in normalised text, and joining two lines can put an accent after a letter.
        text = normalise(part.text)
        if not text:
            self._waiting += [None] * len(part.page_breaks)
            return
        start, end = self._append(text, tight=part.tight)
        self.page_starts += [start + offset for offset in part.page_breaks]
        at = 0
        for words, url in part.links:
            if words and (found := text.find(words, at)) >= 0:
                at = found + len(words)
                self.links.append(Link(start + found, start + at, url.strip()))
        if part.kind != "paragraph":
            last = self.blocks[-1] if self.blocks else None
            if last and last.kind == part.kind != "heading" and start - last.end <= 2:
                self.blocks[-1] = last._replace(end=end)
            else:
                self.blocks.append(Block(start, end, part.kind, part.level))
        if part.kind == "heading" and self.title is None and self._paragraphs < 3:
            self.title = text
        self._paragraphs += not part.tight
        if part.kind not in UNASSERTED:
            self._note_below(start, text)
            self._above.append((start, text))

    def _note_below(self, start: int, text: str) -> None:
        """Give a table the unit of a short note directly below it, if it has none."""
        table = self.tables[-1] if self.tables else None
        if table and not table.unit and start - table.end <= 2 and text.endswith((".", ")")):
            is_note = len(text) < 80 and not text.startswith("(")
            self.tables[-1] = table._replace(unit=_unit(start, text) if is_note else None)

    def _table(self, given: Rows) -> None:
        titles, table, columns = tidied(given)
        for title in titles:
            self._text(title if len(titles) <= _LINES_ABOVE else Text(title.text))
        if len(columns) < 2 or len(table.cells) == 1 and not table.numbers:
            for row in table.cells:
                self._text(Text(" ".join(dict.fromkeys(filter(None, row)))))
            return
        start, end = self._append("\n".join(map(normalise, lines(table.cells))))
        units = (_unit(*line) for line in reversed(self._above))
        numbers = table.numbers
        self.tables.append(
            Table(
                start,
                end,
                table.header_rows,
                header_columns(table.cells[table.header_rows :]),
                caption=self._caption(),
                unit=next(filter(None, units), None),
                columns=tuple(column + 1 for column in columns) if numbers else (),
                rows=tuple(
                    (at, n) for at, n in enumerate(numbers) if not at or n != numbers[at - 1] + 1
                ),
            )
        )
        # A sheet gives its unit once, at the top, for all of its tables.
        stated = [line for line in self._above if numbers and _unit(*line)]
        self._above.clear()
        self._above += stated

    def _caption(self) -> Span | None:
        """Return the last sentence above a table that says more than its unit."""
        for start, text in islice(reversed(self._above), 2):
            opening = text.rfind(". ", 0, -12) + 2 if ". " in text[12:-12] else 0
            is_unit = len(text) < 60 and text.startswith("(") and read_unit(text)
            if not is_unit and len(text) - opening <= _LONGEST_CAPTION:
                return start + opening, start + len(text)
        return None


def _unit(start: int, text: str) -> Span | None:
    """Return the span of a scale, such as "in millions", near the end of a line."""
    skipped = max(0, len(text) - _LONGEST_CAPTION)
    unit = read_unit(text[skipped:])
    start += skipped
    return (start + unit.start, start + unit.end) if unit and unit.scale else None
