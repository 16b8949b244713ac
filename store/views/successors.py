"""Recognises a sentence in a later revision of its section, in which it may have a new id."""

import re
from collections.abc import Callable, Hashable, Sequence

from ...ontology.records import Sentence

# Tried in order: unchanged, the same words on other evidence, then reworded on the same evidence.
_KEYS: tuple[Callable[[Sentence], Hashable], ...] = (
    lambda one: one.id,
    lambda one: (one.text, one.uses),
    lambda one: one.text,
    lambda one: one.uses and (one.uses, one.kind, one.style == "cell", one.column),
    lambda one: one.uses,
    # A note that code words, with another date or count.
    lambda one: not one.uses and one.style == "prose" and re.sub(r"\d[\d-]*", "0", one.text),
)


def match_sentences(old: Sequence[Sentence], new: Sequence[Sentence]) -> dict[int, int]:
    """Map the index of each new sentence to that of the old one that it continues, if any."""
    matched: dict[int, int] = {}
    for key in _KEYS:
        taken = set(matched.values())
        free: dict[Hashable, list[int]] = {}
        for index, sentence in enumerate(old):
            if index not in taken and key(sentence):
                free.setdefault(key(sentence), []).append(index)
        for index, sentence in enumerate(new):
            if index not in matched and (candidates := free.get(key(sentence))):
                matched[index] = candidates.pop(0)
    return matched
