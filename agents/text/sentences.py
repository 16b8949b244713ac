"""Where a text's sentences begin and end."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import pairwise

from .language import detect_language

# The library has no type hints.
_segment: Callable[[str, str], list[str]] = import_module("sentencex").segment

_LONG = 450
_LONGEST = 900
_BULLET = re.compile(r"(?:[-*+•▪◦‣>]|#{1,6}|\d{1,2}[.)])[^\S\n]+")
_LINE = re.compile(rf"(?=.)(?:{_BULLET.pattern})?(?P<words>.*)")
_AFTER_ASIDE = re.compile(r"(?<=[a-z]{3}[.?!]\))\s+(?=[“\"‘]?[A-Z])")
_INNER_STOP = re.compile(
    r"(?<=[a-z\d]{3}[.?!])[”\"’)]?\s+(?=[“\"‘]?[A-Z])|(?<=[。！？])(?![」』”])"
)
_PAUSE = re.compile(r"[;；]\s*|[,，、]\s*|\s+")


def split_sentences(text: str, language: str | None = None) -> list[tuple[int, int]]:
    """Return the offsets of each sentence, without white space or a list's bullet.

    A line's end always ends a sentence. Speech in quotation marks stays with its speaker unless
    it is long, and nothing is longer than 900 characters.
    """
    language = language or detect_language(text)
    spans: list[tuple[int, int]] = []
    for line in _LINE.finditer(text):
        position = line.start("words")
        for piece in map(str.strip, _segment(language, line["words"])):
            start = text.find(piece, position, line.end()) if piece else -1
            if start < 0:
                continue
            position = start + len(piece)
            if piece[0].isalpha() and len(piece) <= _LONG and ".) " not in piece:
                spans.append((start, position))
            else:
                spans.extend(_parts(text, start, position))
    return spans


def sentences_of(text: str) -> list[str]:
    """Return the text of each sentence."""
    return [text[start:end] for start, end in split_sentences(text)]


def _parts(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    stops = (_INNER_STOP if end - start > _LONG else _AFTER_ASIDE).finditer(text, start, end)
    for left, right in pairwise([start, *(stop.end() for stop in stops), end]):
        while right - left > _LONGEST:
            middle = _last_pause(text, left + _LONG, left + _LONGEST)
            yield from _trimmed(text, left, middle)
            left = middle
        yield from _trimmed(text, left, right)


def _last_pause(text: str, start: int, end: int) -> int:
    pauses = list(_PAUSE.finditer(text, start, end))
    marked = [pause for pause in pauses if pause[0] != " "]
    return (marked or pauses)[-1].end() if pauses else end


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    piece = text[start:end]
    start, end = end - len(piece.lstrip()), start + len(piece.rstrip())
    if bullet := _BULLET.match(text, start, max(start, end)):
        start = bullet.end()
    if any(character.isalnum() for character in text[start:end]):
        yield start, end
