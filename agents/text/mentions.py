"""Whether a text mentions a name, in full or as writers shorten it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .names import find_names, name_words, same_name
from .tagging import is_common
from .terms import joined_terms
from .wordlists import word_lists


def mentions(text: str, name: str) -> bool:
    """Say whether the text has the name, or enough of it to tell what is meant."""
    said = _spaced(text)
    return any(short in said for short in _short_forms(name)) or _has_surname(text, name)


def names_another(text: str, names: Sequence[str]) -> bool:
    """Say whether the text has, in place of one of these names, a like name of something else."""
    lacking = [name for name in names if " " in name and _spaced(name) not in _spaced(text)]
    others = [found.text for found in find_names(text)] if lacking else []
    others = [other for other in others if not any(same_name(other, name) for name in names)]
    return any(_are_siblings(name, other, text) for name in lacking for other in others)


def _are_siblings(name: str, other: str, text: str) -> bool:
    """Say whether they are as the Varn Dam is to the Nordvik Dam, or to the Varn Bridge."""
    own, its = set(name_words(name)), set(name_words(other))
    if not (own & its and own - its and its - own):
        return False
    if all(map(is_common, own & its)):
        return not any(_spaced(word) in _spaced(text) for word in own - its)
    return own ^ its <= word_lists("names")["landmarks"]


def uncapitalised_names(question: str) -> list[str]:
    """Return the word that tells which one is meant in "the varn dam", typed without capitals."""
    kinds = word_lists("names")["landmarks"]
    pairs = re.findall(r"\bthe ([a-z]+) ([a-z]+)\b", question) if question[1:].islower() else []
    return [word for word, kind in pairs if kind in kinds and not is_common(word)]


def _has_surname(text: str, name: str) -> bool:
    """Say whether a common word that ends a name stands as a name by itself, as "Swift" can."""
    *first, last = name.split() or [""]
    if len(first) != 1 or is_common(first[0]) or last not in text:
        return False
    if last.lower() in word_lists("names")["landmarks"]:
        return False
    before = re.findall(rf"(\w+ )?\b{re.escape(last)}\b", text)
    return any(not re.fullmatch(r"[A-Z]\w{3,} ", word) for word in before)


@lru_cache(maxsize=512)
def _short_forms(name: str) -> list[str]:
    """Return a surname, a company's first word, or else the start of a name of common words."""
    words = name.split()
    if not is_common(words[-1]):
        forms = words[-1:]
    elif not is_common(words[0]):
        forms = words[:1]
    else:
        forms = [" ".join(words[:2])]
    return [spaced for spaced in map(_spaced, forms) if spaced.strip()] or [""]


@lru_cache(maxsize=256)
def _spaced(text: str) -> str:
    return f" {' '.join(joined_terms(text, 'en').split())} "
