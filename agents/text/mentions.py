"""Whether a text mentions a name, in full or as writers shorten it."""

from functools import lru_cache

from .tagging import is_common
from .terms import joined_terms


def mentions(text: str, name: str) -> bool:
    """Say whether the text has the name, or enough of it to tell what is meant."""
    said = _spaced(text)
    return any(short in said for short in _short_forms(name))


@lru_cache(maxsize=512)
def _short_forms(name: str) -> list[str]:
    """Return a surname, a company's first word, or else the start of a name of common words."""
    words = name.split()
    if not is_common(words[-1]):
        forms = words[-1:]
    elif not is_common(words[0]):
        forms = words if len(words) == 2 else words[:1]
    else:
        forms = [" ".join(words[:2])]
    return [spaced for spaced in map(_spaced, forms) if spaced.strip()] or [""]


@lru_cache(maxsize=256)
def _spaced(text: str) -> str:
    return f" {' '.join(joined_terms(text, 'en').split())} "
