"""Recognises a file that a research has read before, though it has moved or is read anew."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from ...ontology.records import Document, Source
from ...store import GraphManager
from ...store.graph.evidence import source_id
from ...store.views.statements import source_of
from ..documents.page import Page
from ..documents.passages import Passage

_WORD = re.compile(r"[^\W_]+")
_CLAUSE_NUMBER = re.compile(r"^\(?\w{1,4}(?:\.\d+)*[.)]? ")


@dataclass(frozen=True)
class _Words:
    """A text without the spacing and punctuation in which two readers differ."""

    run: str
    counts: Counter[str]

    def has(self, text: str, other: "_Words") -> bool:
        """Say whether it has some words of another text, in this order or at least as often."""
        words = _WORD.findall(text)
        if f" {' '.join(words)} " in self.run:
            return True
        return all(self.counts[word] >= other.counts[word] for word in words)


@lru_cache(maxsize=64)
def _words(text: str) -> _Words:
    words = _WORD.findall(text)
    return _Words(f" {' '.join(words)} ", Counter(words))


def as_known(graph: GraphManager, page: Page) -> Page:
    """Return a file's page under the URL by which the research first knew its content."""
    if not page.url.startswith("file:") or graph.get_node(source_id(page.url)):
        return page
    for document in graph.search_nodes(Document):
        # Format 1 kept no hash of the file.
        if (page.digest and document.file_sha256 == page.digest) or (
            not document.file_sha256 and _same_words(document.text, page.text)
        ):
            source, _ = source_of(graph, document.id)
            if source and source.url.startswith("file:"):
                return replace(page, url=source.url, moved_to=page.url)
    moved = next(iter(graph.search_nodes(Source, moved_to=page.url)), None)
    return replace(page, url=moved.url, moved_to=page.url) if moved else page


def note_move(graph: GraphManager, page: Page) -> None:
    """Record where a file now is, so that it is still known after it has also been edited."""
    if page.moved_to:
        graph.update_node(source_id(page.url), moved_to=page.moved_to)


def _same_words(one: str, other: str) -> bool:
    is_near = abs(len(one) - len(other)) < len(one) / 2
    return is_near and _words(one).counts == _words(other).counts


def format_1_document(graph: GraphManager, page: Page, run: str) -> Document | None:
    """Return a file's stored text, if earlier runs read it only with the readers of format 1."""
    source = graph.get_node(source_id(page.url), Source) if page.digest else None
    earlier: list[tuple[str, Document]] = []
    for document in source.has_document if source else ():
        _, assessment = source_of(graph, document)
        if not assessment or assessment.run != run:
            retrieved = str(assessment.retrieved if assessment else "")
            earlier.append((retrieved, graph.require(document, Document)))
    if not earlier or any(document.file_sha256 for _, document in earlier):
        return None
    return max(earlier, key=lambda pair: pair[0])[1]


def _is_untouched(graph: GraphManager, old: Document, page: Page) -> bool:
    """Say whether a file is older than its stored text, and no word has taken another's place.

    Readers differ in what they leave out. A copy of another file may keep an early date.
    """
    _, assessment = source_of(graph, old.id)
    retrieved = assessment.retrieved if assessment else None
    if not (retrieved and page.modified and page.modified < retrieved.timestamp()):
        return False
    before, now = _words(old.text).counts.keys(), _words(page.text).counts.keys()
    return before <= now or now <= before


def was_there(graph: GraphManager, old: Document, passage: Passage) -> bool:
    """Say whether a passage is new only to the reader, and not to a file stored in format 1."""
    page = passage.page
    if _is_untouched(graph, old, page):
        return True
    block = page.layout.block_at(passage.start)
    if (block and block.kind in ("comment", "note")) or page.layout.place_at(passage.start).ocr:
        return True
    text = page.text[passage.start : passage.end]
    unnumbered = _CLAUSE_NUMBER.sub("", text) if block else text
    return _words(old.text).has(unnumbered, _words(page.text))


def is_still_there(graph: GraphManager, old: Document, quote: str, page: Page) -> bool:
    """Say whether a quote from format 1 is still in its source, however that is now laid out."""
    return _words(page.text).has(quote, _words(old.text)) or _is_untouched(graph, old, page)
