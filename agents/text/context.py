"""Widening a quote until it can be read on its own."""

import re

from .sentences import split_sentences

_LEANS = re.compile(r"\W*(?:he|she|they|it|this|that|these|those|his|her|their|we|i)\b", re.I)


def with_context(text: str, start: int, end: int) -> tuple[int, int]:
    """Return the span, with the sentence before it if it leans on that."""
    if not _LEANS.match(text, start, end):
        return start, end
    window = max(0, start - 1_000)
    before = split_sentences(text[window:start])
    return (window + before[-1][0], end) if before else (start, end)
