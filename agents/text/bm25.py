"""Okapi BM25 over lists of terms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import chain
from math import log

_K1 = 1.2
_B = 0.5  # Below the usual 0.75, as a short sentence is seldom the better answer.


class Bm25:
    """Scores a collection of texts for a query.

    A text may leave out the terms that the query lacks, if `lengths` says how many it had in all.

    Attributes:
        matches: The terms of the query that each text has.
    """

    def __init__(
        self, query: Iterable[str], texts: Sequence[Sequence[str]], lengths: Sequence[int] = ()
    ) -> None:
        wanted, size = frozenset(query), len(texts)
        self.matches = [*map(wanted.intersection, texts)]
        holding = Counter(chain.from_iterable(self.matches))
        self._idf = {t: log(1 + (size - holding[t] + 0.5) / (holding[t] + 0.5)) for t in wanted}
        self._texts, self._lengths = texts, lengths or [*map(len, texts)]
        self._mean_length = max(1, sum(self._lengths)) / max(1, size)

    def weight(self, terms: Iterable[str]) -> float:
        """Return the summed IDF of those of the terms that the query has."""
        return sum(self._idf[term] for term in sorted(self._idf.keys() & terms))

    def scores(self) -> list[float]:
        """Return each text's score."""
        rows = zip(self._texts, self._lengths, self.matches, strict=True)
        return [self._score(text, length) if matched else 0.0 for text, length, matched in rows]

    def best(self, most: int) -> list[int]:
        """Return the places of the best texts, the best first."""
        return nlargest(most, range(len(self._texts)), key=self.scores().__getitem__)

    def _score(self, text: Sequence[str], length: int) -> float:
        found = [*filter(self._idf.__contains__, text)]
        damping = _K1 * (1 - _B + _B * length / self._mean_length)
        score = 0.0
        for term in dict.fromkeys(found):
            count = found.count(term)
            score += self._idf[term] * count * (_K1 + 1) / (count + damping)
        return score
