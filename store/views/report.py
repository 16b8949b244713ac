"""The report as it reads now, with its references numbered by first use.

A ruling takes effect here at once: a sentence that rests on a statement which has been set aside
is left out, and its section is stale until the Reporter has written it again. A person's edits
are laid over the agents' sections, and a person's sentence is flagged instead of left out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...ontology.records import Evidence, ReportSection, Sentence, Statement
from ...ontology.values import Author, SectionRole, SentenceKind, SentenceStyle
from ..graph import Graph
from ..graph.sections import CLOSING_ROLES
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
            only in its summary, and where its prose first tells what the summary rests on.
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
    return bool(outdated_requests(graph))


def outdated_requests(graph: Graph) -> set[str | None]:
    """Return the requests whose sections are behind. A grid's or a timeline's counts as None."""
    set_aside = unusable(graph)
    written = [one for one in graph.sections() if one.role not in CLOSING_ROLES]
    reported = {section.request for section in written}
    pinned = (row for row in graph.select("unreported-pins") if row["statement"] not in set_aside)
    stale = {one.request for one in written if is_stale(one, set_aside)}
    return stale | reported.intersection(row["request"] for row in pinned)


def report_view(graph: Graph) -> Report:
    """Read the report."""
    set_aside = unusable(graph)
    contested = {conflict.id for conflict in conflict_views(graph) if conflict.open}
    cited: dict[str, dict[str, Quote]] = {}
    numbers: dict[str, int] = {}
    overlay, checks = Overlay(graph), CheckReader(graph)
    outlined = {one.id for one in graph.requests() if one.form == "report"}
    unmarked = {used for one in graph.sections() if one.role == "answer" for used in one.uses}

    def cite(found: Quote) -> Citation:
        cited.setdefault(found.source, {})[found.id] = found
        return Citation(numbers.setdefault(found.source, len(numbers) + 1), found)

    def is_key(sentence: Sentence, section: ReportSection) -> bool:
        if section.request not in outlined or section.role == "answer":
            return True
        is_told = sentence.kind == "finding" and sentence.style != "cell"
        first_told = unmarked.intersection(sentence.uses if is_told else ())
        unmarked.difference_update(first_told)
        return bool(first_told)

    def view(sentence: Sentence, section: ReportSection) -> SentenceView:
        statements = statement_views(graph, _of_class(graph, sentence, Statement))
        supporting = [other for one in statements for other in agreeing(graph, one)]
        asserts = sentence.kind != "process"
        is_marked = asserts and is_key(sentence, section)
        citations = tuple(map(cite, _quotes(graph, sentence, statements)))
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
            single_source=is_marked and support(supporting).independent == 1,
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
            sentences=tuple(view(one, section) for one in overlay.sentences(section.position)),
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


def cited_sources(graph: Graph) -> Iterator[str]:
    """Yield the references' sources in order, reading no more of the report than that takes."""
    overlay, seen = Overlay(graph), set[str]()
    for sentence in (one for position in overlay.order for one in overlay.sentences(position)):
        statements = statement_views(graph, _of_class(graph, sentence, Statement))
        for cited in _quotes(graph, sentence, statements):
            if cited.source not in seen:
                seen.add(cited.source)
                yield cited.source


def _quotes(graph: Graph, sentence: Sentence, statements: Sequence[StatementView]) -> list[Quote]:
    """Return the quotes of a sentence's statements, and then those that it cites directly."""
    quotes = {one.id: one for statement in statements for one in statement.quotes}
    direct = (one for one in _of_class(graph, sentence, Evidence) if one not in quotes)
    return [*quotes.values(), *(quote(graph, one) for one in direct)]


def _of_class(graph: Graph, sentence: Sentence, kind: type[Statement | Evidence]) -> Iterator[str]:
    return (one for one in sentence.uses if graph.get_node(one, kind))
