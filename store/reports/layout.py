"""Groups a section's sentences into paragraphs, quotations, lists and tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from ...ontology.text import one_line
from ..views.report import Citation, SectionView, SentenceView

_TOUCHING = 2  # Quotes this few characters apart have only white space between them.


@dataclass(frozen=True)
class Paragraph:
    """Running text."""

    sentences: tuple[SentenceView, ...]


@dataclass(frozen=True)
class Quotation:
    """Verbatim words of one speaker in one document."""

    sentences: tuple[SentenceView, ...]

    @property
    def text(self) -> str:
        """The words, with `[…]` where the source has more between them."""
        parts = [self.sentences[0].text]
        for before, after in pairwise(self.sentences):
            end, start = _shown(before)[-1:], _shown(after)[:1]
            touch = end and start and 0 <= start[0].quote.start - end[0].quote.end <= _TOUCHING
            parts += [after.text] if touch else ["[…]", after.text]
        return " ".join(parts)

    @property
    def citations(self) -> tuple[Citation, ...]:
        """All that it cites, beginning with the quotes that it shows."""
        shown = (one for sentence in self.sentences for one in _shown(sentence))
        others = (one for sentence in self.sentences for one in sentence.citations)
        return tuple(dict.fromkeys([*shown, *others]))

    @property
    def speaker(self) -> str | None:
        """Who said it, if the source names anyone."""
        return _document_and_speaker(self.sentences[0])[1]


@dataclass(frozen=True)
class Bullets:
    """A list, with one sentence to an item."""

    sentences: tuple[SentenceView, ...]


@dataclass(frozen=True)
class Subheading:
    """A heading within a section."""

    sentence: SentenceView


@dataclass(frozen=True)
class Table:
    """Rows of equal length, of which the first is the header. An empty cell is None."""

    rows: tuple[tuple[SentenceView | None, ...], ...]


Block = Paragraph | Quotation | Bullets | Subheading | Table


def blocks(section: SectionView) -> list[Block]:
    """Group a section's sentences, keeping their order."""
    found: list[Block] = []
    for (_, style), group in groupby(section.sentences, lambda one: (one.block, one.style)):
        sentences = tuple(group)
        match style:
            case "quote":
                found += (
                    Quotation(tuple(same)) for _, same in groupby(sentences, _document_and_speaker)
                )
            case "item" if found and isinstance(last := found[-1], Bullets):
                found[-1] = Bullets(last.sentences + sentences)
            case "item":
                found.append(Bullets(sentences))
            case "heading":
                found += map(Subheading, sentences)
            case "cell":
                found.append(_table(sentences))
            case _:
                found += _paragraphs(sentences)
    return found


def _paragraphs(sentences: Sequence[SentenceView]) -> list[Paragraph]:
    """End a paragraph after the wording of a source's table cell, which has no full stop."""
    ends = (
        end
        for end, one in enumerate(sentences, 1)
        if any(one.text == one_line(cited.quote.cell or "") for cited in one.citations)
    )
    bounds = sorted({0, *ends, len(sentences)})
    return [Paragraph(tuple(sentences[start:end])) for start, end in pairwise(bounds)]


def _table(cells: Sequence[SentenceView]) -> Table:
    at = {(cell.row or 0, cell.column or 0): cell for cell in cells}
    rows, columns = sorted({0, *(row for row, _ in at)}), sorted({column for _, column in at})
    return Table(tuple(tuple(at.get((row, column)) for column in columns) for row in rows))


def _shown(sentence: SentenceView) -> list[Citation]:
    """Return the citations whose words a quoting sentence shows, whole or in part."""
    words = {one: one_line(one.quote.cell or one.quote.text) for one in sentence.citations}
    return [one for one, text in words.items() if text in sentence.text or sentence.text in text]


def _document_and_speaker(sentence: SentenceView) -> tuple[str | None, str | None]:
    """Return the document that a quoting sentence is from, and its speaker."""
    first = next(iter(_shown(sentence) or sentence.citations), None)
    if first is None:
        return None, None
    speakers = (one.speaker for one in sentence.statements if first.quote in one.quotes)
    return first.quote.document, next(filter(None, speakers), None)
