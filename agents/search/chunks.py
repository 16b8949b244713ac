"""Pages cut into the units that are indexed and ranked."""

from dataclasses import dataclass

from ..documents.page import Page
from ..text.language import detect_language
from ..text.sentences import split_sentences

_CHARACTERS = 15_000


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


def read_chunks(page: Page, size: int = _CHARACTERS) -> list[Chunk]:
    """Cut a page between paragraphs or, where it has none, between sentences."""
    text, start = page.text, 0
    chunks: list[Chunk] = []
    while start < len(text):
        end = min(len(text), start + size)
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
