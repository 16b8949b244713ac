"""The report as a Word document, with real headings, lists, tables and links."""

from collections.abc import Sequence
from io import BytesIO
from itertools import count

from docx.shared import Pt
from docx.text.paragraph import Paragraph as WordParagraph

from ..views.report import Citation, SectionView, SentenceView
from .handout import Entry, Handout
from .layout import Block, Bullets, Paragraph, Quotation, Subheading, Table, blocks
from .links import passage_link
from .word_parts import add_bookmark, add_link, add_table, new_document
from .wording import SIGNS, marks


def to_docx(handout: Handout) -> bytes:
    """Return the docx file."""
    return _Word(handout).write()


class _Word:
    def __init__(self, handout: Handout) -> None:
        self._handout = handout
        self._say = handout.wording
        self._document = new_document(handout.title, handout.language)
        self._bookmarks = count(1)

    def write(self) -> bytes:
        handout = self._handout
        title = self._add("Title").add_run(handout.title)
        if handout.long_title:
            title.font.size = Pt(12)
        self._add("Subtitle", handout.dateline)
        for section in handout.sections:
            self._add("Heading 1", section.title, self._anchor(section))
            if section.stale:
                self._add("Notice", self._say("stale"))
            for block in blocks(section):
                self._block(block)
        if handout.legend:
            self._add("Legend", "\n".join(handout.legend))
        if handout.entries:
            self._add("Heading 1", self._say("references"))
        for entry in handout.entries:
            self._entry(entry)
        file = BytesIO()
        self._document.save(file)
        return file.getvalue()

    def _add(self, style: str, text: str = "", bookmark: str | None = None) -> WordParagraph:
        paragraph = self._document.add_paragraph(style=style)
        if bookmark:
            add_bookmark(paragraph, bookmark, next(self._bookmarks))
        if text:
            paragraph.add_run(text)
        return paragraph

    def _anchor(self, section: SectionView) -> str:
        return f"section_{self._handout.sections.index(section) + 1}"

    def _block(self, block: Block) -> None:
        match block:
            case Paragraph(sentences):
                self._fill(self._add("Normal"), *sentences)
            case Bullets(sentences):
                for sentence in sentences:
                    self._fill(self._add("List Bullet"), sentence)
            case Subheading(sentence):
                self._fill(self._add("Heading 2"), sentence)
            case Quotation(sentences):
                self._add("Quote", self._say("quoted", text=block.text))
                credit, cited = self._add("Attribution", "— "), block.citations
                link = passage_link(cited[0].quote) if cited else None
                add_link(credit, self._say.attribution(block), link)
                self._cite(credit, cited, sentences)
            case Table(rows):
                self._table(rows)

    def _table(self, rows: Sequence[Sequence[SentenceView | None]]) -> None:
        longest = (max(len(one.text) if one else 0 for one in c) for c in zip(*rows, strict=True))
        # The root gives long text more room, and still leaves a short column enough.
        table = add_table(self._document, len(rows), [(8 + size) ** 0.5 for size in longest])
        for index, row in enumerate(rows):
            for sentence, cell in zip(row, table.rows[index].cells, strict=True):
                paragraph = cell.paragraphs[0]
                paragraph.style = "Table Text" if index else "Table Heading"
                if sentence:
                    self._fill(paragraph, sentence)
        self._add("Table Text")  # Word joins two tables that nothing separates.

    def _fill(self, paragraph: WordParagraph, *sentences: SentenceView) -> None:
        for index, sentence in enumerate(sentences):
            if index:
                paragraph.add_run(self._say("space"))
            if opening := self._say.opening(sentence):
                paragraph.add_run(opening, "Emphasis")
            paragraph.add_run(sentence.text)
            self._cite(paragraph, sentence.citations, [sentence])

    def _cite(
        self,
        paragraph: WordParagraph,
        citations: Sequence[Citation],
        sentences: Sequence[SentenceView],
    ) -> None:
        if citations:
            paragraph.add_run("\N{NO-BREAK SPACE}")
        for label in self._handout.labelled(citations):
            add_link(paragraph, f"[{label}]", f"#source_{label}", "Citation")
        for mark in marks(sentences):
            paragraph.add_run(SIGNS[mark], "Aside")

    def _entry(self, entry: Entry) -> None:
        paragraph = self._add("Bibliography", f"[{entry.number}]\t", f"source_{entry.number}")
        paragraph.paragraph_format.keep_together = True
        paragraph.paragraph_format.keep_with_next = bool(entry.excerpts)
        paragraph.add_run(entry.title, "Strong")
        paragraph.add_run(f" — {entry.details}\n")
        add_link(paragraph, entry.address, entry.link)
        for excerpt in entry.excerpts:
            lettered = excerpt.label != str(entry.number)
            paragraph = self._add("Excerpt", "", f"source_{excerpt.label}" if lettered else None)
            add_link(paragraph, f"[{excerpt.label}]", passage_link(excerpt.quote))
            paragraph.add_run("\t")
            place = excerpt.shown_in and f"#{self._anchor(excerpt.shown_in)}"
            add_link(paragraph, excerpt.text, place)
