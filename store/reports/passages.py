"""Quotes within their surrounding text, so that a reader can check them without the source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...ontology.records import Document
from ..manager import GraphManager
from ..views.records import Quote
from .handout import Handout
from .links import passage_link
from .writers.manuscript import Fragment, Passage, Text

_CONTEXT = 300  # Characters on each side of a quote.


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
        if groups and quote.start - groups[-1][-1].end <= 2 * _CONTEXT:
            groups[-1].append(quote)
        else:
            groups.append([quote])
    return groups


def _passage(graph: GraphManager, handout: Handout, quotes: Sequence[Quote]) -> Passage:
    first, say = quotes[0], handout.wording
    entry, link = handout.entry_of(first), passage_link(first)
    return Passage(
        title=entry.title,
        credit=say.listed(
            entry.details, say.page(first), say.citing(first, handout.speakers.get(first.id))
        ),
        origin=Text(say("open_source"), link=link) if link else Text(entry.address),
        text=tuple(in_context(graph.require(first.document, Document).text, quotes)),
    )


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
