"""Orders a shortlist of passages by meaning."""

from collections.abc import Sequence
from dataclasses import replace

from ..documents.passages import Passage
from ..meaning.base import Meaning, probability
from ..text.questions import is_long

# A title or heading that has the query's words makes each sentence below it look like an answer.
# These log-odds are taken from a sentence that has none of those words itself.
_ALL_LENT = 6.0


def rerank(meaning: Meaning, query: str, passages: Sequence[Passage]) -> list[Passage]:
    """Return the passages, the most relevant first.

    They keep BM25's order without a model, and for a long question, which it is not made for.
    """
    if meaning.understands(query) and not (is_long(query) and "?" in query):
        scores = meaning.relevance(query, [one.in_context(query) for one in passages])
        passages = [
            replace(one, score=probability(score - _ALL_LENT * one.lent(query)[1] ** 2))
            for one, score in zip(passages, scores, strict=True)
        ]
    return sorted(passages, key=lambda passage: -passage.score)
