"""The words by which texts are matched."""

import re
import threading
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib import import_module
from itertools import chain

from .language import detect_language
from .wordlists import word_lists

WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
"""A word, or one character of Chinese or Japanese."""

Terms = tuple[str, ...]

_STEMMED = frozenset({"ar", "de", "el", "en", "es", "fr", "hi", "it", "nl", "pt", "ru"})
_UNSPACED = "\u0e00-\u0e7f\u30a1-\u30fa\u30fc\u3005\u3400-\u9fff\uac00-\ud7a3"
_HIRAGANA = "\u3041-\u309f"
_TOKEN = re.compile(
    rf"[{_UNSPACED}]+|[{_HIRAGANA}]+|\d+(?:[.,]\d+)*|(?:[^\W\d_{_UNSPACED}{_HIRAGANA}]|[\u0900-\u0963])+"
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_IS_HIRAGANA = re.compile(f"[{_HIRAGANA}]")
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Z]\.)+[A-Z]\b")
_THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")
_ACCENTS = re.compile("[\u0300-\u036f]")
_MARKS = ".,;:!?()[]\"'“”‘’"
_MOST_REMEMBERED = 200_000


def terms(text: str, language: str | None = None) -> list[str]:
    """Return the text's content words in order, stemmed and without case or accents.

    Scripts that have no spaces give overlapping pairs of characters. Texts match only when
    they are read in the same `language`, which is detected unless it is given.
    """
    lexicon = _lexicon(language or detect_language(text))
    return [*chain.from_iterable(map(lexicon.__getitem__, text.split()))]


def coverage(text: str, wanted: str) -> float:
    """Return the share of the terms of `wanted` that a text has."""
    wanted_terms = set(terms(wanted))
    return len(wanted_terms.intersection(terms(text))) / max(1, len(wanted_terms))


def joined_terms(text: str, language: str) -> str:
    """Return the text's terms with white space between them."""
    return " ".join(terms(text, language))


class _Lexicon(dict[str, Terms]):
    """The terms of each run of characters between spaces, worked out once."""

    def __init__(self, language: str) -> None:
        lists = word_lists("function_words")
        self._skipped = lists.get(language, frozenset()) if language != "zh" else lists["en"]
        self._particles = re.compile("|".join(sorted(lists["zh"], key=lambda w: (-len(w), w))))
        self._irregular = {
            form: base
            for base, forms in word_lists("irregular").items()
            for form in forms
            if language == "en"
        }
        # The library has no type hints.
        stemmer = import_module("Stemmer").Stemmer(language if language in _STEMMED else "en", 0)
        self._stem_word: Callable[[str], str] = stemmer.stemWord
        self._is_german = language == "de"
        self._stemming = threading.Lock()  # A stemmer keeps state while it works.

    def __missing__(self, written: str) -> Terms:
        word = written.strip(_MARKS)
        if word.isascii() and word.isalpha():  # Nearly all are, and this is four times as fast.
            found = self._stem(word) if word == written else self[word]
        else:
            plain = _INITIALS.sub(lambda found: found[0].replace(".", ""), written)
            tokens = _TOKEN.findall(unicodedata.normalize("NFKC", plain))
            found = tuple(chain(*(self[t] if t != written else self._term(t) for t in tokens)))
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(written) < 40:
            self[written] = found
        return found

    def _term(self, token: str) -> Terms:
        if token[0].isdigit():
            return (_THOUSANDS.sub("", token).replace(",", "."),)
        if _IS_HIRAGANA.match(token):
            return ()
        if _IS_UNSPACED.match(token):
            runs = filter(None, self._particles.split(token))
            return tuple(run[i : i + 2] for run in runs for i in range(max(len(run) - 1, 1)))
        return self._stem(token)

    def _stem(self, token: str) -> Terms:
        word = token.lower()
        # "US", "IT" and "WHO" are names.
        if word in self._skipped and token not in ("US", "IT", "WHO"):
            return ()
        with self._stemming:
            stem = self._stem_word(self._irregular.get(word, word))
        if self._is_german and len(stem) > 5:
            stem = stem.removeprefix("ge")  # The stemmer leaves it on "gekostet".
        if not stem.isascii():
            stem = _ACCENTS.sub("", unicodedata.normalize("NFD", stem))
        return (stem,) if stem else ()


@cache
def _lexicon(language: str) -> _Lexicon:
    return _Lexicon(language)
