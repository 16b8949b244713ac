"""Which language a text is in."""

import re
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import Any

from .wordlists import word_lists

# The library has no type hints.
_cld2: Callable[..., Any] = import_module("pycld2").detect
_WORD = re.compile(
    r"(?:[^\W\d_]|[\u0900-\u0dff\u0e00-\u0e7f])+"
)  # Indic and Thai vowels are marks.
_SAMPLE = 1_000
# CLD2 takes some technical English for Latin or a constructed language.
_ISO_CODES = {"iw": "he", "jw": "jv"} | dict.fromkeys(
    ("un", "xx", "la", "ia", "ie", "eo", "vo"), "en"
)


def detect_language(text: str) -> str:
    """Return the text's ISO 639-1 code; English unless there is evidence of another language."""
    return _detect(text[:_SAMPLE])


@lru_cache(maxsize=4096)
def _detect(sample: str) -> str:
    words = _WORD.findall(sample)
    # Where CLD2 is unsure, its guess is mostly wrong for names, one word, or English stop words.
    ordinary = [word for word in words if not word[0].isupper()]
    guess = len(ordinary) > 1 or not "".join(ordinary).isascii()
    guess = guess and word_lists("function_words")["en"].isdisjoint(map(str.lower, words))
    code: str = _cld2(" ".join(words), isPlainText=True, bestEffort=guess)[2][0][1].partition("-")[
        0
    ]
    return _ISO_CODES.get(code, code) if len(code) == 2 and ordinary else "en"
