"""Joins hard-wrapped lines, and leaves alone the lines that are paragraphs of their own."""

import re
from collections.abc import Sequence
from itertools import pairwise

_UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_FIRST_WORD = re.compile(f"[^ {_UNSPACED}]*")
_SENTENCE_END = re.compile(r"[.!?…:。！？؟।][\"'”’»«“)\]」』）*_]*$")
_ITEM = re.compile(r"(?:[-*+•◦▪‣–]|\(?\d{1,3}[.)]|\(?[a-z]\))\s")
_LABEL = re.compile(r"[*_]*[A-Z][\w.'’-]*(?: [\w.'’-]+){0,2}[*_]*:[*_]*\s|[QA]\.\s")
_HYPHENATED = re.compile(r"\w-$")
_SUSPENDED = re.compile(r"(?:and|or|to(?= \d)|und|oder|bis) ")
_NARROWEST, _WIDEST = 30, 160
_FULL = 0.85


def unwrap(blocks: Sequence[Sequence[str]]) -> list[list[str]]:
    """Return each block of stripped lines as its paragraphs, judging by the whole document."""
    width = _wrap_width(blocks)
    return [_paragraphs(block, width) for block in blocks]


def ends_sentence(line: str) -> bool:
    """Say whether the line ends in closing punctuation."""
    return bool(_SENTENCE_END.search(line[-8:]))


def starts_item(line: str) -> bool:
    """Say whether the line begins with a bullet or an item's number."""
    return bool(_ITEM.match(line))


def first_word(line: str) -> str:
    """Return what could not have been broken at the start of a line."""
    word = _FIRST_WORD.match(line)
    return word[0] if word else ""


def is_prose_length(line: str) -> bool:
    """Say whether a line is long enough to have been broken off by a margin."""
    return len(line) >= (_NARROWEST // 3 if _IS_UNSPACED.search(line) else _NARROWEST * 2 // 3)


def gap(first: str, second: str) -> str:
    """Return the space, if any, that the break between two lines of a paragraph stood for."""
    if _HYPHENATED.search(first[-2:]) and not _SUSPENDED.match(second):
        return ""
    around = (first[-1:] + second[:1], first[-12:], second[:12])
    return "" if all(map(_IS_UNSPACED.search, around)) else " "


def _wrap_width(blocks: Sequence[Sequence[str]]) -> int | None:
    """Return the width at which the text is wrapped, if most lines that reach it stop short."""
    # An address or a list, however even its lines, is no sign of wrapping.
    prose = (block for block in blocks if len(block) > 1 and any(map(ends_sentence, block)))
    pairs = [pair for block in prose for pair in pairwise(block)]
    if not pairs:
        return None
    # Not the longest line, which may be an address that could not be broken.
    lengths = sorted(len(line) for line, _ in pairs)
    width = lengths[len(lengths) * 9 // 10]
    full = [line for line, following in pairs if _is_full(line, following, width)]
    narrowest = _NARROWEST // 2 if _IS_UNSPACED.search(full[0]) else _NARROWEST
    broken = sum(not ends_sentence(line) for line in full)
    return width if narrowest <= width <= _WIDEST and broken * 2 >= len(full) else None


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(first_word(following)) > width * _FULL


def _paragraphs(block: Sequence[str], width: int | None) -> list[str]:
    if len(block) < 2:
        return list(block)
    paragraphs = [[block[0]]]
    for line, following in pairwise(block):
        if _continues(paragraphs[-1][0], line, following, width):
            paragraphs[-1] += [gap(line, following), following]
        else:
            paragraphs.append([following])
    return ["".join(pieces) for pieces in paragraphs]


def _continues(opening: str, line: str, following: str, width: int | None) -> bool:
    """Say whether `following` belongs to the paragraph that runs from `opening` to `line`."""
    unfinished = not ends_sentence(line)
    full = width is not None and _is_full(line, following, width)
    if starts_item(following):
        return full and unfinished and not starts_item(opening)
    if _LABEL.match(following) and _LABEL.match(opening):
        return False
    if width is not None and len(following) > 2 * width and following.count(" ") > width // 4:
        return False  # A heading over a paragraph that is not wrapped.
    if full:
        return unfinished or width is not None and len(line) <= width / _FULL
    runs_on = following[0].islower() and " " in line and is_prose_length(line)
    return unfinished and len(line) <= _WIDEST and (runs_on or line.endswith(","))
