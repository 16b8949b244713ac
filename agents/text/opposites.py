"""Words that say the opposite of each other."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from .terms import terms
from .wordlists import word_lists

_PREFIXES = ("un", "non", "non-", "dis", "il", "ir")


@cache
def _opposites() -> dict[str, set[str]]:
    lists = {k: set(terms(" ".join(v), "en")) for k, v in word_lists("opposites").items()}
    opposites: defaultdict[str, set[str]] = defaultdict(set)
    for name, stems in lists.items():
        for stem in stems:
            opposites[stem] |= lists[name[4:] if name.startswith("not_") else f"not_{name}"]
    return dict(opposites)


@lru_cache(maxsize=4096)
def _senses(text: str) -> dict[str, str]:
    """Map the stem of each word, with a "-" before it for a negating prefix, to the word."""
    senses: dict[str, str] = {}
    for word in re.findall(r"(?:[Nn]on-)?[^\W\d]+", text):
        stems = terms(word, "en")
        for prefix in _PREFIXES:
            if word.lower().startswith(prefix) and len(word) > len(prefix) + 4:
                senses |= {f"-{stem}": word for stem in terms(word[len(prefix) :], "en")}
        if len(stems) == 1:
            senses[stems[0]] = word
    return senses


def opposite_words(a: str, b: str) -> tuple[str, str] | None:
    """Return a word that only the first text has, and its opposite that only the second has."""
    left, right = _senses(a), _senses(b)
    for stem, word in left.items():
        against = {*_opposites().get(stem, ()), stem[1:] if stem[0] == "-" else f"-{stem}"}
        found = sorted(against & right.keys())
        if found and stem not in right and not against & left.keys():
            return word, right[found[0]]
    return None
