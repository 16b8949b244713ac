"""Orders a shortlist of passages by meaning."""

from collections.abc import Sequence
from dataclasses import replace

from ..documents.passages import Passage
from ..meaning.base import Meaning, probability
from ..text.questions import is_long


def rerank(meaning: Meaning, query: str, passages: Sequence[Passage]) -> list[Passage]:
    """Return the passages, the most relevant first.

    They keep BM25's order without a model, and for a long question, which it is not made for.
    """
    if meaning.understands(query) and not (is_long(query) and "?" in query):
        scores = meaning.relevance(query, [one.in_context(query) for one in passages])
        passages = [replace(p, score=probability(s)) for p, s in zip(passages, scores, strict=True)]
    return sorted(passages, key=lambda passage: -passage.score)
