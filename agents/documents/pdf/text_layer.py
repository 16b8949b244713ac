"""The text layer of one PDF page, as lines with their places."""

import re
from collections.abc import Iterator
from ctypes import create_string_buffer
from itertools import pairwise
from statistics import median
from typing import Any

import pypdfium2.raw  # pyright: ignore[reportMissingTypeStubs]

from ..typography import join_surrogates, raised, tidy
from .lines import Line, Piece, Rule, joined
from .rules import Box

_raw: Any = pypdfium2.raw
# PDFium gives a hyphen at the end of a line, and the line break, as one U+FFFE or U+0002.
_LINE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?([\ufffe\x02])?")
_WORD = re.compile(r"\S+")
_NOTE_MARK = re.compile(r"(?<=[\w.,%)])\d(?=\d?(?:[\s.,;]|$))")
_FIGURE_AT_END = re.compile(r"[\d%—–-]\)?(?: ?%)?$")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_DINGBAT = re.compile(r"(?<!\S)[þ¨\uf0a8\uf0fe\uf0fd](?!\S)")  # Boxes in the font Wingdings.
_MARGIN = 0.1
_COLUMN_GAP = 0.75  # In heights of the type. A space is about a quarter.


class TextLayer:
    """One page's text, with the box of each character. Words that a rule strikes are left out."""

    def __init__(self, layer: Any, page: Box, rules: list[Rule]) -> None:
        self._layer, self._page, self._rules = layer.raw, page, rules
        text: str = layer.get_text_range(errors="surrogatepass")
        # PDFium counts in UTF-16, so a character past U+FFFF is kept as its two halves.
        self._text = re.sub("[\U00010000-\U0010ffff]", _halves, text)
        self._mirrored = 3 * len(_RIGHT_TO_LEFT.findall(text)) > len(text)
        self._is_aligned = len(self._text) == layer.count_chars()
        self._rectangle = _raw.FS_RECTF()
        self._font = create_string_buffer(128)

    def lines(self) -> list[Line]:
        """Return its lines, in the order in which they are drawn."""
        return [line for found in _LINE.finditer(self._text) if (line := self._line(found)).pieces]

    def _index(self, offset: int) -> int:
        if self._is_aligned:
            return offset
        return max(_raw.FPDFText_GetCharIndexFromTextIndex(self._layer, offset), 0)

    def _box(self, offset: int) -> Box:
        box = self._rectangle
        _raw.FPDFText_GetLooseCharBox(self._layer, self._index(offset), box)
        if self._mirrored:
            return -box.right, box.bottom, -box.left, box.top
        return box.left, box.bottom, box.right, box.top

    def _is_bold(self, offset: int) -> bool:
        _raw.FPDFText_GetFontInfo(self._layer, self._index(offset), self._font, 128, None)
        return bool(re.search(rb"Bold|-Medi|BX|Black|Demi", self._font.value))

    def _line(self, found: re.Match[str]) -> Line:
        start, end = found.start(), found.start(1) if found[1] else found.end()
        words = [word.span() for word in _WORD.finditer(self._text, start, end)]
        boxes = [self._box(word[0]) for word in words[:: len(words) // 3 or 1]]
        bottom, size = median(box[1] for box in boxes), median(box[3] - box[1] for box in boxes)
        left, right = boxes[0][0], self._box(end - 1)[2]
        characters = list(self._text[start:end])
        for mark in _NOTE_MARK.finditer(self._text, start, end):
            box = self._box(mark.start())
            if box[3] - box[1] < 0.85 * size and box[1] > bottom + 0.2 * size:
                for at in range(mark.start() - start, min(mark.end() + 1, end) - start):
                    characters[at] = raised(characters[at])
        strikes = [
            rule
            for rule in self._rules
            if 0.3 * size < rule.height - bottom < 0.62 * size
            and left - size / 2 < rule.left < rule.right < right + size / 2
        ]
        for first, last in words if strikes else ():
            middle = (self._box(first)[0] + self._box(last - 1)[2]) / 2
            if any(rule.left < middle < rule.right for rule in strikes):
                characters[first - start : last - start] = " " * (last - first)
        pieces = (
            Piece(_tidied("".join(characters[a - start : b - start])), low, high)
            for a, b, low, high in self._runs(words, size)
        )
        _, low, _, high = self._page
        return Line(
            pieces=joined(piece for piece in pieces if piece.text),
            bottom=bottom,
            size=size or 1,
            bold=end - start < 100 and self._is_bold(start) and self._is_bold(end - 1),
            hyphenated=bool(found[1]),
            in_margin=min(bottom - low, high - bottom) < _MARGIN * (high - low),
        )

    def _runs(
        self, words: list[tuple[int, int]], size: float
    ) -> Iterator[tuple[int, int, float, float]]:
        """Yield the offsets and edges of each run of words between wide gaps."""
        ends = [(self._box(first), self._box(last - 1)) for first, last in words]
        edges = [(min(a[0], b[0]), max(a[2], b[2])) for a, b in ends]
        size = size or 1
        gaps = [max(b[0] - a[1], a[0] - b[1]) for a, b in pairwise(edges)]
        # A justified line has wide spaces, but all of them alike.
        usual = min(gaps) / size if len(gaps) > 2 else 0
        widest = size * (max(0.42, 2.2 * usual) if 0.1 < usual < 0.7 else _COLUMN_GAP)
        cuts = [
            at + 1
            for at, gap in enumerate(gaps)
            if gap > widest or self._is_next_amount(words, at, gap / size)
        ]
        # Typists leave two spaces after a sentence.
        cuts = [
            at
            for at in cuts
            if self._text[words[at - 1][1] - 1] not in ".?!:" or gaps[at - 1] > size
        ]
        for first, last in pairwise([0, *cuts, len(words)]):
            run = edges[first:last]
            yield words[first][0], words[last - 1][1], min(run)[0], max(e[1] for e in run)

    def _is_next_amount(self, words: list[tuple[int, int]], at: int, gap: float) -> bool:
        """In accounts, a column's currency sign stands close behind the column before it."""
        before, after = (self._text[first:last] for first, last in words[at : at + 2])
        return after in "$€£¥" and (gap > 0.4 or bool(_FIGURE_AT_END.search(before)))


def _halves(found: re.Match[str]) -> str:
    high, low = divmod(ord(found[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def _tidied(text: str) -> str:
    text = tidy(join_surrogates(text))
    return _DINGBAT.sub(lambda found: "☐" if found[0] in "¨\uf0a8" else "☒", text)
