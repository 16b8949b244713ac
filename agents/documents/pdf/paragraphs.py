"""Turns the printed lines of a document back into paragraphs, headings and tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..parts import Part, Rows, Start, Text
from ..stopping import checkpoint
from ..tables import header_rows
from ..wrapping import ends_sentence, first_word, gap, is_prose_length, starts_item
from .hyphens import Hyphens
from .lines import Line, PrintedPage, same_size
from .margins import drop_running_heads
from .regions import arrange

_NEARBY = 4
_LONGEST_HEADING = 150
_FIGURE_ALONE = re.compile(r"\W{0,2}\d[\d.,]{2,}(?: ?\S+)?")
_PRICED = re.compile(r".{,45}\d[.,]\d\d")  # A line of a receipt or an invoice.
_NOTE = re.compile(r"\(?[\d¹²³⁴⁵⁶⁷⁸⁹*†]")
_BOX = re.compile("[☐☒☑]")


def reflow(pages: Sequence[PrintedPage], *, paged: bool = True) -> Iterator[Part]:
    """Yield the parts of a document, whose paragraphs may run from one page to the next."""
    drop_running_heads(pages)
    flow = _Flow([line for page in pages for line in page.lines])
    last: Line | Rows | None = None
    for number, page in enumerate(pages):
        checkpoint()
        if page.ocr != (number > 0 and pages[number - 1].ocr):
            yield from flow.end()
            yield Start(ocr=page.ocr)
        flow.new_pages += paged
        items, notes = flow.without_notes(arrange(page))
        for at, item in enumerate(items):
            if isinstance(item, Line):
                around = items[max(at - _NEARBY - 1, 0) : at + _NEARBY]
                yield from flow.add(item, [one for one in around if isinstance(one, Line)])
            else:
                yield from flow.end()
                item = _continued(last, item) if not at and isinstance(last, Rows) else item
                yield item
            last = item
        if notes:
            # They go before a paragraph that is unfinished, and so stay on their page.
            yield from () if flow.is_unfinished else flow.end()
            yield from flow.notes(notes)
    yield from flow.end()


def _continued(before: Rows, table: Rows) -> Rows:
    """Give a table at the top of a page the headers that it has on the page before."""
    is_alike = len(before.cells[0]) == len(table.cells[0])
    if before.header_rows and is_alike and not header_rows(table.cells, table.header_rows):
        return Rows([before.cells[0], *table.cells], 1)
    return table


class _Flow:
    """The paragraph that is being put together."""

    def __init__(self, lines: Sequence[Line]) -> None:
        sizes = Counter[int]()
        for line in lines:
            sizes[round(line.size)] += len(line.text)
        self._body = sizes.most_common(1)[0][0] if sizes else 0
        self._hyphens = Hyphens(lines)
        self._lines: list[Line] = []
        self._text = ""
        self._breaks: list[int] = []
        self.new_pages = 0

    @property
    def is_unfinished(self) -> bool:
        return bool(self._lines) and not (ends_sentence(self._text) or self._breaks)

    def add(self, line: Line, nearby: Sequence[Line]) -> Iterator[Part]:
        last = self._lines[-1] if self._lines else None
        if last and last.hyphenated:
            self._text += self._hyphens.between(last, line)
        elif last and _continues(last, line, [*self._lines[-_NEARBY:], *nearby]):
            self._text += gap(last.text, line.text)
        else:
            yield from self.end()
        self._breaks += [len(self._text)] * self.new_pages
        self.new_pages = 0
        self._lines.append(line)
        self._text += line.text

    def end(self) -> Iterator[Part]:
        if self._lines:
            level = self._heading_level()
            kind = "heading" if level else "item" if starts_item(self._text) else "paragraph"
            yield Text(self._text, kind, level, page_breaks=tuple(self._breaks))
        if self.new_pages:
            yield Text("", page_breaks=(0,) * self.new_pages)
        self._lines, self._text, self._breaks, self.new_pages = [], "", [], 0

    def _heading_level(self) -> int:
        """Return a level that is lower for larger type, or 0 if the paragraph is no heading."""
        first, text = self._lines[0], self._text
        is_marked = first.size > 1.15 * self._body or all(line.bold for line in self._lines)
        is_label = len(text) < _LONGEST_HEADING and text[-1] not in ".,;" and not first.alone
        if not (is_marked and is_label) or 2 * sum(map(str.isalpha, text)) < len(text):
            return 0
        return max(1, 100 - 2 * round(first.size) - text.isupper())

    def without_notes(self, items: list[Line | Rows]) -> tuple[list[Line | Rows], list[Line]]:
        """Split off the footnotes, which would break a sentence that runs on to the next page."""
        notes: list[Line] = []
        for item in reversed(items[1:]):
            if not isinstance(item, Line) or item.size > 0.92 * self._body:
                break
            notes.insert(0, item)
        if notes and _NOTE.match(notes[0].text) and isinstance(items[-len(notes) - 1], Line):
            return items[: -len(notes)], notes
        return items, []

    def notes(self, lines: Sequence[Line]) -> Iterator[Part]:
        text = lines[0].text
        for line, following in pairwise(lines):
            if line.hyphenated:
                text += self._hyphens.between(line, following) + following.text
            elif _NOTE.match(following.text) and not _continues(line, following, lines):
                yield Text(text, "note")
                text = following.text
            else:
                text += gap(line.text, following.text) + following.text
        yield Text(text, "note")


def _continues(line: Line, following: Line, nearby: Sequence[Line]) -> bool:
    """Say whether `following` carries on the paragraph of `line`."""
    text, after = line.text, following.text
    drop = line.bottom - following.bottom
    if line.alone or following.alone or _BOX.match(after):
        return False
    unfinished, is_item = not ends_sentence(text), starts_item(after)
    is_prose = is_prose_length(text)
    is_below = 0 < drop < 2.6 * max(line.size, following.size)
    if unfinished and is_prose and after[0].islower() and not is_item:
        return True
    if is_below and unfinished and _FIGURE_ALONE.fullmatch(after) and not re.search(r"\d", text):
        return True  # A key figure under its label.
    if _PRICED.fullmatch(text) and not after[0].islower():
        return False
    if not (is_prose and same_size(line, following)) or line.bold != following.bold and drop < 0:
        return False
    if drop < 0 and unfinished and text.rpartition(" ")[2].islower() and not is_item:
        return True  # The next column or page.
    if not _is_full(line, following, nearby) or (line.bold and not following.bold):
        return False
    if is_item:
        return unfinished and after[0].isdigit()
    if drop < 0:
        return unfinished
    drops = (a.bottom - b.bottom for a, b in pairwise(nearby) if same_size(a, line))
    spacing = min((each for each in drops if each > 0.8 * line.size), default=drop)
    is_indented = following.left > line.left + 0.5 * line.size
    return is_below and drop < 1.25 * spacing and (unfinished or not is_indented)


def _is_full(line: Line, following: Line, nearby: Sequence[Line]) -> bool:
    """Say whether the next word would not have fitted on the line."""
    edge = max(one.right for one in (line, *nearby) if abs(one.left - line.left) <= 4 * line.size)
    letter = (following.right - following.left) / len(following.text)
    return line.right + letter * (len(first_word(following.text)) + 4) > edge
