"""Styles, links and bookmarks, for which python-docx has no call of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.table import Table
from docx.text.paragraph import Paragraph
from docx.text.run import Run

_INK, _MUTED, _RULE, _ACCENT = "1C1F23", "59616B", "C5CAD1", "17568F"
_SERIF, _SANS = "Georgia", "Arial"
_PROPERTY_LENGTH = 255
_WIDTH, _HEIGHT, _MARGIN = 210, 297, 24  # A4, in millimetres.


@dataclass(frozen=True)
class _Style:
    """A paragraph style, in points."""

    font: str
    size: float
    before: float = 0
    after: float = 0
    colour: str = _INK
    bold: bool = False
    indent: float = 0
    hanging: float = 0
    keep: bool = False
    bar: bool = False


_STYLES = {
    "Normal": _Style(_SERIF, 10.5, after=7),
    "Title": _Style(_SANS, 19, after=6, bold=True, keep=True),
    "Subtitle": _Style(_SANS, 9, after=6, colour=_MUTED),
    "Heading 1": _Style(_SANS, 13.5, 18, 6, bold=True, keep=True),
    "Heading 2": _Style(_SANS, 11, 12, 4, bold=True, keep=True),
    "Heading 3": _Style(_SANS, 9.5, 10, 3, colour=_MUTED, bold=True, keep=True),
    "Heading 4": _Style(_SANS, 9.5, 8, 3, colour=_MUTED, keep=True),
    "TOC Heading": _Style(_SANS, 10.5, 12, 4, bold=True, keep=True),
    "Contents 1": _Style(_SANS, 9, after=2),
    "Contents 2": _Style(_SANS, 9, after=2, indent=14),
    "List Bullet": _Style(_SERIF, 10.5, after=5, indent=14, hanging=14),
    "Quote": _Style(_SERIF, 10.5, 3, 2, indent=14, keep=True, bar=True),
    "Attribution": _Style(_SANS, 8.5, after=9, colour=_MUTED, indent=14, bar=True),
    "Notice": _Style(_SANS, 9, after=6, colour="9A4A00", bold=True, keep=True),
    "Table Heading": _Style(_SANS, 9, 3, 3, bold=True, keep=True),
    "Table Text": _Style(_SANS, 9, 3, 3),
    "Bibliography": _Style(_SANS, 9, after=5, indent=32, hanging=32),
    "Footer": _Style(_SANS, 7.5, colour=_MUTED),
}
_CHARACTERS = {"Hyperlink": (_ACCENT, None), "Citation": (_ACCENT, 8.5), "Aside": (_MUTED, 8.5)}


def _xml(part: Any) -> Any:
    return part._element


def _add(parent: Any, name: str, at: int | None = None, /, **attributes: object) -> Any:
    """Add a child. Word requires properties in a fixed order, so `at` can give its index."""
    values = {qn(f"w:{key}"): str(value) for key, value in attributes.items()}
    child = parent.makeelement(qn(f"w:{name}"), values)
    parent.insert(len(parent) if at is None else at, child)
    return child


def new_document(title: str, language: str, legend: str) -> Document:
    """Return an empty A4 document with the report's styles, and a footer with the page number."""
    document = docx.Document()
    about = document.core_properties
    about.title, about.language = title[:_PROPERTY_LENGTH], language[:_PROPERTY_LENGTH]
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    styles: Any = document.styles
    for name, spec in _STYLES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        _restyle(styles[name], spec)
    for name, (colour, size) in _CHARACTERS.items():
        font = styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font
        font.color.rgb = RGBColor.from_string(colour)
        if size:
            font.name, font.size = _SANS, Pt(size)
    east_asian = language[:2].lower() in ("zh", "ja", "ko")
    for element in _xml(styles).xpath("w:docDefaults//w:lang"):
        element.set(qn("w:eastAsia" if east_asian else "w:val"), language)
    # Without this, Word opens the file in compatibility mode.
    for mode in _xml(document.settings).xpath(".//*[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    page = document.sections[0]
    page.page_width, page.page_height = Mm(_WIDTH), Mm(_HEIGHT)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    if legend:
        footer.add_run(f"{legend}\n")
    _add(_add(_xml(footer), "fldSimple", instr="PAGE"), "r")
    return document


def _restyle(style: Any, spec: _Style) -> None:
    # The template's theme fonts and borders would win over what is set here.
    for old in _xml(style).xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
        old.getparent().remove(old)
    font, shape = style.font, style.paragraph_format
    if spec.bar:
        borders = _add(_xml(style).get_or_add_pPr(), "pBdr", 0)
        _add(borders, "left", val="single", sz=18, space=8, color=_RULE)
    font.name, font.size, font.bold = spec.font, Pt(spec.size), spec.bold
    font.color.rgb = RGBColor.from_string(spec.colour)
    shape.space_before, shape.space_after = Pt(spec.before), Pt(spec.after)
    shape.left_indent, shape.first_line_indent = Pt(spec.indent), Pt(-spec.hanging)
    shape.line_spacing, shape.keep_with_next, shape.widow_control = 1.12, spec.keep, True


def add_run(paragraph: Paragraph, text: str, style: str | None) -> Run:
    """Add text in a character style. python-docx would search all styles for each run."""
    run = paragraph.add_run(text)
    _xml(run).style = style
    return run


def make_link(paragraph: Paragraph, run: Run, target: str) -> None:
    """Make the paragraph's last run lead to a URL or to a `#bookmark`."""
    link = _add(_xml(paragraph), "hyperlink")
    link.append(_xml(run))
    if target.startswith("#"):
        link.set(qn("w:anchor"), _bookmark(target[1:]))
    else:
        relation = paragraph.part.relate_to(target, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link.set(qn("r:id"), relation)


def _bookmark(anchor: str) -> str:
    return anchor.replace("-", "_")  # Word allows no hyphen in a bookmark's name.


def add_bookmark(paragraph: Paragraph, name: str, number: int) -> None:
    """Name the place where the paragraph now ends. Each bookmark needs a number of its own."""
    _add(_xml(paragraph), "bookmarkStart", id=number, name=_bookmark(name))
    _add(_xml(paragraph), "bookmarkEnd", id=number)


def add_table(document: Document, rows: int, shares: Sequence[float]) -> Table:
    """Add a table whose columns share the page, and whose header is repeated on each page."""
    table = document.add_table(rows, len(shares), "Table Grid")
    for column, share in zip(table.columns, shares, strict=True):
        column.width = width = Mm((_WIDTH - 2 * _MARGIN) * share / sum(shares))
        for cell in column.cells:
            cell.width = width
    for row in table.rows:
        _add(_xml(row).get_or_add_trPr(), "cantSplit")
    _add(_xml(table.rows[0]).get_or_add_trPr(), "tblHeader")
    for cell in table.rows[0].cells:
        _add(_xml(cell).get_or_add_tcPr(), "shd", val="clear", color="auto", fill="EEF1F4")
    return table
