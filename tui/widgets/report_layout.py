"""Lays out a report as text blocks in which each sentence and citation is a cursor stop.

The report is laid out from its sentences, not from Markdown: a Markdown renderer cannot say where a
sentence or citation is, and renders everything at once. On 19,000 words Textual's takes 8 s and
Rich's 0.3 s, while these blocks are drawn only when they are visible.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from textual.content import Content
from textual.style import Style

from ...store.reports.handout import Entry, Handout
from ...store.reports.layout import Block, Bullets, Paragraph, Quotation, Subheading, Table
from ...store.reports.layout import blocks as section_blocks
from ...store.reports.wording import SIGNS, marks
from ...store.views.records import Quote
from ...store.views.report import Citation, SectionView, SentenceView
from .report_table import lay_out_table
from .text import ACCENT, BAD, BLANK, MUTED, PRIMARY, PROSE_WIDTH, WARN, highlight, join, text, wrap


@cache
def tag(part: str, stop: int | None) -> Style:
    """Return the style that tags a stop's `words` or its citation `label`."""
    return Style.from_meta({"stop": stop, "part": part})


@dataclass(frozen=True)
class Stop:
    """A cursor position: one cited quote, or text without a citation.

    Attributes:
        first: The index, within its block, of the first stop of its sentence.
        label: The index of the first stop of its citation label. One label can cover many quotes.
    """

    first: int
    words: str
    quote: Quote | None = None
    sentences: tuple[SentenceView, ...] = ()
    label: int | None = None


@dataclass(frozen=True)
class TextBlock:
    """A paragraph, list, table or heading. `heading` is the key of its outline item."""

    key: str
    heading: str
    stops: tuple[Stop, ...]
    draw: Callable[[int], list[Content]] = field(compare=False)


@dataclass(frozen=True)
class OutlineItem:
    """A line of the outline."""

    key: str
    title: str
    section: SectionView | None


def lay_out(handout: Handout) -> tuple[list[OutlineItem], list[TextBlock]]:
    """Return the outline, and the blocks in reading order."""
    builder = _BlockBuilder(handout)
    outline: dict[str, OutlineItem] = {}
    blocks: list[TextBlock] = []

    def add(heading: str, title: str, section: SectionView | None, draws: Iterator[_Draw]) -> None:
        while heading in outline:
            heading += "'"
        outline[heading] = OutlineItem(heading, title, section)
        for number, draw in enumerate(draws):
            key = f"{heading}/{number}" if number else heading
            blocks.append(TextBlock(key, heading, builder.take(), partial(_spaced, draw)))

    for one in handout.sections:
        add(f"{one.request} {one.role} {one.title}", one.title, one, builder.section(one))
    if handout.entries:
        add("references", handout.wording("references"), None, builder.references())
    return list(outline.values()), blocks


_Draw = Callable[[int], list[Content]]


def _spaced(draw: _Draw, width: int) -> list[Content]:
    return [*draw(min(width, PROSE_WIDTH)), BLANK]


class _BlockBuilder:
    def __init__(self, handout: Handout) -> None:
        self._handout = handout
        self._wording = handout.wording
        self._stops: list[Stop] = []
        self._cited: dict[int, Quote] = {}

    def take(self) -> tuple[Stop, ...]:
        """Return the stops made since the last call."""
        stops, self._stops = self._stops, []
        return tuple(stops)

    def section(self, section: SectionView) -> Iterator[_Draw]:
        if section is self._handout.sections[0]:
            yield self._heading(section.title, text(self._handout.dateline, MUTED))
        else:
            yield self._heading(section.title)
        for warning in section.warnings:
            yield partial(wrap, self._stop(text(warning, WARN)), lead=text("! ", WARN))
        if section.stale:
            yield partial(
                wrap, self._stop(text(self._wording("stale"), WARN)), lead=text("! ", WARN)
            )
        yield from map(self._block, section_blocks(section))

    def references(self) -> Iterator[_Draw]:
        legend = join(*self._handout.legend, by="\n", style=MUTED)
        yield self._heading(self._wording("references"), legend)
        yield from map(self._entry, self._handout.entries)

    def _heading(self, title: str, below: Content = BLANK) -> _Draw:
        words = self._stop(text(title, f"bold {PRIMARY}"))
        return lambda width: [*wrap(words, width), text("─" * width, MUTED), *wrap(below, width)]

    def _entry(self, entry: Entry) -> _Draw:
        words = join(text(entry.title, "bold"), entry.details, by=" — ")
        quote = self._cited.get(entry.number)
        self._stops.append(Stop(0, f"{words.plain}. {entry.address}", quote))
        shown = (words + text(f"\n{entry.address}", MUTED)).stylize(tag("words", 0))
        return partial(wrap, shown, lead=text(f"[{entry.number}] ", ACCENT))

    def _block(self, block: Block) -> _Draw:
        match block:
            case Paragraph(sentences):
                return partial(
                    wrap, join(*map(self._sentence, sentences), by=self._wording("space"))
                )
            case Bullets(sentences):
                items = [self._sentence(one) for one in sentences]
                return lambda width: [line for one in items for line in wrap(one, width, "• ")]
            case Subheading(sentence):
                return partial(wrap, self._sentence(sentence).stylize_before("bold"))
            case Quotation(sentences):
                words = text(self._wording("quoted", text=block.text))
                words += text(f"\n— {self._wording.attribution(block)}", MUTED)
                bar = text("│ ", MUTED)
                return partial(
                    wrap, self._stop(words, block.citations, sentences), lead=bar, hang=bar
                )
            case Table(rows):
                return partial(
                    lay_out_table, [[self._sentence(c) if c else BLANK for c in r] for r in rows]
                )

    def _sentence(self, sentence: SentenceView) -> Content:
        return self._stop(text(sentence.text), sentence.citations, (sentence,))

    def _stop(
        self, words: Content, citations: Sequence[Citation] = (), of: tuple[SentenceView, ...] = ()
    ) -> Content:
        """Add a stop for each citation, or one for text without citations."""
        first, plain = len(self._stops), " ".join(words.plain.split("\n"))
        words = highlight(words, [one.highlight or "" for one in of], "bold")
        labelled = self._handout.labelled(citations)
        for one in citations:
            self._cited.setdefault(one.number, one.quote)
        signs = text("".join(SIGNS[mark] for mark in marks(of)), f"bold {WARN}")
        if any(self._handout.entry_of(one.quote).retracted for one in citations):
            signs += text(f" [{self._handout.wording('retracted')}]", f"bold {BAD}")
        if not labelled:
            self._stops.append(Stop(first, plain, None, of))
            return (words + signs).stylize_before(tag("words", first))
        shown = words + " "
        for label, cited in labelled.items():
            at = len(self._stops)
            shown += text(f"[{label}]", ACCENT).stylize(tag("label", at))
            self._stops += (Stop(first, plain, one.quote, of, at) for one in cited)
        return (shown + signs).stylize_before(tag("words", first))
