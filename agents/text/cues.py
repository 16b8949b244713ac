"""Finds the words of `words/cues.toml`."""

import re
from functools import cache

from ...store.figures.numerals import EDGE
from .wordlists import word_lists


@cache
def cue(*names: str) -> re.Pattern[str]:
    """Return a pattern that finds any word of the named lists."""
    words = {word for name in names for word in word_lists("cues")[name]}
    choice = "|".join(sorted(words, key=lambda word: (-len(word), word)))
    return re.compile(f"{EDGE}(?:{choice}){EDGE}", re.IGNORECASE)
