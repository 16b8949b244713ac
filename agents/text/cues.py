"""Finds the words of `words/cues.toml`."""

import re
from functools import cache
from itertools import islice

from ...store.figures.numerals import EDGE
from .wordlists import word_lists


@cache
def cue(*names: str) -> re.Pattern[str]:
    """Return a pattern that finds any word of the named lists."""
    return re.compile(_in_lower_case(*names).pattern, re.IGNORECASE)


def has_cues(text: str, times: int, *names: str) -> bool:
    """Say whether a text uses words of the named lists that often. It is faster than `cue`."""
    return any(islice(_in_lower_case(*names).finditer(text.lower()), times - 1, None))


@cache
def _in_lower_case(*names: str) -> re.Pattern[str]:
    words = {word for name in names for word in word_lists("cues")[name]}
    choice = "|".join(sorted(words, key=lambda word: (-len(word), word)))
    return re.compile(rf"{EDGE}(?=\w)(?:{choice}){EDGE}")
