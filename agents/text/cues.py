"""Finds the words of `words/cues.toml`."""

import re
from functools import cache

from ...store.figures.numerals import EDGE
from .wordlists import word_lists


@cache
def cue(*names: str) -> re.Pattern[str]:
    """Return a pattern that finds any word of the named lists."""
    return re.compile(_in_lower_case(*names).pattern, re.IGNORECASE)


def count_cues(text: str, *names: str) -> int:
    """Count the words of the named lists. On a long text this is far faster than `cue`."""
    return len(_in_lower_case(*names).findall(text.lower()))


@cache
def _in_lower_case(*names: str) -> re.Pattern[str]:
    words = {word for name in names for word in word_lists("cues")[name]}
    choice = "|".join(sorted(words, key=lambda word: (-len(word), word)))
    return re.compile(f"{EDGE}(?:{choice}){EDGE}")
