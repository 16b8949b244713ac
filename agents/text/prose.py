"""Telling sentences that say something from a page's furniture."""

import re

from .wordlists import word_patterns

_NEARBY = 4_000
_STOP = re.compile(r"[.!。！…][\"”’'」』)\]]*(?:\[\d+\])*$")
_QUESTION = re.compile(r"[?？][\"”’'」]*$")


def substance(sentence: str) -> float:
    """Rate a sentence from 0, for boilerplate, to 1, for a whole statement."""
    patterns = word_patterns("boilerplate")
    if patterns["opening"].match(sentence) or patterns["anywhere"].search(sentence):
        return 0.0
    if _QUESTION.search(sentence):
        return 0.5
    # A Chinese or Japanese character says about as much as three letters, and takes three bytes.
    size = len(sentence.encode())
    if _STOP.search(sentence):
        return 0.8 if size < 25 or size > 600 else 1.0
    is_row = any(mark in sentence[:-1] for mark in "|\t:") and any(map(str.isdigit, sentence))
    return 0.85 if is_row or size > 110 else 0.6


def is_pull_quote(text: str, start: int, end: int) -> bool:
    """Say whether a span is speech on a line of its own that the page also has within a line."""
    if (
        text[start] not in '“"'
        or text[start - 1 : start].strip("\n")
        or text[end : end + 1].strip("\n")
    ):
        return False
    speech = text[start:end].strip('“”".,')
    others = (
        text.find(speech, max(0, start - _NEARBY), start),
        text.find(speech, end, end + _NEARBY),
    )
    return max(others) >= 0
