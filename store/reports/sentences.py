"""A sentence as spans: its words, its citations and its marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..views.report import Citation, SentenceView
from .citations import NumberedCitations
from .handout import Handout
from .wording import SIGNS, marks
from .workings import Workings
from .writers.manuscript import Mark, Panel, Span, Spans, Text

# Bold never starts within a word, or between a letter and a sign, where Markdown cannot show it.
_START, _END = r"(?<![0-9A-Za-z])(?<!\w(?=\W))", r"(?![0-9A-Za-z])(?!(?<=\W)\w)"
_SPACE = Text("\N{NO-BREAK SPACE}")


def highlighted(text: str, sentences: Sequence[SentenceView]) -> Spans:
    """Return the text of some sentences, with the words that answer the question in bold."""
    spans: list[Text] = []
    done = 0
    for one in (one for one in sentences if one.highlight):
        words = re.compile(f"{_START}{re.escape(one.highlight or '')}{_END}")
        if found := words.search(text, max(done, text.find(one.text, done))):
            spans += Text(text[done : found.start()]), Text(found[0], "highlight")
            done = found.end()
    return *spans, Text(text[done:])


class SentenceSetter:
    """Sets sentences in reading order, and remembers the marks that it has used."""

    def __init__(self, handout: Handout, citations: NumberedCitations, workings: Workings) -> None:
        self._handout = handout
        self._say = handout.wording
        self._citations = citations
        self._workings = workings
        self._used: set[str] = set()
        self._marks = {
            name: Mark(sign, Panel((Text(self._say(name)), *self._further_reading(name))))
            for name, sign in SIGNS.items()
        }
        self._marks["retracted"] = Mark(
            f"[{self._say('retracted')}]", Panel((Text(self._say("cites_retracted")),))
        )

    @property
    def legend(self) -> tuple[Mark, ...]:
        """The marks that have been used so far."""
        return tuple(mark for name, mark in self._marks.items() if name in self._used)

    def sentence(self, sentence: SentenceView) -> Spans:
        """Return a sentence with its citations and marks."""
        words, cited, marked = (
            sentence.text,
            self.cited(sentence.citations),
            self.marked([sentence]),
        )
        if cited and words.endswith((".", "。")) and self._citations.before_full_stop:
            return *highlighted(words[:-1], [sentence]), *cited, Text(words[-1]), *marked
        return *highlighted(words, [sentence]), *cited, *marked

    def cited(self, citations: Sequence[Citation]) -> Spans:
        """Return the citations, with the space before them."""
        cites: Sequence[Span] = self._citations.cite(citations)
        return (_SPACE, *cites) if cites else ()

    def marked(self, sentences: Sequence[SentenceView]) -> Spans:
        """Return the labels of the sentences' workings, and the marks that apply to any of them."""
        quotes = (citation.quote for one in sentences for citation in one.citations)
        retracted = any(self._handout.entry_of(quote).retracted for quote in quotes)
        names = [*marks(sentences), *(["retracted"] if retracted else [])]
        self._used.update(names)
        workings = (cite for one in sentences for cite in self._workings.cite(one))
        return *workings, *(self._mark(name, sentences) for name in names)

    def of_row(self, cells: Sequence[SentenceView]) -> Spans:
        """Return the labels of a row's resolved dates, and one mark if any cell is contested."""
        dated = (
            replace(one, workings=tuple(w for w in one.workings if w.operation == "date"))
            for one in cells
        )
        labels = {cite.label: cite for one in dated for cite in self._workings.cite(one)}
        names = ["contested"] if any(one.contested for one in cells) else []
        self._used.update(names)
        return *labels.values(), *(self._marks[name] for name in names)

    def _mark(self, name: str, sentences: Sequence[SentenceView]) -> Mark:
        mark = self._marks[name]
        reasons = [Text(one.flag_note) for one in sentences if name == "flagged" and one.flag_note]
        return Mark(mark.sign, Panel((*mark.panel.lines, *reasons))) if reasons else mark

    def _further_reading(self, name: str) -> Iterator[Text]:
        for section in self._handout.sections:
            if name == "contested" and section.role == "disagreements":
                yield Text(section.title, link=f"#{self._handout.anchor(section)}")
