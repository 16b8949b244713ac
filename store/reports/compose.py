"""Turns a report into the manuscript that every format is written from."""

from collections.abc import Iterator, Sequence

from ..manager import GraphManager
from ..views.report import SectionView, SentenceView
from . import layout
from .citations import NumberedCitations
from .file_names import without_paths
from .handout import read_handout
from .pictures.columns import column_charts
from .sentences import SentenceSetter, highlighted
from .writers.manuscript import (
    Block,
    Bullets,
    Heading,
    Manuscript,
    Paragraph,
    Quotation,
    Section,
    Spans,
    Table,
    Text,
)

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
        self._set = SentenceSetter(handout, self._citations)

    def manuscript(self) -> Manuscript:
        handout = self._handout
        body = tuple(map(self._section, handout.sections))
        warnings = map(without_paths, handout.sections[0].warnings)
        return Manuscript(
            title=handout.title,
            subtitle=(handout.dateline,),
            warnings=tuple(Paragraph((Text(one),), "notice") for one in warnings),
            language=handout.language,
            body=body,
            legend=self._set.legend,
            back_matter=tuple(self._citations.back_matter()),
            contents=self._say("contents") if len(body) >= _CONTENTS_FROM else None,
            close=self._say("close"),
        )

    def _section(self, section: SectionView) -> Section:
        heading = Heading((Text(section.title),), 1, self._handout.anchor(section))
        stale = [Paragraph((Text(self._say("stale")),), "notice")] if section.stale else []
        return Section(section.role, heading, (*stale, *self._blocks(section, heading.level)))

    def _blocks(self, section: SectionView, level: int) -> Iterator[Block]:
        for block in layout.blocks(section):
            yield self._block(block, level)
            if isinstance(block, layout.Table):
                yield from column_charts(block.rows)

    def _block(self, block: layout.Block, level: int) -> Block:
        match block:
            case layout.Paragraph(sentences):
                space = Text(self._say("space"))
                spans = [span for one in sentences for span in (space, *self._set.sentence(one))]
                return Paragraph(tuple(spans[1:]))
            case layout.Bullets(sentences):
                return Bullets(tuple(map(self._set.sentence, sentences)))
            case layout.Subheading(sentence):
                return Heading(self._set.sentence(sentence), level + 1)
            case layout.Quotation(sentences):
                credit = Text(f"— {self._say.attribution(block)}")
                cited = *self._set.cited(block.citations), *self._set.marked(sentences)
                quote = next((one.quote for one in block.citations), None)
                words = highlighted(self._say.quotation(block.text, quote), sentences)
                return Quotation(words, (credit, *cited))
            case layout.Table(rows):
                return self._table(rows)

    def _table(self, rows: Sequence[Sequence[SentenceView | None]]) -> Table:
        """Return a table in which each row cites once: if need be, in a column of its own."""
        if all(sum(bool(one and one.citations) for one in row) <= 1 for row in rows):
            return Table(tuple(map(self._row, rows)))
        head = *self._row(rows[0]), (Text(self._say("source_column")),)
        return Table((head, *map(self._row_citing_once, rows[1:])))

    def _row(self, row: Sequence[SentenceView | None]) -> tuple[Spans, ...]:
        return tuple(self._set.sentence(one) if one else () for one in row)

    def _row_citing_once(self, row: Sequence[SentenceView | None]) -> tuple[Spans, ...]:
        cells = [(Text(one.text), *self._set.marked([one])) if one else () for one in row]
        citations = dict.fromkeys(citation for one in row if one for citation in one.citations)
        return *cells, tuple(self._citations.cite(list(citations)))
