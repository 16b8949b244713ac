"""Quotes and statements, joined with the nodes that describe them."""

from dataclasses import dataclass, replace

from ...ontology.structure import Structure
from ...ontology.values import PartialDate, SentenceStyle

WEAK = 0.4
"""The quality below which a source counts as weak."""


@dataclass(frozen=True, kw_only=True)
class Quote:
    """A piece of evidence with its offsets and its source.

    Attributes:
        origin: The source that this one copies, or else the source itself.
        quality: This research's rating of the source, from 0 to 1.
        place: Its slide, its message, or its sheet and cell.
        ocr: It was read from a picture, and may be misread.
        cell: For a table's cell, what it says with its headers and unit.
        headers: For a cell, the offsets of those headers and that unit.
        under: The heading above it, and the caption of its table.
    """

    id: str
    text: str
    document: str = ""
    start: int = 0
    end: int = 0
    page: int | None = None
    snippet: bool = False
    source: str = ""
    origin: str = ""
    url: str = ""
    title: str | None = None
    publisher: str | None = None
    published: PartialDate | None = None
    quality: float = 0.5
    authors: tuple[str, ...] = ()
    doi: str | None = None
    place: str = ""
    ocr: bool = False
    cell: str | None = None
    headers: tuple[tuple[int, int], ...] = ()
    under: tuple[str, ...] = ()

    @property
    def style(self) -> SentenceStyle:
        """How a report sets it. A cell is worded by code, so it gets no quotation marks."""
        return "prose" if self.cell else "quote"

    @property
    def locator(self) -> str:
        """Where it is in its source, such as "p. 3, OCR" or "sheet Costs, cell B4"."""
        page = f"p. {self.page}" if self.page else ""
        return ", ".join(filter(None, (page, self.place, "OCR" if self.ocr else "")))

    @property
    def copied(self) -> bool:
        """Whether its source copies another."""
        return self.origin != self.source


@dataclass(frozen=True, kw_only=True)
class StatementView:
    """A statement with its quotes. All of them come from one document.

    Attributes:
        quotes: In the document's order. Only an unverified statement has none.
        twin: The statement that this one duplicates, or else its own id.
        relays: The source whose word it only passes on, as a news story does an audit's.
        relevance: From 0 to 1, for the query under which it was read, or its best.
        answer: Its words that answer that query.
        rejected: A person's ruling has set it aside.
        withdrawn: Its source no longer says it.
        pinned: A person chose it as evidence.
    """

    id: str
    text: str
    quotes: tuple[Quote, ...] = ()
    structure: Structure = Structure()
    speaker: str | None = None
    entities: tuple[str, ...] = ()
    queries: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    twin: str = ""
    relays: str | None = None
    relevance: float = 0.5
    answer: str | None = None
    rejected: bool = False
    withdrawn: bool = False
    pinned: bool = False

    @property
    def copied(self) -> bool:
        """Whether its source copies another."""
        return any(quote.copied for quote in self.quotes)

    @property
    def story(self) -> str:
        """The source that it counts as: the one it relays or copies, or else its own."""
        return self.relays or self.quotes[0].origin

    @property
    def said(self) -> tuple[Quote, ...]:
        """Its quotes as they are read: a cell as its statement, without the loose headers."""
        headers = {span for quote in self.quotes for span in quote.headers}
        return tuple(
            replace(quote, text=quote.cell) if quote.cell else quote
            for quote in self.quotes
            if quote.cell or (quote.start, quote.end) not in headers
        )

    @property
    def quoted(self) -> str:
        """Its quotes as one text."""
        return " ".join(quote.text for quote in self.said)

    @property
    def usable(self) -> bool:
        """Whether a report may assert it."""
        return bool(self.quotes) and not (self.rejected or self.withdrawn)
