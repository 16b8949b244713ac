"""Pages cut into the units that are indexed and ranked."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..text.language import detect_language
from ..text.sentences import split_sentences
from ..text.terms import terms
from .base import Page

_SENTENCES_PER_SHEET = 120


@dataclass(frozen=True)
class Sheet:
    """A run of a page's sentences: a whole article, or a few pages of a long report.

    Attributes:
        bounds: The start and the end of each sentence in turn.
        lines: The terms of each sentence, parted by spaces.
    """

    page: Page
    language: str
    bounds: Sequence[int]
    lines: Sequence[str]


def read_sheets(page: Page) -> list[Sheet]:
    """Split a page into sentences and those into terms."""
    text = page.text
    language = detect_language(text)
    spans = split_sentences(text, language)
    sheets: list[Sheet] = []
    for first in range(0, len(spans), _SENTENCES_PER_SHEET):
        run = spans[first : first + _SENTENCES_PER_SHEET]
        lines = [" ".join(terms(text[start:end], language)) for start, end in run]
        sheets.append(Sheet(page, language, [bound for span in run for bound in span], lines))
    return sheets
