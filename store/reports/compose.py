"""Turns a report into the manuscript that every format is written from."""

from collections.abc import Iterator

from ..manager import GraphManager
from ..views.report import SectionView
from . import layout
from .citations import NumberedCitations
from .file_names import without_paths
from .handout import read_handout
from .sentences import SentenceSetter, highlighted
from .workings import Workings
from .writers.manuscript import (
    Block,
    Bullets,
    Heading,
    Manuscript,
    Paragraph,
    Quotation,
    Section,
    Text,
)

_CONTENTS_FROM = 7  # Sections from which a report gets a table of contents.


def compose(graph: GraphManager, style: str | None = None) -> Manuscript:
    """Return the report with numbered citations, or with those of a CSL style."""
    return _Composer(graph, style).manuscript()


class _Composer:
    def __init__(self, graph: GraphManager, style: str | None) -> None:
        self._handout = handout = read_handout(graph, numbered=style is None)
        self._say = handout.wording
        self._citations = NumberedCitations(graph, handout)
        if style is not None:
            from .styled_citations import StyledCitations  # It loads Typst.

            self._citations = StyledCitations(graph, handout, style)
        self._workings = Workings(self._citations, self._say)
        self._set = SentenceSetter(handout, self._citations, self._workings)

    def manuscript(self) -> Manuscript:
        handout = self._handout
        body = tuple(map(self._section, handout.sections))
        workings = tuple(self._workings.appendix())  # It cites, so it comes before the references.
        warnings = map(without_paths, handout.sections[0].warnings)
        return Manuscript(
            title=handout.title,
            subtitle=tuple(filter(None, (handout.question, handout.dateline))),
            warnings=tuple(Paragraph((Text(one),), "notice") for one in warnings),
            language=handout.language,
            body=body,
            legend=self._set.legend,
            back_matter=(*self._citations.back_matter(), *workings),
            contents=self._say("contents") if len(body) >= _CONTENTS_FROM else None,
            close=self._say("close"),
        )

    def _section(self, section: SectionView) -> Section:
        heading = Heading((Text(section.title),), 1, self._handout.anchor(section))
        stale = [Paragraph((Text(self._say("stale")),), "notice")] if section.stale else []
        return Section(section.role, heading, (*stale, *self._blocks(section, heading.level)))

    def _blocks(self, section: SectionView, level: int) -> Iterator[Block]:
        for number, block in enumerate(layout.blocks(section)):
            match block:
                case layout.Paragraph(sentences):
                    space = Text(self._say("space"))
                    spans = [s for one in sentences for s in (space, *self._set.sentence(one))]
                    yield Paragraph(tuple(spans[1:]))
                case layout.Bullets(sentences):
                    yield Bullets(tuple(map(self._set.sentence, sentences)))
                case layout.Subheading(sentence):
                    anchor = f"{self._handout.anchor(section)}-{number}"
                    listed = section.role == "findings" and not sentence.citations
                    yield Heading(
                        self._set.sentence(sentence), level + 1, anchor if listed else None
                    )
                case layout.Quotation():
                    yield self._quotation(block)
                case layout.Table(rows):
                    from .tables import table_blocks  # It loads the figures and the pictures.

                    yield from table_blocks(rows, section.role, self._set, self._say)

    def _quotation(self, block: layout.Quotation) -> Quotation:
        quote = next((one.quote for one in block.citations), None)
        words = highlighted(self._say.quotation(block.text, quote), block.sentences)
        cited = *self._set.cited(block.citations), *self._set.marked(block.sentences)
        return Quotation(words, (Text(f"— {self._say.attribution(block)}"), *cited))
