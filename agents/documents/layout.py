"""Turns the printed lines of a PDF back into paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from statistics import median

from .wrapping import ends_sentence, first_word, gap, is_prose_length, starts_item

_NUMBER = re.compile(r"(?<!\d)\d{1,5}(?!\d)")
_PAGE_NUMBER = re.compile(r"(?i:page )?[-– ]*\d{1,4}(?: ?(?:/|of) ?\d{1,4})?[-– ]*")
_WORD = re.compile(r"\w+(?:-\w+)*")
_NEARBY = 4


@dataclass(frozen=True, kw_only=True)
class Line:
    """A printed line, measured in points from the page's lower left corner.

    Attributes:
        size: The height of its type.
        hyphenated: It ended in a hyphen, which `text` leaves out.
        is_row: It has the wide gaps of a table's row.
        in_margin: It is near the top or bottom edge of the page.
    """

    text: str
    left: float
    right: float
    bottom: float
    size: float
    hyphenated: bool
    is_row: bool
    in_margin: bool


def reflow(pages: Sequence[Sequence[Line]]) -> tuple[str, tuple[int, ...]]:
    """Return the text, one paragraph a line, and the offset at which each page begins."""
    pages = _without_running_heads([_mended(page) for page in pages])
    lines = [line for page in pages for line in page]
    hyphens = _Hyphens(lines)
    pieces: list[str] = []
    starts: list[int] = []
    offset = index = 0
    for page in pages:
        starts.append(offset)
        for line in page:
            piece = line.text
            if index + 1 < len(lines):
                following = lines[index + 1]
                if line.hyphenated:
                    piece += hyphens.between(line, following)
                elif _continues(line, following, lines[max(index - _NEARBY, 0) : index + _NEARBY]):
                    piece += gap(line.text, following.text)
                else:
                    piece += "\n\n"
            pieces.append(piece)
            offset, index = offset + len(piece), index + 1
    return "".join(pieces), tuple(starts)


def heading(page: Sequence[Line]) -> str | None:
    """Return the opening lines in the largest type, if that is larger than the page's text."""
    if not page:
        return None
    largest = max(page[:6], key=lambda line: round(line.size))
    if largest.size < 1.15 * median(line.size for line in page):
        return None
    lines = takewhile(lambda line: _same_size(line, largest), page[page.index(largest) :])
    return " ".join(line.text for line in lines)


def _mended(page: Sequence[Line]) -> list[Line]:
    """Join the pieces of a line that a raised character split, and undo rows of no table."""
    lines: list[Line] = []
    for line in page:
        last = lines[-1] if lines else None
        if (
            last is None
            or last.hyphenated
            or abs(last.bottom - line.bottom) > 0.6 * last.size
            or not -last.size < line.left - last.right < 3 * last.size
        ):
            lines.append(line)
            continue
        lines[-1] = replace(
            last,
            text=last.text + ("" if line.text[:2].strip() in ".,;:)" else " ") + line.text,
            right=line.right,
            hyphenated=line.hyphenated,
            is_row=last.is_row or line.is_row,
        )
    # Justified text has a wide gap now and then, and a table has them line after line.
    for at, line in enumerate(lines):
        if line.is_row and sum(each.is_row for each in lines[max(at - 2, 0) : at + 3]) == 1:
            lines[at] = replace(line, text=line.text.replace(" | ", " "), is_row=False)
    return lines


def _without_running_heads(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """Drop page numbers, and lines in the margins that recur but for the page's number."""

    def forms(line: Line, page: int) -> set[tuple[str, int]]:
        text = line.text
        counted = (
            f"{text[: found.start()]}\n{int(found[0]) - page}\n{text[found.end() :]}"
            for found in _NUMBER.finditer(text)
        )
        return {(form, round(line.bottom)) for form in (text, *counted)}

    seen = Counter(
        form
        for number, page in enumerate(pages)
        for form in {form for line in page if line.in_margin for form in forms(line, number)}
    )

    def is_running(line: Line, page: int) -> bool:
        if _PAGE_NUMBER.fullmatch(line.text):
            return line.in_margin or line.bottom == min(other.bottom for other in pages[page])
        return line.in_margin and any(seen[form] > 1 for form in forms(line, page))

    return [[line for line in page if not is_running(line, n)] for n, page in enumerate(pages)]


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.12 * max(one.size, other.size)


def _continues(line: Line, following: Line, nearby: Sequence[Line]) -> bool:
    """Say whether `following` carries on the paragraph of `line`."""
    drop = line.bottom - following.bottom
    if line.is_row or following.is_row:
        return False
    unfinished = not ends_sentence(line.text)
    is_prose = is_prose_length(line.text)
    is_item = starts_item(following.text)
    if unfinished and is_prose and following.text[0].islower() and not is_item:
        return True
    if not (is_prose and _same_size(line, following) and _is_full(line, following, nearby)):
        return False
    if is_item:
        return unfinished and following.text[0].isdigit()
    if drop < 0:
        return unfinished  # The next column or page.
    drops = (a.bottom - b.bottom for a, b in pairwise(nearby) if _same_size(a, line))
    spacing = min((each for each in drops if each > 0.8 * line.size), default=drop)
    is_indented = following.left > line.left + 0.5 * line.size
    return drop < min(1.25 * spacing, 2.6 * line.size) and (unfinished or not is_indented)


def _is_full(line: Line, following: Line, nearby: Sequence[Line]) -> bool:
    """Say whether the next word would not have fitted on the line."""
    edge = max(other.right for other in nearby if abs(other.left - line.left) <= 4 * line.size)
    letter = (following.right - following.left) / len(following.text)
    return line.right + letter * (len(first_word(following.text)) + 4) > edge


class _Hyphens:
    """Decides from a document's own words whether a hyphen at a line's end belongs to the word."""

    def __init__(self, lines: Sequence[Line]) -> None:
        breaks = [_halves(*pair) for pair in pairwise(lines) if pair[0].hyphenated]
        text = " ".join(line.text for line in lines).lower() if breaks else ""
        self._words = Counter[str](_WORD.findall(text))
        self._words.subtract(half for halves in breaks for half in halves)
        self._breaks_words = any(self._words[start + end] > 0 for start, end in breaks)

    def between(self, line: Line, following: Line) -> str:
        start, end = _halves(line, following)
        if self._words[start + end] > 0:
            return ""
        is_compound = (
            self._words[f"{start}-{end}"] > 0
            or not (start.isalpha() and following.text[0].islower())
            or (self._words[start] > 0 and self._words[end] > 0)
        )
        if self._breaks_words and not is_compound:
            return ""
        return "-" + gap(line.text + "-", following.text)


def _halves(line: Line, following: Line) -> tuple[str, str]:
    start, end = _WORD.findall(line.text.lower()), _WORD.findall(following.text.lower())
    return "".join(start[-1:]), "".join(end[:1])
