"""How well each sentence of a chunk covers a query."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..text.concepts import Concept, without_joints
from ..text.terms import terms
from .chunks import Chunk
from .sought import Sought

# What a concept counts for when it is not in the sentence itself, but in ...
_IN_TITLE = 0.5
_NEXT_DOOR = 0.4
_IN_CHUNK = 0.45
_IN_CHUNK_OF_LONG = 0.3
_SHORT_NAME = 0.9
_STRAY_NAME = 0.5
_LENGTH = 0.15
_USUAL_LENGTH = 22
_PHRASE = 0.8
# Of a long query, a word that is all over a page singles out none of its sentences.
_COMMONPLACE = 0.8
_WORDS_PER_SENTENCE = 19


@dataclass(frozen=True)
class Frequencies:
    """How many words a collection has, and how often each of a query's terms occurs in it."""

    words: int
    occurrences: Mapping[str, int]

    def weight(self, concept: Concept) -> float:
        """Return more for a rarer concept."""
        count = sum(
            self.occurrences.get(form, 0) * fully**4 for form, fully in concept.forms.items()
        )
        sentences = self.words / _WORDS_PER_SENTENCE
        # The added sentences give some weight even to a word that is all over a few short texts.
        return concept.emphasis * math.log(1 + (sentences + 50) / (count + 1 + sentences / 5000))


class Scorer:
    """Gives sentences the share of a query's weight that they and their surroundings cover."""

    def __init__(self, sought: Sought, frequencies: Frequencies) -> None:
        concepts = without_joints(sought.concepts, frequencies.occurrences)
        self._commonplace = 1.0 if sought.is_plain else _COMMONPLACE
        self._in_chunk = _IN_CHUNK if sought.is_plain else _IN_CHUNK_OF_LONG
        weights = [frequencies.weight(concept) for concept in concepts]
        self._weights = [weight / sum(weights) for weight in weights]
        self._meanings: dict[str, list[tuple[int, float]]] = {}
        for number, concept in enumerate(concepts):
            for form, fully in concept.forms.items():
                self._meanings.setdefault(form, []).append((number, fully))
        names: dict[str, list[int]] = {}
        for number, concept in enumerate(concepts):
            if concept.name:
                names.setdefault(concept.name, []).append(number)
        self._names = [words for words in names.values() if len(words) > 1]
        self._pairs = {
            (one.term, other.term): min(self._weights[number : number + 2])
            for number, (one, other) in enumerate(pairwise(concepts))
            if not one.name or one.name != other.name
        }

    def scores(self, chunk: Chunk) -> Iterator[float]:
        """Yield the score of each sentence, from 0 to 1."""
        sentences = [sentence.terms for sentence in chunk.sentences]
        hits = [self._hits(sentence) for sentence in sentences]
        self._complete_names(hits)
        ground = self._ground(chunk, hits)
        mentions = Counter(number for own in hits for number in own)
        telling = {n: self._commonplace ** (1 - 1 / count) for n, count in mentions.items()}
        floor = sum(self._weights[number] * credit for number, credit in ground.items())
        for sentence, own, before in zip(sentences, hits, [{}, *hits], strict=False):
            if not (own or before):
                yield floor
                continue
            # A long sentence holds more words by chance.
            brevity = min(1.0, _USUAL_LENGTH / (len(sentence) or 1)) ** _LENGTH
            credits = {number: fully * _NEXT_DOOR for number, fully in before.items()}
            credits |= {number: fully * brevity * telling[number] for number, fully in own.items()}
            covered = floor + sum(
                self._weights[number] * max(0.0, credit - ground[number])
                for number, credit in credits.items()
            )
            yield covered + (1 - covered) * (self._in_order(sentence) if len(own) > 1 else 0)

    def _complete_names(self, hits: Sequence[dict[int, float]]) -> None:
        """Let a surname stand for a name given in full on the chunk, and a first name not."""
        for words in self._names:
            *first, last = words
            is_given = any(all(word in own for word in words) for own in hits if last in own)
            for own in filter(None, hits):
                if is_given and last in own:
                    own |= {word: own.get(word, _SHORT_NAME) for word in first}
                elif last not in own:
                    own |= {word: own[word] * _STRAY_NAME for word in first if word in own}

    def _in_order(self, sentence: Sequence[str]) -> float:
        """Return a bonus below 1 for words that stand side by side as they do in the query."""
        pairs = sorted(self._pairs.keys() & pairwise(sentence))
        return min(0.5, _PHRASE * sum(self._pairs[pair] for pair in pairs))

    def _hits(self, sentence: Sequence[str]) -> dict[int, float]:
        hits: dict[int, float] = {}
        for form in filter(self._meanings.__contains__, sentence):
            for number, fully in self._meanings[form]:
                hits[number] = max(fully, hits.get(number, 0.0))
        return hits

    def _ground(self, chunk: Chunk, hits: Sequence[Mapping[int, float]]) -> dict[int, float]:
        """Return what each concept counts for anywhere on the chunk."""
        mentions: dict[int, float] = {}
        for own in hits:
            for number, fully in own.items():
                mentions[number] = mentions.get(number, 0.0) + fully**2
        usual = 0.3 + len(hits) / 80
        ground = {
            number: self._in_chunk * count / (count + usual) for number, count in mentions.items()
        }
        for number, fully in self._hits(terms(chunk.page.title or "", chunk.language)).items():
            ground[number] = max(_IN_TITLE * fully, ground.get(number, 0.0))
        return ground
