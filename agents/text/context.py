"""Widening a quote until it can be read on its own."""

import re
from itertools import chain

from .sentences import split_sentences
from .tagging import tag
from .wordlists import word_patterns

_REACH = 1_200
_MOST_BEFORE = 3
_LONGEST = 750
_SPEECH = re.compile(r"“[^“”]*”|\"[^\"]*\"|„[^„“”]*[“”]|「[^「」]*」")
_SPOKEN_SENTENCE = re.compile(r"(?:^|[.!?)]\s+)[“\"„][^”\"]{20,}(?:[.!?][”\"“](?!\s*[a-z])|$)")


def with_context(text: str, start: int, end: int) -> tuple[int, int]:
    """Return the span with the neighbours that it needs, or as it is if they are too far."""
    end = _complete_end(text, start, end)
    if stands_alone(text[start:end]):
        return start, end
    window = max(0, start - _REACH)
    before = split_sentences(text[window:start])[1 if window else 0 :]
    starts = [window + left for left, _ in reversed(before[-_MOST_BEFORE:])]
    starts = [left for left in starts if end - left <= _LONGEST]
    whole = (left for left in starts if stands_alone(text[left:end]))
    # Speech needs its speaker, even from a sentence that needs yet another.
    with_speaker = (left for left in (start, *starts) if not _lacks_speaker(text[left:end]))
    return next(chain(whole, with_speaker), start), end


def stands_alone(quote: str) -> bool:
    """Say whether a quote can be understood, speaker included, without what came before."""
    patterns = word_patterns("leaning")
    first = quote.lstrip("“\"‘'„「([ ")
    if quote.startswith("(") or patterns["opening"].match(first) or _closes_unopened(quote):
        return False
    if _lacks_speaker(quote):
        return False
    narrated = narration(quote)
    person = patterns["person"].search(narrated)
    return not person or _names_someone(narrated[: person.start()])


def narration(text: str) -> str:
    """Return the text without the speech that it quotes."""
    return _SPEECH.sub(" ", text).partition("“")[0]


def _lacks_speaker(quote: str) -> bool:
    """Say whether the quote has speech, or an "I", and does not say whose it is."""
    patterns, narrated = word_patterns("leaning"), narration(quote)
    if not (_SPOKEN_SENTENCE.search(quote) or patterns["self"].search(narrated)):
        return False
    return not patterns["signed"].search(narrated)


def _names_someone(text: str) -> bool:
    """Say whether a pronoun that follows this text can refer to someone in it."""
    patterns = word_patterns("leaning")
    if patterns["role"].search(text):
        return True
    words = tag(text)
    return any(
        word.part == "name"
        and not patterns["no_name"].fullmatch(word.text)
        and not (place and patterns["preposition"].fullmatch(words[place - 1].text))
        for place, word in enumerate(words)
    )


def _closes_unopened(quote: str) -> bool:
    closing = quote.find("”")
    return closing >= 0 and not any(mark in quote[:closing] for mark in '“„"')


def _complete_end(text: str, start: int, end: int) -> int:
    """Return the end moved past a colon's sequel, or to the close of speech that is left open."""
    quote = text[start:end]
    is_open = quote.rfind("“") > quote.rfind("”") and "„" not in quote
    if not (is_open or quote.endswith((":", "："))):
        return end
    for _, right in split_sentences(text[end : end + _REACH])[:_MOST_BEFORE]:
        if end + right - start > _LONGEST or is_open and "\n" in text[end : end + right]:
            break
        if not is_open or "”" in text[end : end + right]:
            return end + right
    return end
