"""The text of a PDF, page by page, as lines with their places."""

import re
import threading
from contextlib import closing
from ctypes import create_string_buffer
from itertools import pairwise
from statistics import median
from typing import Any

import pypdfium2  # pyright: ignore[reportMissingTypeStubs]

from .errors import MAX_PAGES, MAX_TEXT_BYTES, Unreadable, check_size
from .layout import Line, heading, reflow
from .metadata import Metadata, stated_title
from .parts import Content, Text
from .typography import raised, table_row, tidy
from .wrapping import starts_item

# PDFium is not thread-safe, even for different documents.
_LOCK = threading.Lock()
_pdfium: Any = pypdfium2
# PDFium gives a hyphen at the end of a line, and the line break, as one U+FFFE or U+0002.
_LINE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?([\ufffe\x02])?")
_WORD = re.compile(r"\S+")
_NOTE_MARK = re.compile(r"(?<=[\w.,%)])\d(?=\d?(?:[\s.,;]|$))")
_PROPERTIES = ("Title", "URL", "Publisher", "Source", "Published", "Date")
_MARGIN = 0.1

Box = tuple[float, float, float, float]


def read_pdf(data: bytes) -> Content:
    """Read the text layer as paragraphs, without running heads and page numbers."""
    try:
        with _LOCK, closing(_pdfium.PdfDocument(data)) as document:
            pages = _pages(document)
            # CreationDate is left alone: it says when the file was printed, not published.
            fields = {name.lower(): _property(document, name) for name in _PROPERTIES}
    except _pdfium.PdfiumError as error:
        if error.err_code in (_pdfium.raw.FPDF_ERR_PASSWORD, _pdfium.raw.FPDF_ERR_SECURITY):
            raise Unreadable("it is encrypted: save a copy without the password") from error
        raise Unreadable("it is damaged or not a PDF: download or export it again") from error
    text, starts = reflow(pages)
    if not any(map(str.isalpha, text)):
        raise Unreadable("it has no text layer, as in a scan: run OCR on it, such as ocrmypdf")
    fields["title"] = stated_title(fields["title"])
    about = Metadata.from_fields(fields).completed_by(Metadata(title=heading(pages[0])))
    return Content([Text(text, page_breaks=starts)], about)


def _property(document: Any, name: str) -> str:
    buffer = create_string_buffer(8_192)
    _pdfium.raw.FPDF_GetMetaText(document, name.encode(), buffer, len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").partition("\0")[0]


def _pages(document: Any) -> list[list[Line]]:
    if len(document) > MAX_PAGES:
        raise Unreadable(
            f"it has {len(document):,} pages, over the limit of {MAX_PAGES:,}: split it"
        )
    pages: list[list[Line]] = []
    size = 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as layer:
            size += layer.count_chars()
            check_size(size, MAX_TEXT_BYTES, "its text")
            pages.append(_Layer(layer, page.get_bbox()).lines())
    return pages


class _Layer:
    """One page's text, with the box of each character."""

    def __init__(self, layer: Any, page: Box) -> None:
        self._layer = layer
        self._page = page
        text: str = layer.get_text_range(errors="surrogatepass")
        # PDFium counts in UTF-16, so a character past U+FFFF is kept as its two halves.
        self._text = re.sub("[\U00010000-\U0010ffff]", _halves, text)

    def lines(self) -> list[Line]:
        return [line for found in _LINE.finditer(self._text) if (line := self._line(found)).text]

    def _box(self, offset: int) -> Box:
        index = _pdfium.raw.FPDFText_GetCharIndexFromTextIndex(self._layer, offset)
        return self._layer.get_charbox(max(index, 0), loose=True)

    def _line(self, found: re.Match[str]) -> Line:
        start, end = found.start(), found.start(1) if found[1] else found.end()
        words = list(_WORD.finditer(self._text, start, end))
        boxes = [self._box(word.start()) for word in words[:: len(words) // 3 or 1]]
        bottom, size = median(box[1] for box in boxes), median(box[3] - box[1] for box in boxes)
        left, right = boxes[0][0], self._box(end - 1)[2]
        characters = list(self._text[start:end])
        for mark in _NOTE_MARK.finditer(self._text, start, end):
            box = self._box(mark.start())
            if box[3] - box[1] < 0.85 * size and box[1] > bottom + 0.2 * size:
                for at in range(mark.start() - start, min(mark.end() + 1, end) - start):
                    characters[at] = raised(characters[at])
        # Only a line that is wide for its letters can hold the gaps of a table's row.
        is_sparse = right - left > 0.5 * size * (end - start)
        edges = [start, *(self._gaps(words, size) if is_sparse else ()), end]
        cells = ("".join(characters[a - start : b - start]) for a, b in pairwise(edges))
        _, low, _, high = self._page
        return Line(
            text=tidy(_whole(table_row(cells))),
            left=left,
            right=right,
            bottom=bottom,
            size=size,
            hyphenated=bool(found[1]),
            is_row=len(edges) > 2,
            in_margin=min(bottom - low, high - bottom) < _MARGIN * (high - low),
        )

    def _gaps(self, words: list[re.Match[str]], size: float) -> list[int]:
        """Return the offsets of the words that begin a new column."""
        words = words[1:] if starts_item(words[0][0] + " ") else words
        return [
            after.start()
            for before, after in pairwise(words)
            if self._box(after.start())[0] - self._box(before.end() - 1)[2] > 1.5 * size
        ]


def _halves(found: re.Match[str]) -> str:
    high, low = divmod(ord(found[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def _whole(text: str) -> str:
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
