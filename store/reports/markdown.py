"""The report as Markdown, for GitHub and for reading as it is."""

from collections.abc import Iterator, Sequence

from ..views.report import Citation, SentenceView
from .escaping import cell, heading, inline, line
from .handout import Entry, Handout
from .layout import Block, Bullets, Paragraph, Quotation, Subheading, Table, blocks
from .wording import SIGNS, marks


def to_markdown(handout: Handout) -> str:
    """Return the whole report."""
    return "\n\n".join(_Markdown(handout).parts()) + "\n"


class _Markdown:
    def __init__(self, handout: Handout) -> None:
        self._handout = handout
        self._say = handout.wording

    def parts(self) -> Iterator[str]:
        handout = self._handout
        yield f"# {heading(inline(handout.title))}"
        yield handout.dateline
        for section in handout.sections:
            yield f"## {heading(inline(section.title))}"
            if section.stale:
                yield f"**{self._say('stale')}**"
            yield from map(self._block, blocks(section))
        if handout.legend:
            yield " ".join(handout.legend)
        if handout.entries:
            yield f"## {self._say('references')}"
            yield "\n".join(text for entry in handout.entries for text in self._entry(entry))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(sentences):
                return line(self._say("space").join(map(self._sentence, sentences)))
            case Bullets(sentences):
                return "\n".join(f"- {line(self._sentence(one))}" for one in sentences)
            case Subheading(sentence):
                return f"### {heading(self._sentence(sentence))}"
            case Quotation(sentences):
                credit = inline(self._say.attribution(block))
                cited = self._cited(block.citations, sentences)
                words = inline(self._say("quoted", text=block.text))
                return f"> {words}\n>\n> — {credit}{cited}"
            case Table(rows):
                texts = [[cell(self._sentence(one)) if one else "" for one in row] for row in rows]
                texts.insert(1, ["---"] * len(rows[0]))
                return "\n".join(f"| {' | '.join(row)} |" for row in texts)

    def _sentence(self, sentence: SentenceView) -> str:
        cited = self._cited(sentence.citations, [sentence])
        return self._say.opening(sentence) + inline(sentence.text) + cited

    def _cited(self, citations: Sequence[Citation], sentences: Sequence[SentenceView]) -> str:
        labels = "".join(f"[{label}]" for label in self._handout.labelled(citations))
        signs = "".join(SIGNS[mark] for mark in marks(sentences))
        return f" {labels}{signs}" if labels else ""

    def _entry(self, entry: Entry) -> Iterator[str]:
        bullet = f"{entry.number}. "
        place = f"<{entry.link}>" if entry.link else inline(entry.address)
        yield f"{bullet}{line(inline(entry.title))} — {inline(entry.details)}. {place}"
        for excerpt in entry.excerpts:
            yield f"{' ' * len(bullet)}- [{excerpt.label}] {inline(excerpt.text)}"
