"""Okapi BM25 over lists of terms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from math import log

_K1 = 1.2
_B = 0.5  # Below the usual 0.75, as a short sentence is seldom the better answer.


class Bm25:
    """Scores texts for a query, with the statistics of a collection of such texts."""

    def __init__(self, query: Iterable[str], collection: Sequence[Sequence[str]]) -> None:
        wanted, size = set(query), len(collection)
        holding = Counter(chain.from_iterable(map(wanted.intersection, collection)))
        self._idf = {t: log(1 + (size - holding[t] + 0.5) / (holding[t] + 0.5)) for t in wanted}
        self._length = max(1, sum(map(len, collection))) / max(1, size)

    def weight(self, terms: Iterable[str]) -> float:
        """Return the summed IDF of those of the terms that the query has."""
        return sum(self._idf[term] for term in sorted(self._idf.keys() & terms))

    def score(self, text: Sequence[str]) -> float:
        """Return a text's score."""
        found = [*filter(self._idf.__contains__, text)]
        damping = _K1 * (1 - _B + _B * len(text) / self._length)
        score = 0.0
        for term in dict.fromkeys(found):
            count = found.count(term)
            score += self._idf[term] * count * (_K1 + 1) / (count + damping)
        return score
