"""Where a text's sentences begin and end."""

import re
from collections.abc import Iterator

import sentencex  # pyright: ignore[reportMissingTypeStubs]

from .language import detect_language

_LONG = 450
_LONGEST = 900
_BULLET = re.compile(r"(?:[-*+•▪◦‣>]|#{1,6}|\d{1,2}[.)])[ \t]+")
# A line stands alone when it is a list item or a table row, or ends well short of any margin
# before a capital, as a heading does. Other line ends are only wrapping.
_LINE_END = re.compile(
    r"\n(?=[ \t]*(?:[-*+•▪◦‣]|\d{1,2}[.)])[ \t])|\n(?=[^\n]*(?:\||\t))|(?<=\|)\n"
    r"|^[^\n]{0,44}[^\n,]\n(?=[A-Z\u3400-\u9fff])",
    re.MULTILINE,
)
_INNER_STOP = re.compile(r"(?<=[a-z\d]{3}[.?!])[”\"’]?\s+(?=[“\"‘]?[A-Z])|(?<=[。！？])(?![」』”])")
_PAUSE = re.compile(r"\n|[;；]\s*|[,，、]\s*|\s+")


def split_sentences(text: str, language: str | None = None) -> list[tuple[int, int]]:
    """Return the offsets of each sentence, without white space or a list's bullet.

    Speech in quotation marks stays with its speaker unless it is long, and nothing is longer
    than 900 characters.
    """
    spans: list[tuple[int, int]] = []
    position = 0
    for piece in sentencex.segment(language or detect_language(text), text):
        piece = piece.strip()
        start = text.find(piece, position) if piece else -1
        if start < 0:
            continue
        position = start + len(piece)
        if piece[0].isalpha() and len(piece) <= _LONG and "\n" not in piece:
            spans.append((start, position))
        else:
            spans.extend(_parts(text, start, position))
    return spans


def _parts(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for line in _cut(text, start, end, _LINE_END):
        long = line[1] - line[0] > _LONG
        for left, right in _cut(text, *line, _INNER_STOP) if long else [line]:
            while right - left > _LONGEST:
                middle = _last_pause(text, left + _LONG, left + _LONGEST)
                yield from _trimmed(text, left, middle)
                left = middle
            yield from _trimmed(text, left, right)


def _cut(text: str, start: int, end: int, at: re.Pattern[str]) -> list[tuple[int, int]]:
    cuts = [start + found.end() for found in at.finditer(text[start:end])]
    return list(zip([start, *cuts], [*cuts, end], strict=True))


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
