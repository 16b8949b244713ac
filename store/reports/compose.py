"""Turns a report into the manuscript that every format is written from."""

from collections.abc import Iterator, Sequence

from ..manager import GraphManager
from ..views.report import Citation, SectionView, SentenceView
from . import layout
from .citations import NumberedCitations
from .handout import read_handout
from .wording import SIGNS, marks
from .writers.manuscript import (
    Block,
    Bullets,
    Heading,
    Manuscript,
    Mark,
    Panel,
    Paragraph,
    Quotation,
    Section,
    Span,
    Spans,
    Table,
    Text,
)

_SPACE = Text("\N{NO-BREAK SPACE}")
_CONTENTS_FROM = 8  # Sections from which a report gets a table of contents.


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
        self._marks: dict[str, Mark] = {}

    def manuscript(self) -> Manuscript:
        handout = self._handout
        body = tuple(map(self._section, handout.sections))
        return Manuscript(
            title=handout.title,
            subtitle=(handout.dateline,),
            language=handout.language,
            body=body,
            legend=tuple(self._marks[name] for name in SIGNS if name in self._marks),
            back_matter=tuple(self._citations.back_matter()),
            contents=self._say("contents") if len(body) >= _CONTENTS_FROM else None,
            close=self._say("close"),
        )

    def _section(self, section: SectionView) -> Section:
        heading = Heading((Text(section.title),), 1, self._handout.anchor(section))
        stale = [Paragraph((Text(self._say("stale")),), "notice")] if section.stale else []
        blocks = (self._block(one, heading.level) for one in layout.blocks(section))
        return Section(section.role, heading, (*stale, *blocks))

    def _block(self, block: layout.Block, level: int) -> Block:
        match block:
            case layout.Paragraph(sentences):
                space = Text(self._say("space"))
                spans = [span for one in sentences for span in (space, *self._sentence(one))]
                return Paragraph(tuple(spans[1:]))
            case layout.Bullets(sentences):
                return Bullets(tuple(map(self._sentence, sentences)))
            case layout.Subheading(sentence):
                return Heading(self._sentence(sentence), level + 1)
            case layout.Quotation(sentences):
                credit = Text(f"— {self._say.attribution(block)}")
                cited = *self._cited(block.citations), *self._marked(sentences)
                return Quotation(self._say("quoted", text=block.text), (credit, *cited))
            case layout.Table(rows):
                return Table(
                    tuple(tuple(self._sentence(one) if one else () for one in row) for row in rows)
                )

    def _sentence(self, sentence: SentenceView) -> Spans:
        words, cited = self._say.opening(sentence) + sentence.text, self._cited(sentence.citations)
        if cited and words.endswith((".", "。")) and self._citations.before_full_stop:
            return Text(words[:-1]), *cited, Text(words[-1]), *self._marked([sentence])
        return Text(words), *cited, *self._marked([sentence])

    def _cited(self, citations: Sequence[Citation]) -> list[Span]:
        return [_SPACE, *self._citations.cite(citations)] if citations else []

    def _marked(self, sentences: Sequence[SentenceView]) -> Iterator[Mark]:
        for name in marks(sentences):
            yield self._marks.setdefault(name, Mark(SIGNS[name], self._explanation(name)))

    def _explanation(self, mark: str) -> Panel:
        """Return what a mark means. That of an open conflict links to the disagreements."""
        sections = self._handout.sections if mark == "contested" else ()
        links = (
            Text(one.title, link=f"#{self._handout.anchor(one)}")
            for one in sections
            if one.role == "disagreements"
        )
        return Panel((Text(self._say(mark)), *links))
