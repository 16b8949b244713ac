"""A sentence as spans: its words, its citations and its marks."""

from collections.abc import Iterator, Sequence

from ..views.report import Citation, SentenceView
from .citations import NumberedCitations
from .handout import Handout
from .wording import SIGNS, marks
from .writers.manuscript import Mark, Panel, Span, Spans, Text

_SPACE = Text("\N{NO-BREAK SPACE}")


class SentenceSetter:
    """Sets sentences in reading order, and remembers the marks that it has used."""

    def __init__(self, handout: Handout, citations: NumberedCitations) -> None:
        self._handout = handout
        self._say = handout.wording
        self._citations = citations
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
            return Text(words[:-1]), *cited, Text(words[-1]), *marked
        return Text(words), *cited, *marked

    def cited(self, citations: Sequence[Citation]) -> Spans:
        """Return the citations, with the space before them."""
        cites: Sequence[Span] = self._citations.cite(citations)
        return (_SPACE, *cites) if cites else ()

    def marked(self, sentences: Sequence[SentenceView]) -> Spans:
        """Return the marks that apply to any of the sentences."""
        quotes = (citation.quote for one in sentences for citation in one.citations)
        retracted = any(self._handout.entry_of(quote).retracted for quote in quotes)
        names = [*marks(sentences), *(["retracted"] if retracted else [])]
        self._used.update(names)
        return tuple(self._mark(name, sentences) for name in names)

    def _mark(self, name: str, sentences: Sequence[SentenceView]) -> Mark:
        mark = self._marks[name]
        reasons = [Text(one.flag_note) for one in sentences if name == "flagged" and one.flag_note]
        return Mark(mark.sign, Panel((*mark.panel.lines, *reasons))) if reasons else mark

    def _further_reading(self, name: str) -> Iterator[Text]:
        for section in self._handout.sections:
            if name == "contested" and section.role == "disagreements":
                yield Text(section.title, link=f"#{self._handout.anchor(section)}")
