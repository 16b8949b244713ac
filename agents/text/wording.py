"""Compares two texts that are worded alike. Whether other words mean the same is left to models."""

import re

from .agreement import agree
from .cues import cue
from .language import detect_language
from .quantities import Mention, read_values
from .sentences import sentences_of
from .tagging import tag
from .terms import terms

_TOKEN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\w+(?:[.,]\d+)*|[$€£¥%]")


def is_negated(text: str) -> bool:
    """Say whether a text has a word of negation."""
    return bool(cue("negators").search(text))


def repeats(source: str, claim: str) -> bool:
    """Say whether a sentence of the source begins with the claim's words, in their order."""
    return any(_words(one).startswith(_words(claim)) for one in (source, *sentences_of(source)))


def negates(source: str, claim: str) -> bool:
    """Say whether the source has all the claim's terms in a sentence, but the opposite polarity."""
    wanted = set(terms(cue("negators").sub("", claim)))
    if len(wanted) < 2 or not wanted.issubset(terms(source)):
        return False
    stretches = [found for one in sentences_of(source) if (found := _stretch(one, wanted))]
    polarities = {is_negated(one) for one in stretches}
    return polarities == {not is_negated(claim)} and not repeats(source, claim)


def gives_other_value(source: str, claim: str) -> bool:
    """Say whether a sentence of the source begins like the claim, but for a figure or a date."""
    own, values = _without_values(claim)
    return any(
        own and theirs[: len(own)] == own and not _agree(values, others)
        for one in sentences_of(source)
        if is_negated(one) == is_negated(claim)
        for theirs, others in [_without_values(one)]
    )


def _stretch(sentence: str, wanted: set[str]) -> str | None:
    """Return the shortest stretch that has all the terms, with the word before it."""
    words = tag(sentence)
    last_seen: dict[str, int] = {}
    found: list[str] = []
    for place, word in enumerate(words):
        last_seen |= dict.fromkeys(wanted.intersection(word.terms), place)
        if wanted and len(last_seen) == len(wanted):
            found.append(sentence[words[max(0, min(last_seen.values()) - 1)].start : word.end])
    return min(found, key=len, default=None)


def _words(text: str) -> str:
    """Return the words in order, without case, punctuation or articles."""
    words = _TOKEN.findall(text.casefold())
    return "".join(f"{word} " for word in words if word not in ("the", "a", "an"))


def _agree(ours: list[Mention], theirs: list[Mention]) -> bool:
    return all(agree(one.value, other.value) for one, other in zip(ours, theirs, strict=False))


def _without_values(text: str) -> tuple[list[str], list[Mention]]:
    """Return a text's terms but for its values and negations, and the values."""
    language, values = detect_language(text), read_values(text)
    for value in reversed(values):
        text = text[: value.start] + text[value.end :]
    return terms(cue("negators").sub("", text), language), values
