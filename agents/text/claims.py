"""Splitting a draft into the claims that can be checked."""

import re

from .language import detect_language
from .sentences import split_sentences
from .tagging import tag
from .terms import terms

_NO_PROSE = re.compile(
    r"^(```|~~~).*?^\1[^\n]*|<!--.*?-->|^ {0,3}#{1,6}[ \t][^\n]*|^[^\n]+\n[=-]{3,}[ \t]*$"
    r"|^\[[^\]\n]+\]:[^\n]*",
    re.MULTILINE | re.DOTALL,
)
_CLOSERS = "\"'”’)]*_」』"
_STOPS = (".", "!", "。", "！")


def split_claims(draft: str) -> list[tuple[int, int]]:
    """Return the offsets of each sentence that asserts something."""
    prose = _NO_PROSE.sub(lambda found: "\n" * len(found[0]), draft)
    language = detect_language(prose)
    return [span for span in split_sentences(prose) if _asserts(prose[slice(*span)], language)]


def _asserts(sentence: str, language: str) -> bool:
    bare = re.sub(r"\[\^?\d+\]", "", sentence).rstrip(_CLOSERS)
    if sentence.rstrip("*_").endswith(("?", "？", ":", "：")) or len(terms(bare, language)) < 2:
        return False
    words = [word for word in tag(bare) if word.part != "mark"]
    has_verb = language == "en" and any(word.part in ("verb", "auxiliary") for word in words[1:])
    has_figure = any(word.part == "number" for word in words)
    if bare.endswith(_STOPS):
        return has_verb or has_figure or len(words) >= 4 or language != "en"
    return len(words) >= 4 and (has_verb or has_figure)
