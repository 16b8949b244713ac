"""Quotes within their surrounding text, so that a reader can check them without the source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...ontology.records import Document
from ..manager import GraphManager
from ..tables.stored import TableView, table_of
from ..views.records import Quote
from .handout import Handout
from .writers.manuscript import Fragment, Passage, Text

_CONTEXT = 300  # Characters on each side of a quote.
_ROWS = 3  # Rows of a table on each side of a quoted cell.
_COLUMNS = 3


def passages(graph: GraphManager, handout: Handout, quotes: Iterable[Quote]) -> tuple[Passage, ...]:
    """Return the quotes in context. Those that stand close together share a passage."""
    ordered = sorted(
        set(quotes), key=lambda one: (handout.entry_of(one).number, one.document, one.start)
    )
    return tuple(
        _passage(graph, handout, near)
        for _, same_document in groupby(ordered, lambda one: one.document)
        for near in _neighbours(same_document)
    )


def _neighbours(quotes: Iterable[Quote]) -> list[list[Quote]]:
    groups: list[list[Quote]] = []
    for quote in quotes:
        last = groups[-1][-1] if groups else None
        if last and quote.start - last.end <= 2 * _CONTEXT and not (quote.cell or last.cell):
            groups[-1].append(quote)
        else:
            groups.append([quote])
    return groups


def _passage(graph: GraphManager, handout: Handout, quotes: Sequence[Quote]) -> Passage:
    first, say = quotes[0], handout.wording
    entry, link = handout.entry_of(first), handout.link_to(first)
    document = graph.require(first.document, Document)
    table = table_of(document, first.start, _ROWS) if len(quotes) == 1 else None
    speaker = say.citing(first, handout.speakers.get(first.id))
    return Passage(
        title=entry.title,
        credit=say.listed(entry.details, say.locator(first), speaker),
        origin=Text(say("open_source"), link=link) if link else Text(entry.address),
        text=(_caption(table),) if table else tuple(in_context(document.text, quotes)),
        cell=first.cell,
        table=_cut(table) if table else (),
        header_rows=table.header_rows if table else 0,
    )


def _caption(table: TableView) -> Fragment:
    unit = "" if table.unit in table.caption else table.unit
    return Fragment("\n".join(filter(None, (table.caption[-_CONTEXT:], unit))))


def _cut(table: TableView) -> tuple[tuple[Fragment, ...], ...]:
    """Keep the first column and those around the quote, so that a phone shows them all."""
    width = max(map(len, table.rows))
    start = max(1, min(table.marked[1] - _COLUMNS // 2, width - _COLUMNS))
    end = start + _COLUMNS

    def row(y: int, texts: Sequence[str]) -> tuple[Fragment, ...]:
        cells = [Fragment(text, (y, x) == table.marked) for x, text in enumerate(texts)]
        gap = [Fragment("" if y else "…")]
        return (*cells[:1], *gap * (start > 1), *cells[start:end], *gap * (end < width))

    return tuple(row(y, texts) for y, texts in enumerate(table.rows))


def in_context(text: str, quotes: Sequence[Quote]) -> Iterator[Fragment]:
    """Yield the quotes, given in order, and the text around them, cut between words."""
    start, end = quotes[0].start, max(one.end for one in quotes)
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "… " + re.sub(r"^\S{0,30}\s+", "", before)
    if end + _CONTEXT < len(text):
        after = re.sub(r"\s+\S{0,30}\Z", "", after) + " …"
    yield _unquoted(before.lstrip())
    for quote in quotes:
        if quote.start > start:
            yield _unquoted(text[start : quote.start])
        if quote.end > start:
            yield Fragment(text[max(start, quote.start) : quote.end], quoted=True)
            start = quote.end
    yield _unquoted(after.rstrip())


def _unquoted(text: str) -> Fragment:
    return Fragment(re.sub(r"\n\s+", "\n", text))
