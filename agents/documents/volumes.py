"""Cuts a very long file into volumes, so that a research loads and stores only those it uses."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from ...ontology.layout import Layout, Span
from .page import Page

LONGEST_WHOLE = 4_000_000
"""The characters up to which a text stays in one piece: some 1,500 printed pages."""
VOLUME = 500_000


def volumes(page: Page) -> Iterator[Page]:
    """Yield the page itself or, if it is very long, its volumes. No line or table is cut."""
    text, start, number = page.text, 0, 1
    if len(text) <= LONGEST_WHOLE:
        yield page
        return
    while start < len(text):
        end = text.find("\n", start + VOLUME) + 1 or len(text)
        if table := page.layout.table_at(end + 1):
            end = table.end
        yield _volume(page, start, end, number)
        start, number = end, number + 1


def _volume(page: Page, start: int, end: int, number: int) -> Page:
    def moved(span: Span | None) -> Span | None:
        return (span[0] - start, span[1] - start) if span and span[0] >= start else None

    layout = page.layout
    blocks = (
        one._replace(start=max(one.start - start, 0), end=min(one.end, end) - start)
        for one in layout.blocks
        if one.end > start and one.start < end
    )
    tables = (
        one._replace(
            start=one.start - start,
            end=one.end - start,
            caption=moved(one.caption),
            unit=moved(one.unit) if one.unit and one.unit[1] <= end else None,
        )
        for one in layout.tables
        if start <= one.start < end
    )
    places = (layout.place_at(start), *(one for one in layout.places if start < one.start < end))
    pages = page.page_starts[: bisect_right(page.page_starts, end)]
    return replace(
        page,
        text=page.text[start:end],
        volume=number,
        # Earlier pages begin at 0, so each page keeps its number.
        page_starts=tuple(max(offset - start, 0) for offset in pages),
        layout=Layout(
            tuple(blocks),
            tuple(tables),
            tuple(one._replace(start=max(one.start - start, 0)) for one in places),
        ),
        links=tuple(
            one._replace(start=one.start - start, end=one.end - start)
            for one in page.links
            if start <= one.start < end
        ),
    )
