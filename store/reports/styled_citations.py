"""Citations and references in a CSL style."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ..manager import GraphManager
from ..views.report import Citation
from .bibliography.styles import Cluster, Formatted, format_citations
from .bibliography.works import Work
from .citations import NumberedCitations
from .handout import Handout
from .writers.manuscript import Cite, Item, Section, Text


class StyledCitations(NumberedCitations):
    """One citation a sentence, in a CSL style. Its label depends on all the others."""

    def __init__(self, graph: GraphManager, handout: Handout, style: str) -> None:
        super().__init__(graph, handout)
        self._style = style
        self._made: list[tuple[Cite, Sequence[Citation]]] = []

    @cached_property
    def before_full_stop(self) -> bool:
        """Whether a citation stands inside its sentence, as all but raised numbers do."""
        [label] = self._format([[(self._handout.entries[0].number, None)]]).labels
        return not any(run.style == "superscript" for run in label)

    def cite(self, citations: Sequence[Citation]) -> list[Cite]:
        """Return a citation, whose label `back_matter` fills in."""
        if not citations:
            return []
        cite = Cite((), f"#source-{citations[0].number}", self.panel(citations), small=False)
        self._made.append((cite, citations))
        return [cite]

    def back_matter(self) -> Iterator[Section]:
        """Label the citations, and yield the notes, the bibliography and the quotes."""
        handout, made = self._handout, len(self._made)
        clusters = [self._cluster(citations) for _, citations in self._made]
        clusters.extend([(one.number, None)] for one in handout.entries)  # For the appendix.
        formatted = self._format(clusters)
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

    def _format(self, clusters: Sequence[Cluster]) -> Formatted:
        works = [entry.work for entry in self._handout.entries]
        return format_citations(self._style, works, clusters, self._handout.language_code)

    def _cluster(self, citations: Sequence[Citation]) -> list[tuple[int, str | None]]:
        pages: dict[int, set[str | None]] = {}
        for one in citations:
            pages.setdefault(one.number, set()).add(self._say.page(one.quote))
        return [(number, one.pop() if len(one) == 1 else None) for number, one in pages.items()]


def _note(work: Work) -> list[Text]:
    return [Text(f" [{work.note}]")] if work.note else []
