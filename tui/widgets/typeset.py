"""Sets a report's blocks as lines, in which each sentence and citation is a stop for the cursor."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from textual.content import Content
from textual.style import Style

from ...store.reports.handout import Entry, Handout
from ...store.reports.layout import Block, Bullets, Paragraph, Quotation, Subheading, Table, blocks
from ...store.reports.wording import SIGNS, marks
from ...store.views.records import Quote
from ...store.views.report import Citation, SectionView, SentenceView
from .grid import grid
from .text import ACCENT, BLANK, MEASURE, MUTED, PRIMARY, WARN, join, text, wrap


@cache
def tag(part: str, stop: int | None) -> Style:
    """Return the style that marks a stop's `words` or its `label`."""
    return Style.from_meta({"stop": stop, "part": part})


@dataclass(frozen=True)
class Stop:
    """A place for the cursor: a cited quote, or words that cite none.

    Attributes:
        first: The index, within its piece, of the first stop of its sentence.
        label: That of the first stop of its label, such as [2], which may stand for several quotes.
    """

    first: int
    words: str
    quote: Quote | None = None
    sentences: tuple[SentenceView, ...] = ()
    label: int | None = None


@dataclass(frozen=True)
class Piece:
    """A block or a heading. `chapter` is the key of the heading that it stands under."""

    key: str
    chapter: str
    stops: tuple[Stop, ...]
    draw: Callable[[int], list[Content]] = field(compare=False)


@dataclass(frozen=True)
class Chapter:
    """A line of the outline."""

    key: str
    title: str
    section: SectionView | None


def typeset(handout: Handout) -> tuple[list[Chapter], list[Piece]]:
    """Return the outline, and the pieces in reading order."""
    setter = _Setter(handout)
    chapters: dict[str, Chapter] = {}
    pieces: list[Piece] = []

    def add(chapter: str, title: str, section: SectionView | None, draws: Iterator[_Draw]) -> None:
        while chapter in chapters:
            chapter += "'"
        chapters[chapter] = Chapter(chapter, title, section)
        for number, draw in enumerate(draws):
            key = f"{chapter}/{number}" if number else chapter
            pieces.append(Piece(key, chapter, setter.take(), partial(_spaced, draw)))

    for one in handout.sections:
        add(f"{one.request} {one.role} {one.title}", one.title, one, setter.section(one))
    if handout.entries:
        add("references", handout.wording("references"), None, setter.references())
    return list(chapters.values()), pieces


_Draw = Callable[[int], list[Content]]


def _spaced(draw: _Draw, width: int) -> list[Content]:
    return [*draw(min(width, MEASURE)), BLANK]


class _Setter:
    def __init__(self, handout: Handout) -> None:
        self._handout = handout
        self._say = handout.wording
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
        if section.stale:
            yield partial(wrap, self._stop(text(self._say("stale"), WARN)), lead=text("! ", WARN))
        yield from map(self._block, blocks(section))

    def references(self) -> Iterator[_Draw]:
        legend = join(*self._handout.legend, by="\n", style=MUTED)
        yield self._heading(self._say("references"), legend)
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
                return partial(wrap, join(*map(self._sentence, sentences), by=self._say("space")))
            case Bullets(sentences):
                items = [self._sentence(one) for one in sentences]
                return lambda width: [line for one in items for line in wrap(one, width, "• ")]
            case Subheading(sentence):
                return partial(wrap, self._sentence(sentence).stylize_before("bold"))
            case Quotation(sentences):
                words = text(self._say("quoted", text=block.text))
                words += text(f"\n— {self._say.attribution(block)}", MUTED)
                bar = text("│ ", MUTED)
                return partial(
                    wrap, self._stop(words, block.citations, sentences), lead=bar, hang=bar
                )
            case Table(rows):
                return partial(grid, [[self._sentence(c) if c else BLANK for c in r] for r in rows])

    def _sentence(self, sentence: SentenceView) -> Content:
        words = text(self._say.opening(sentence), f"italic {MUTED}") + text(sentence.text)
        return self._stop(words, sentence.citations, (sentence,))

    def _stop(
        self, words: Content, citations: Sequence[Citation] = (), of: tuple[SentenceView, ...] = ()
    ) -> Content:
        """Make a stop for each of the words' citations, or one for the words alone."""
        first, plain = len(self._stops), " ".join(words.plain.split("\n"))
        labelled = self._handout.labelled(citations)
        for one in citations:
            self._cited.setdefault(one.number, one.quote)
        if not labelled:
            self._stops.append(Stop(first, plain, None, of))
            return words.stylize(tag("words", first))
        shown = words + " "
        for label, cited in labelled.items():
            at = len(self._stops)
            shown += text(f"[{label}]", ACCENT).stylize(tag("label", at))
            self._stops += (Stop(first, plain, one.quote, of, at) for one in cited)
        shown += text("".join(SIGNS[mark] for mark in marks(of)), f"bold {WARN}")
        return shown.stylize_before(tag("words", first))
