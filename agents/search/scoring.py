"""How well each sentence of a sheet covers a query."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..text.concepts import Concept
from ..text.terms import terms
from .sheets import Sheet

# What a concept counts for when it is not in the sentence itself, but in ...
_IN_TITLE = 0.5
_NEXT_DOOR = 0.4
_IN_SHEET = 0.3
_LENGTH = 0.15
_USUAL_LENGTH = 16
_PHRASE = 0.1


@dataclass(frozen=True)
class Frequencies:
    """How many sentences a collection has, and how often each of a query's terms occurs in it."""

    sentences: int
    occurrences: Mapping[str, int]

    def weight(self, concept: Concept) -> float:
        """Return more for a rarer concept."""
        count = sum(
            self.occurrences.get(form, 0) * fully**4 for form, fully in concept.forms.items()
        )
        # The added sentences keep a word that is all over a few short texts from counting for nothing.
        return concept.emphasis * math.log(
            1 + (self.sentences + 50) / (count + 1 + self.sentences / 5000)
        )


class Scorer:
    """Gives sentences the share of a query's weight that they and their surroundings cover."""

    def __init__(self, concepts: Sequence[Concept], frequencies: Frequencies) -> None:
        weights = [frequencies.weight(concept) for concept in concepts]
        self._weights = [weight / sum(weights) for weight in weights]
        self._meanings: dict[str, list[tuple[int, float]]] = {}
        for number, concept in enumerate(concepts):
            for form, fully in concept.forms.items():
                self._meanings.setdefault(form, []).append((number, fully))

    def scores(self, sheet: Sheet) -> Iterator[float]:
        """Yield the score of each sentence, from 0 to 1."""
        sentences = [line.split() for line in sheet.lines]
        hits = [self._hits(sentence) for sentence in sentences]
        ground = self._ground(sheet, hits)
        floor = sum(self._weights[number] * credit for number, credit in ground.items())
        for place, own in enumerate(hits):
            credits = (
                {n: fully * _NEXT_DOOR for n, fully in hits[place - 1].items()} if place else {}
            )
            # A long sentence holds more words by chance.
            brevity = min(1.0, _USUAL_LENGTH / (len(sentences[place]) or 1)) ** _LENGTH
            credits |= {number: fully * brevity for number, fully in own.items()}
            gain = sum(
                self._weights[number] * max(0.0, credit - ground[number])
                for number, credit in credits.items()
            )
            yield floor + gain

    def _hits(self, sentence: Sequence[str]) -> dict[int, float]:
        hits: dict[int, float] = {}
        for form in sorted(self._meanings.keys() & sentence):
            for number, fully in self._meanings[form]:
                hits[number] = max(fully, hits.get(number, 0.0))
        return hits

    def _ground(self, sheet: Sheet, hits: Sequence[Mapping[int, float]]) -> dict[int, float]:
        """Return what each concept counts for anywhere on the sheet."""
        mentions: dict[int, float] = {}
        for own in hits:
            for number, fully in own.items():
                mentions[number] = mentions.get(number, 0.0) + fully**2
        ground = {
            number: _IN_SHEET * 1.5 * count / (count + 1) for number, count in mentions.items()
        }
        for number, fully in self._hits(terms(sheet.page.title or "", sheet.language)).items():
            ground[number] = max(_IN_TITLE * fully, ground.get(number, 0.0))
        return ground
