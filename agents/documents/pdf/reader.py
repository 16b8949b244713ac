"""A PDF, page by page: its text layer and form, or for a scanned page what OCR reads."""

import threading
from contextlib import closing
from ctypes import create_string_buffer
from typing import Any

import pypdfium2  # pyright: ignore[reportMissingTypeStubs]

from ....ontology.plurals import counted
from ...text.dates import read_date
from ..errors import ENCRYPTED, MAX_PAGES, MAX_SCANNED_PAGES, MAX_TEXT_BYTES, Unreadable, check_size
from ..metadata import Metadata, stated_title
from ..parts import Content
from ..stopping import checkpoint
from . import ocr
from .annotations import read_annotations, with_fields
from .lines import PrintedPage, join_split_lines
from .paragraphs import reflow
from .rules import rules_of
from .text_layer import TextLayer
from .title_page import title_page

# PDFium is not thread-safe, even for different documents.
_LOCK = threading.Lock()
_pdfium: Any = pypdfium2
_PROPERTIES = ("Title", "Author", "URL", "DOI", "Publisher", "Source", "Published", "Date")
_STAMP = 60  # A scan may carry this many characters, such as a page number or a fax's header.


def read_pdf(data: bytes) -> Content:
    """Read a PDF as paragraphs and tables, without running heads and page numbers."""
    try:
        with _LOCK, closing(_pdfium.PdfDocument(data)) as document:
            pages, unread = _read_pages(document)
            fields = {name.lower(): _property(document, name) for name in _PROPERTIES}
            created = read_date(_property(document, "CreationDate"))
    except _pdfium.PdfiumError as error:
        if error.err_code in (_pdfium.raw.FPDF_ERR_PASSWORD, _pdfium.raw.FPDF_ERR_SECURITY):
            raise Unreadable(ENCRYPTED) from error
        raise Unreadable("it is damaged or not a PDF: download or export it again") from error
    fields["title"] = stated_title(fields["title"])
    about = Metadata.from_fields(fields).completed_by(title_page(pages[0].lines))
    # A scan was made on some day after its document.
    saved = None if pages[0].ocr else created
    return Content(reflow(pages), about, unread, saved=saved, is_printed=True)


def _property(document: Any, name: str) -> str:
    buffer = create_string_buffer(8_192)
    _pdfium.raw.FPDF_GetMetaText(document, name.encode(), buffer, len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").partition("\0")[0]


def _read_pages(document: Any) -> tuple[list[PrintedPage], list[str]]:
    """Return each page's lines, and a note on the scanned pages that were not read."""
    if len(document) > MAX_PAGES:
        raise Unreadable(
            f"it has {len(document):,} pages, over the limit of {MAX_PAGES:,}: split it"
        )
    if document.get_formtype() == _pdfium.raw.FORMTYPE_ACRO_FORM:
        document.init_forms()
    pages: list[PrintedPage] = []
    scanned: list[int] = []
    size = 0
    for number in range(len(document)):
        checkpoint()
        with closing(document[number]) as page, closing(page.get_textpage()) as layer:
            size += layer.count_chars()
            check_size(size, MAX_TEXT_BYTES, "its text")
            rules, vertical_rules = rules_of(page)
            fields, strikes = read_annotations(page, document.formenv)
            lines = join_split_lines(TextLayer(layer, page.get_bbox(), rules + strikes).lines())
            pages.append(PrintedPage(with_fields(lines, fields), rules, vertical_rules))
            if layer.count_chars() < _STAMP and _is_picture(page):
                scanned.append(number)
    note = f"it has {counted(len(scanned), 'scanned page')}"
    if scanned and not ocr.is_installed():
        return pages, [f"{note}: to read {'them' if scanned[1:] else 'it'}, {ocr.HOW_TO_INSTALL}"]
    if len(scanned) > MAX_SCANNED_PAGES:
        return pages, [f"{note}, over the limit of {MAX_SCANNED_PAGES} for OCR: split it"]
    for number in scanned:
        with closing(document[number]) as page:
            scale = ocr.LONGEST_SIDE / max(page.get_size())
            read = ocr.recognise(page.render(scale=scale).to_pil())
        pages[number] = read if read.lines else pages[number]
    return pages, []


def _is_picture(page: Any) -> bool:
    """Say whether pictures cover a good part of a page."""
    width, height = page.get_size()
    boxes = (one.get_bounds() for one in page.get_objects([_pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    return sum((right - left) * (top - low) for left, low, right, top in boxes) > width * height / 4
