"""The parts of a page that can be evidence."""

from dataclasses import dataclass
from functools import lru_cache

from ..text.sentences import split_sentences
from .page import Page

Span = tuple[int, int]


@dataclass(frozen=True)
class Passage:
    """One thing that a page asserts, with how well it matches a query, from 0 to 1."""

    page: Page
    start: int
    end: int
    score: float = 0.0

    @property
    def text(self) -> str:
        """What it says. This is what is ranked, read and stored as a statement."""
        return self.page.text[self.start : self.end]

    @property
    def spans(self) -> tuple[Span, ...]:
        """The quotes that it rests on, in the page's order."""
        return ((self.start, self.end),)

    @property
    def context(self) -> str:
        """What it is about without saying so: its page's title."""
        return self.page.title or ""


@lru_cache(maxsize=256)
def passages_of(page: Page, start: int = 0, end: int | None = None) -> tuple[Passage, ...]:
    """Return the passages of a page, or of a stretch of it, in order."""
    spans = split_sentences(page.text[start:end])
    return tuple(Passage(page, start + left, start + right) for left, right in spans)
