"""The report as a Word manuscript, with real headings, lists, tables and links."""

from collections.abc import Iterable
from io import BytesIO
from itertools import count

from docx.shared import Pt
from docx.text.paragraph import Paragraph as WordParagraph

from .manuscript import (
    Block,
    Bullets,
    Cite,
    Heading,
    Item,
    Listing,
    Manuscript,
    Mark,
    Paragraph,
    Picture,
    Quotation,
    Span,
    Table,
    Text,
    plain,
)
from .word_parts import add_bookmark, add_run, add_table, make_link, new_document

_PARAGRAPH_STYLES = {"body": "Normal", "notice": "Notice"}
_DEEPEST = 4


def to_docx(manuscript: Manuscript) -> bytes:
    """Return the docx file. The footer of each page explains the marks."""
    return _Word(manuscript).write()


class _Word:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        legend = "  ".join(
            f"{mark.sign}\N{NO-BREAK SPACE}{mark.meaning}" for mark in manuscript.legend
        )
        self._file = new_document(manuscript.title, manuscript.language, legend)
        self._bookmarks = count(1)

    def write(self) -> bytes:
        manuscript = self._manuscript
        title = self._add("Title").add_run(manuscript.title)
        if manuscript.long_title:
            title.font.size = Pt(12)
        for line in manuscript.subtitle:
            self._add("Subtitle", [Text(line)])
        for warning in manuscript.warnings:
            self._block(warning)
        if manuscript.contents:
            self._add("TOC Heading", [Text(manuscript.contents)])
            for one in manuscript.outline:
                self._add(f"Contents {one.level}", [Text(plain(one.spans), link=f"#{one.anchor}")])
        for section in (*manuscript.body, *manuscript.back_matter):
            for block in (section.heading, *section.blocks):
                self._block(block)
        saved = BytesIO()
        self._file.save(saved)
        return saved.getvalue()

    def _add(
        self, style: str, spans: Iterable[Span] = (), anchor: str | None = None
    ) -> WordParagraph:
        paragraph = self._file.add_paragraph(style=style)
        if anchor:
            add_bookmark(paragraph, anchor, next(self._bookmarks))
        _fill(paragraph, spans)
        return paragraph

    def _block(self, block: Block) -> None:
        match block:
            case Heading(spans, level, anchor):
                self._add(f"Heading {min(level, _DEEPEST)}", spans, anchor)
            case Paragraph(spans, style):
                self._add(_PARAGRAPH_STYLES[style], spans)
            case Bullets(items):
                for spans in items:
                    self._add("List Bullet", spans)
            case Quotation(spans, credit):
                self._add("Quote", spans)
                self._add("Attribution", credit)
            case Table():
                self._table(block)
            case Picture():
                pass
            case Listing(items):
                for item in items:
                    self._item(item)

    def _table(self, table: Table) -> None:
        added = add_table(self._file, len(table.rows), table.shares)
        for index, (row, cells) in enumerate(zip(table.rows, added.rows, strict=True)):
            for spans, cell in zip(row, cells.cells, strict=True):
                paragraph = cell.paragraphs[0]
                paragraph.style = "Table Text" if index else "Table Heading"
                _fill(paragraph, spans)
        self._add("Table Text")  # Word joins two tables that nothing separates.

    def _item(self, item: Item) -> None:
        label = [item.label, Text("\t")] if item.label.text else []
        address = [Text("\n"), item.address] if item.address else []
        paragraph = self._add("Bibliography", [*label, *item.spans, *address], item.anchor)
        paragraph.paragraph_format.keep_together = True


def _fill(paragraph: WordParagraph, spans: Iterable[Span]) -> None:
    for span in spans:
        match span:
            case Text():
                _add_text(paragraph, span, span.link, "Hyperlink" if span.link else None)
            case Cite(label, link):
                for text in label:
                    _add_text(paragraph, text, link, "Citation" if span.small else "Hyperlink")
            case Mark(sign):
                add_run(paragraph, sign, "Aside")


def _add_text(paragraph: WordParagraph, text: Text, link: str | None, style: str | None) -> None:
    run = add_run(paragraph, text.text, style)
    if text.style != "plain":
        run.italic, run.bold = text.style == "emphasis", text.style in ("strong", "highlight")
        run.font.superscript = text.style == "superscript"
    if link:
        make_link(paragraph, run, link)
