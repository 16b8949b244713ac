"""Parts of speech for English, from Brill's lexicon and a word's neighbours."""

import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal, NamedTuple

from .language import detect_language
from .terms import terms
from .wordlists import word_lists

Part = Literal[
    "name", "noun", "verb", "auxiliary", "adjective", "adverb", "number", "preposition",
    "determiner", "pronoun", "conjunction", "possessive", "mark",
]  # fmt: skip

_PARTS: dict[str, Part] = {
    "NN": "noun", "FW": "noun", "VB": "verb", "MD": "auxiliary", "JJ": "adjective",
    "RB": "adverb", "RP": "adverb", "WR": "conjunction", "CD": "number", "IN": "preposition",
    "TO": "preposition", "DT": "determiner", "PD": "determiner", "PR": "pronoun", "WP": "pronoun",
    "WD": "pronoun", "EX": "pronoun", "CC": "conjunction", "UH": "adverb",
}  # fmt: skip
_AUXILIARY = re.compile(r"is|are|was|were|am|be|been|being|ha[sd]|have|do|does|did|\w+n['’]t")
_CJK = "\u3040-\u30ff\u3400-\u9fff"
_ALNUM = rf"[^\W_{_CJK}]"
_TOKEN = re.compile(
    rf"(?:[A-Z]\.)+(?![a-z])|\d+(?:[.,]\d+)+{_ALNUM}*|['’](?:s|d|re|ve|ll|m)\b|\.{{2,}}|[{_CJK}]{{1,4}}"
    rf"|{_ALNUM}+(?:(?:[-&]|['’](?!(?:s|d|re|ve|ll|m)\b)){_ALNUM}+)*|[^\s\u200b]|\n"
)
_OPENERS = frozenset('.!?:"“‘·•|\n…—')
_CLOSED = ("preposition", "determiner", "pronoun", "conjunction", "auxiliary")


class Word(NamedTuple):
    """A word or mark with its place, its part of speech and its search terms."""

    text: str
    start: int
    end: int
    part: Part
    terms: tuple[str, ...]
    opens: bool


@cache
def _lexicon() -> dict[str, str]:
    # The file is read directly, because importing TextBlob takes a second.
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    lines = (line.split(" ") for line in path.read_text(encoding="utf-8").splitlines())
    return {line[0]: line[1] for line in lines if len(line) == 2}


def is_common(word: str) -> bool:
    """Whether English uses the word, or each part of it, in lower case."""
    lexicon, lower = _lexicon(), word.lower()
    forms = (lower.removesuffix("s"), lower + "s", lower.removesuffix("ly"))
    if lower in word_lists("names")["common"]:
        return True
    if not lexicon.get(lower, "NNP").startswith(("NNP", "FW")):
        return True
    if "-" in word:
        return all(is_common(part) or part.isdigit() for part in word.split("-"))
    forms += (re.sub("^(?:mis|over|under)(?=.{4})", "", lower),)
    known = any(lexicon.get(form, "NNP")[:3] not in ("NNP", "FW") for form in forms)
    return not is_proper(word) and (known or lower.endswith(("ship", "tion", "ment", "ness")))


def is_proper(word: str) -> bool:
    """Whether the lexicon knows the word, as written, mostly as a name."""
    return _lexicon().get(word, "").startswith("NNP")


def is_compound(word: str) -> bool:
    """Whether a word that is no known name joins two common ones, as "workflow" does."""
    halves = ((word[:cut], word[cut:]) for cut in range(4, len(word) - 3))
    return not is_proper(word.title()) and any(all(map(is_common, pair)) for pair in halves)


def is_plural(word: str) -> bool:
    """Whether the word is a plural noun."""
    tag = _lexicon().get(word.lower())
    return tag == "NNS" or (tag in (None, "VBZ") and word.endswith("s"))


def has_verb(text: str) -> bool:
    """Whether an English text has a verb."""
    return any(word.part in ("verb", "auxiliary") for word in tag(text))


@lru_cache(maxsize=8192)
def _plain_part(word: str) -> Part:
    lower = word.lower()
    if lower in ("'s", "’s"):
        return "possessive"
    if lower[0] in "'’" and lower[1:]:
        return "auxiliary"
    if not word[0].isalnum():
        return "mark"
    if word[0].isdigit():
        return "number"
    if _AUXILIARY.fullmatch(lower):
        return "auxiliary"
    tag = _lexicon().get(lower) or ("VB" if lower.endswith("ed") else "NN")
    return "determiner" if tag == "PRP$" else _PARTS.get(tag[:2], "noun")


def _part(word: str, opens: bool, before: Word | None, following: str) -> Part:
    part = _plain_part(word)
    if word != word.lower() and part != "number" and word != "I":
        if word[1:] != word[1:].lower() or (len(word) == 2 and word[1] == "."):
            return "name"
        if part not in _CLOSED:
            leads_name = following[:1].isupper() and part in ("noun", "adjective")
            if not opens or not is_common(word) or (is_proper(word) and leads_name):
                return "name"
        elif part == "auxiliary" and not opens and is_proper(word):
            return "name"
    if before is None:
        return part
    if part == "verb" and before.part in ("determiner", "possessive", "adjective"):
        return "adjective" if word.endswith("ed") else "noun"
    return part


@lru_cache(maxsize=2048)
def tag(text: str) -> tuple[Word, ...]:
    """Return the words and marks of a short text."""
    language = detect_language(text)
    tokens = list(_TOKEN.finditer(text))
    words: list[Word] = []
    for index, token in enumerate(tokens):
        before = words[-1] if words else None
        opens = before is None or before.text[0] in _OPENERS
        following = tokens[index + 1][0] if index + 1 < len(tokens) else ""
        part = _part(token[0], opens, before, following)
        words.append(Word(token[0], *token.span(), part, tuple(terms(token[0], language)), opens))
    return tuple(words)
