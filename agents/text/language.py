"""Which language a text is in, told by its script and its function words."""

import re
from functools import lru_cache

from .wordlists import word_lists

_SAMPLE = 1_000
_PLAINLY_ENGLISH = 4
_WORD = re.compile(r"[^\W\d_]+")
_KANA = re.compile("[\u3041-\u30fa]")
_HAN = re.compile("[\u3400-\u9fff]")
_SCRIPTS = {
    "ko": re.compile("[\uac00-\ud7a3]"),
    "ru": re.compile("[\u0400-\u04ff]"),
    "el": re.compile("[\u0370-\u03ff]"),
    "he": re.compile("[\u05d0-\u05ea]"),
    "ar": re.compile("[\u0620-\u064a]"),
    "hi": re.compile("[\u0900-\u097f]"),
    "th": re.compile("[\u0e00-\u0e7f]"),
}
_OTHER_SCRIPT = re.compile("[\u0370-\u0e7f\u3041-\ud7a3]")
_LATIN = ("de", "fr", "es", "it", "pt", "nl")


def detect_language(text: str) -> str:
    """Return the text's ISO 639-1 code; English unless there is evidence of another language."""
    return _detect(text[:_SAMPLE])


@lru_cache(maxsize=4096)
def _detect(sample: str) -> str:
    has_script = _OTHER_SCRIPT.search(sample)
    if not has_script and sample.count(" the ") >= _PLAINLY_ENGLISH:
        return "en"
    words = _WORD.findall(sample.lower())
    if has_script and (language := _by_script(sample, words)):
        return language
    lists = word_lists("function_words")
    distinct = set(words)
    other = max(_LATIN, key=lambda code: len(distinct & lists[code]))
    # One foreign word proves nothing: "die", "war" and "Los" occur in English too.
    own, english = distinct & lists[other] - lists["en"], distinct & lists["en"] - lists[other]
    accented = (word for word in _WORD.findall(sample) if not word.isascii())
    needed = 1 if any(word.islower() or word.lower() in own for word in accented) else 2
    return other if len(own) >= needed and len(own) > len(english) else "en"


def _by_script(sample: str, words: list[str]) -> str | None:
    latin = sum(word.isascii() for word in words)
    kana, han = len(_KANA.findall(sample)), len(_HAN.findall(sample))
    counts = {code: len(script.findall(sample)) // 3 for code, script in _SCRIPTS.items()}
    counts["ja" if kana * 10 > han else "zh"] = kana + han
    best = max(counts, key=lambda code: counts[code])
    return best if counts[best] > latin else None
