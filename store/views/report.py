"""The report as it reads now, with its references numbered by first use.

A ruling takes effect here at once: a sentence that rests on a statement which has been set aside
is left out, and its section is stale until the Reporter has written it again. A person's edits
are laid over the agents' sections, and a person's sentence is flagged instead of left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...ontology.records import Evidence, ReportSection, Sentence, Statement
from ...ontology.values import Author, SectionRole, SentenceKind, SentenceStyle
from ..graph import Graph
from ..graph.workings import Working
from .checks import CheckReader, CheckState
from .conflicts import conflict_views
from .overlay import Overlay
from .records import Quote, StatementView
from .statements import agreeing, quote, statement_views, support, unusable


@dataclass(frozen=True)
class Citation:
    """A quote, with the number of its source's reference."""

    number: int
    quote: Quote


@dataclass(frozen=True, kw_only=True)
class SentenceView(CheckState):
    """A sentence with its citations and statements.

    Attributes:
        highlight: The words of `text` that answer the question.
        workings: How its calculated figures and resolved dates come about.
        single_source: Only one independent source says it. A report with an outline marks this
            only where its summary rests on it.
        contested: It rests on an open conflict.
    """

    id: str
    text: str
    kind: SentenceKind
    style: SentenceStyle
    block: int
    row: int | None
    column: int | None
    citations: tuple[Citation, ...]
    statements: tuple[StatementView, ...]
    highlight: str | None = None
    workings: tuple[Working, ...] = ()
    single_source: bool
    contested: bool
    author: Author = "agent"

    @property
    def own(self) -> bool:
        """Whether it is the author's own: a person wrote it, and it cites nothing."""
        is_label = self.style == "heading" or (
            self.style == "cell" and 0 in (self.row, self.column)
        )
        return self.author == "person" and not self.citations and not is_label


@dataclass(frozen=True, kw_only=True)
class SectionView:
    """A section. It is `stale` until it is rewritten after a ruling or a change.

    Only the first has `warnings`, which are about the whole report.
    """

    id: str
    title: str
    role: SectionRole
    request: str | None
    stale: bool
    sentences: tuple[SentenceView, ...]
    warnings: tuple[str, ...] = ()

    @property
    def answered(self) -> bool:
        """Whether it holds a finding or an inference."""
        return any(sentence.kind != "process" for sentence in self.sentences)


@dataclass(frozen=True)
class Reference:
    """A cited source, as its quotes in order of first use. Each carries the source's details."""

    number: int
    quotes: tuple[Quote, ...]


@dataclass(frozen=True, kw_only=True)
class Report:
    """What every format of the report shows. A report with an outline has a short `title`."""

    question: str
    title: str | None = None
    language: str
    sections: tuple[SectionView, ...]
    references: tuple[Reference, ...]


def is_stale(section: ReportSection, set_aside: frozenset[str]) -> bool:
    """Say whether a section uses what is set aside, or leaves out what no longer is."""
    return not set_aside.isdisjoint(section.uses) or not set_aside.issuperset(section.omits)


def is_behind(graph: Graph) -> bool:
    """Say whether the report does not yet reflect a ruling or a pinned passage."""
    set_aside = unusable(graph)
    written = [one for one in graph.sections() if one.role not in ("disagreements", "gaps")]
    reported = {section.request for section in written}
    pinned = (row for row in graph.select("unreported-pins") if row["statement"] not in set_aside)
    return any(is_stale(one, set_aside) for one in written) or any(
        row["request"] in reported for row in pinned
    )


def report_view(graph: Graph) -> Report:
    """Read the report."""
    set_aside = unusable(graph)
    contested = {conflict.id for conflict in conflict_views(graph) if conflict.open}
    cited: dict[str, dict[str, Quote]] = {}
    numbers: dict[str, int] = {}
    overlay, checks, details = Overlay(graph), CheckReader(graph), _details(graph)

    def cite(found: Quote) -> Citation:
        cited.setdefault(found.source, {})[found.id] = found
        return Citation(numbers.setdefault(found.source, len(numbers) + 1), found)

    def view(sentence: Sentence) -> SentenceView:
        statements = statement_views(graph, _of_class(graph, sentence, Statement))
        quotes = {one.id: one for statement in statements for one in statement.quotes}
        direct = (
            quote(graph, one) for one in _of_class(graph, sentence, Evidence) if one not in quotes
        )
        supporting = [other for one in statements for other in agreeing(graph, one)]
        asserts = sentence.kind != "process"
        is_key = not details.issuperset(sentence.uses)
        citations = tuple(map(cite, [*quotes.values(), *direct]))
        return SentenceView(
            id=sentence.id,
            text=sentence.text,
            kind=sentence.kind,
            style=sentence.style,
            block=sentence.block,
            row=sentence.row,
            column=sentence.column,
            highlight=sentence.highlight,
            workings=graph.workings(sentence),
            citations=citations,
            statements=tuple(statements),
            single_source=asserts and is_key and support(supporting).independent == 1,
            contested=asserts and any(contested.intersection(one.conflicts) for one in statements),
            author=sentence.author or "agent",
            **vars(checks.state(sentence, [one.quote for one in citations])),
        )

    sections = [
        SectionView(
            id=section.id,
            title=section.title,
            role=section.role,
            request=section.request,
            stale=is_stale(section, set_aside),
            sentences=tuple(map(view, overlay.sentences(section.position))),
        )
        for section in (overlay.sections[position] for position in overlay.order)
    ]
    shown = [one for one in sections if one.sentences or one.stale]
    shown[:1] = [replace(one, warnings=graph.warnings()) for one in shown[:1]]
    first = next(iter(graph.requests()), None)
    return Report(
        question=first.question if first else "",
        title=first.title if first else None,
        language=(first and first.language) or "en",
        sections=tuple(shown),
        references=tuple(
            Reference(numbers[s], tuple(quotes.values())) for s, quotes in cited.items()
        ),
    )


def _details(graph: Graph) -> set[str]:
    """Return what the reports with an outline use, but not in their summaries."""
    outlined = {one.id for one in graph.requests() if one.form == "report"}
    sections = graph.sections()
    key = {u for s in sections if s.role == "answer" for u in s.uses}
    return {u for s in sections if s.request in outlined for u in s.uses} - key


def _of_class(graph: Graph, sentence: Sentence, kind: type[Statement | Evidence]) -> Iterator[str]:
    return (one for one in sentence.uses if graph.get_node(one, kind))
