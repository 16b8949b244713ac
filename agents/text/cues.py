"""Finding the signal words of `words/cues.toml` and files like it."""

import re
from functools import cache

from ...ontology.numerals import LETTER
from .wordlists import word_lists

_EDGE = f"(?:(?<![{LETTER}])|(?![{LETTER}]))"


@cache
def cue(*names: str, file: str = "cues") -> re.Pattern[str]:
    """Return a pattern that finds any word of the named lists."""
    words = {word for name in names for word in word_lists(file)[name]}
    choice = "|".join(sorted(words, key=lambda word: (-len(word), word)))
    return re.compile(f"{_EDGE}(?:{choice}){_EDGE}", re.IGNORECASE)
