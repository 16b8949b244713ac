"""How a report cites: by numbers, or in a CSL style. Each way has its own closing sections."""

from collections.abc import Iterable, Iterator, Sequence

from ..manager import GraphManager
from ..views.report import Citation
from .bibliography.works import Work
from .excerpts import Excerpt
from .handout import Entry, Handout
from .links import passage_link
from .passages import passages
from .writers.manuscript import Cite, Heading, Item, Listing, Panel, Section, Text


class NumberedCitations:
    """`[2]` is a source, and `[2a]` one of its quotes."""

    def __init__(self, graph: GraphManager, handout: Handout) -> None:
        self._graph = graph
        self._handout = handout
        self._say = handout.wording

    def cite(self, citations: Sequence[Citation]) -> list[Cite]:
        """Return what stands after a sentence with these citations."""
        return [
            Cite((Text(f"[{label}]"),), self._link(cited[0]), self._panel(cited))
            for label, cited in self._handout.labelled(citations).items()
        ]

    def back_matter(self) -> Iterator[Section]:
        """Yield the references and the appendix of quotes, once all citations are made."""
        entries = self._handout.entries
        yield from self._section("references", map(_reference, entries), numbered=True)
        excerpts = (excerpt for entry in entries for excerpt in entry.excerpts)
        yield from self._section("quotes", (self._excerpt(e, f"[{e.label}]") for e in excerpts))

    def _link(self, citation: Citation) -> str:
        excerpt = self._handout.excerpts.get(citation.quote.id)
        return f"#quote-{excerpt.label}" if excerpt else f"#source-{citation.number}"

    def _panel(self, citations: Sequence[Citation]) -> Panel:
        quotes = (one.quote for one in citations)
        return Panel(passages=passages(self._graph, self._handout, quotes))

    def _section(
        self, name: str, items: Iterable[Item], *, numbered: bool = False
    ) -> Iterator[Section]:
        if listed := tuple(items):
            heading = Heading((Text(self._say(name)),), anchor=name)
            yield Section(name, heading, (Listing(listed, numbered),))

    def _excerpt(self, excerpt: Excerpt, label: str) -> Item:
        shown_in = excerpt.shown_in and f"#{self._handout.anchor(excerpt.shown_in)}"
        return Item(
            label=Text(label, link=passage_link(excerpt.quote)),
            spans=(Text(excerpt.text, link=shown_in),),
            anchor=f"quote-{excerpt.label}",
        )


def _reference(entry: Entry) -> Item:
    return Item(
        label=Text(f"[{entry.number}]"),
        spans=(Text(entry.title, "strong"), Text(f" — {entry.details}")),
        address=Text(entry.address, link=entry.link),
        anchor=f"source-{entry.number}",
    )


class StyledCitations(NumberedCitations):
    """One citation a sentence, in a CSL style. Its label depends on all the others."""

    def __init__(self, graph: GraphManager, handout: Handout, style: str) -> None:
        super().__init__(graph, handout)
        self._style = style
        self._made: list[tuple[Cite, Sequence[Citation]]] = []

    def cite(self, citations: Sequence[Citation]) -> list[Cite]:
        """Return a citation, whose label `back_matter` fills in."""
        if not citations:
            return []
        cite = Cite((), f"#source-{citations[0].number}", self._panel(citations))
        self._made.append((cite, citations))
        return [cite]

    def back_matter(self) -> Iterator[Section]:
        """Label the citations, and yield the notes, the bibliography and the quotes."""
        from .bibliography.styles import format_citations

        handout, made = self._handout, len(self._made)
        clusters = [self._cluster(citations) for _, citations in self._made]
        clusters.extend([(one.number, None)] for one in handout.entries)  # For the appendix.
        works = [entry.work for entry in handout.entries]
        formatted = format_citations(self._style, works, clusters, handout.language_code)
        for number, ((cite, _), label) in enumerate(
            zip(self._made, formatted.labels, strict=False), 1
        ):
            cite.label = label
            if formatted.notes:
                cite.link = f"#note-{number}"
        notes = (
            Item(label=Text(f"{number}."), spans=note, anchor=f"note-{number}")
            for number, note in enumerate(formatted.notes[:made], 1)
        )
        yield from self._section("notes", notes, numbered=True)
        references = (
            Item(
                label=Text(one.label),
                spans=(*one.runs, *_note(one.work)),
                anchor=f"source-{one.work.number}",
            )
            for one in formatted.references
        )
        yield from self._section("references", references)
        labels = ("".join(run.text for run in one) for one in formatted.labels[made:])
        quotes = (
            self._excerpt(excerpt, f"{entry.title}:" if formatted.notes else label)
            for entry, label in zip(handout.entries, labels, strict=True)
            for excerpt in entry.excerpts
        )
        yield from self._section("quotes", quotes)

    def _cluster(self, citations: Sequence[Citation]) -> list[tuple[int, str | None]]:
        pages: dict[int, set[str | None]] = {}
        for one in citations:
            pages.setdefault(one.number, set()).add(self._say.page(one.quote))
        return [(number, one.pop() if len(one) == 1 else None) for number, one in pages.items()]


def _note(work: Work) -> list[Text]:
    return [Text(f" [{work.note}]")] if work.note else []
