"""Pages cut into the units that are indexed and ranked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..documents.page import Page
from ..text.language import detect_language
from ..text.sentences import split_sentences
from ..text.tables import headings_of
from ..text.terms import terms

_CHARACTERS = 15_000


@dataclass(frozen=True)
class Sentence:
    """A sentence's offsets in its chunk, and its terms."""

    start: int
    end: int
    terms: Sequence[str]


@dataclass(frozen=True)
class Chunk:
    """A stretch of a page: a whole article, or a few pages of a long report."""

    page: Page
    language: str
    start: int
    end: int

    @property
    def text(self) -> str:
        """Its text."""
        return self.page.text[self.start : self.end]

    @property
    def sentences(self) -> Sequence[Sentence]:
        """Its sentences. Most chunks never match a query, so these are found only when needed."""
        return _sentences(self.text, self.language)


def read_chunks(page: Page) -> list[Chunk]:
    """Cut a page between paragraphs or, where it has none, between sentences."""
    text, start = page.text, 0
    chunks: list[Chunk] = []
    while start < len(text):
        end = min(len(text), start + _CHARACTERS)
        language = detect_language(text[start:end])
        if end < len(text):
            end = start + _last_break(text[start:end], language)
        chunks.append(Chunk(page, language, start, end))
        start = end
    return chunks


def _last_break(text: str, language: str) -> int:
    if line := text.rfind("\n", len(text) // 2) + 1:
        return line
    return max((start for start, _ in split_sentences(text, language)), default=0) or len(text)


@lru_cache(maxsize=256)
def _sentences(text: str, language: str) -> Sequence[Sentence]:
    spans = split_sentences(text, language)
    return [
        Sentence(start, end, terms(_worded(text, start, end), language)) for start, end in spans
    ]


def _worded(text: str, start: int, end: int) -> str:
    """Return a sentence, and a table's row with the words that head it."""
    return " ".join(text[a:b] for a, b in (*headings_of(text, start, end), (start, end)))
