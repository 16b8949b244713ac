"""Statements joined with their quotes and sources."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from ...ontology.layout import read_layout
from ...ontology.node import Node
from ...ontology.plurals import counted
from ...ontology.records import (
    Assessment,
    Document,
    Entity,
    Evidence,
    Match,
    Ruling,
    Side,
    Source,
    Statement,
    TextPositionSelector,
    TextQuoteSelector,
)
from ...ontology.structure import Structure
from ..graph import Graph
from ..reading import Basis
from ..tables.stored import cell_of, labels_above, place_of
from .records import Quote, StatementView

STATEMENT_BASIS = (Statement, Match, Entity, Source, Assessment)
"""The classes that can change a statement's view, apart from whether it is rejected."""

_PARTS = [field.name for field in fields(Structure)]


@dataclass(frozen=True)
class Support:
    """How many sources support some statements.

    Attributes:
        stories: Sources, with an original, its copies and those that relay it counted once.
        voices: Speakers. A story without a speaker counts as one.
        copies: Sources that only copy another.
    """

    stories: int
    voices: int
    copies: int

    @property
    def independent(self) -> int:
        """The number of independent sources."""
        return min(self.stories, self.voices)

    def __str__(self) -> str:
        if self.voices < self.stories:
            words = f"{self.stories} outlets, {counted(self.voices, 'witness', 'witnesses')}"
        else:
            words = (
                counted(self.stories, "source", "independent sources")
                if self.stories
                else "no source"
            )
        return f"{words}, {counted(self.copies, 'copy', 'copies')}" if self.copies else words


def support(statements: Iterable[StatementView]) -> Support:
    """Count the independent sources of statements that agree."""
    quoted = [one for one in statements if one.quotes]
    quotes = [one.quotes[0] for one in quoted]
    return Support(
        stories=len({one.story for one in quoted}),
        voices=len({one.speaker or one.story for one in quoted}),
        copies=len({one.source for one in quotes}) - len({one.origin for one in quotes}),
    )


def source_of(graph: Graph, document: str) -> tuple[Source | None, Assessment | None]:
    """Return a document's source, and this research's rating of it."""

    def read() -> tuple[Source | None, Assessment | None]:
        return (
            next(iter(graph.linking(Source, "has_document", document)), None),
            next(iter(graph.linking(Assessment, "document", document)), None),
        )

    return graph.reader.derived(("source of", document), _basis, read)


def _basis(found: tuple[Source | None, Assessment | None]) -> Basis:
    source, assessment = found
    return source.id if source else Source, assessment.id if assessment else Assessment


def quote(graph: Graph, evidence_id: str) -> Quote:
    """Return a piece of evidence with its offsets and its source."""
    return graph.reader.derived(
        ("quote", evidence_id),
        lambda found: _basis(source_of(graph, found.document)),
        lambda: _read_quote(graph, graph.require(evidence_id, Evidence)),
    )


def _read_quote(graph: Graph, evidence: Evidence) -> Quote:
    selectors = [graph.require(one, Node) for one in evidence.selectors]
    words = next(one for one in selectors if isinstance(one, TextQuoteSelector))
    place = next(one for one in selectors if isinstance(one, TextPositionSelector))
    source, assessment = source_of(graph, evidence.document)
    source = source or Source(id="", url="")
    document = graph.require(evidence.document, Document)
    cell, layout = cell_of(document, place.start, place.end), read_layout(document.layout)
    return Quote(
        id=evidence.id,
        text=words.exact,
        document=evidence.document,
        start=place.start,
        end=place.end,
        page=evidence.page,
        snippet=document.snippet,
        source=source.id,
        origin=source.copy_of or source.id,
        url=source.url,
        title=source.title,
        publisher=source.publisher,
        published=source.published,
        quality=assessment.quality if assessment else 0.5,
        authors=tuple(filter(None, map(str.strip, (source.authors or "").split(";")))),
        doi=source.doi,
        place=place_of(document, place.start),
        ocr=layout.place_at(place.start).ocr,
        cell=cell.statement if cell else None,
        headers=cell.sources if cell else (),
        under=labels_above(document.text, layout, place.start),
    )


def statement_view(
    graph: Graph, statement_id: str, relevance: float | None = None, answer: str | None = None
) -> StatementView:
    """Return a statement with its quotes and entities. Relevance defaults to its highest."""
    statement = graph.require(statement_id, Statement)
    if relevance is None:
        matches = (
            graph.get_node(graph.mint("match", statement.id, q), Match) for q in statement.answers
        )
        relevance = max((match.relevance for match in matches if match), default=0.5)
    return StatementView(
        id=statement.id,
        text=statement.text,
        quotes=tuple(
            sorted((quote(graph, one) for one in statement.supported_by), key=lambda q: q.start)
        ),
        structure=Structure(**{part: getattr(statement, part) for part in _PARTS}),
        speaker=graph.require(statement.asserted_by, Entity).label
        if statement.asserted_by
        else None,
        entities=tuple(sorted(graph.require(one, Entity).label for one in statement.mentions)),
        queries=statement.answers,
        conflicts=statement.has_conflict,
        twin=statement.duplicate_of or statement.id,
        relays=statement.relays,
        relevance=relevance,
        answer=answer,
        rejected=statement.id in graph.rejected(),
        withdrawn=statement.withdrawn,
        pinned=statement.pinned,
    )


def ranked(statements: Iterable[StatementView]) -> list[StatementView]:
    """Sort the most relevant first. Ties go by content, never by id."""

    def key(one: StatementView) -> tuple[object, ...]:
        place = [(quote.url, quote.start, quote.end) for quote in one.quotes]
        return not one.pinned, -one.relevance, place, one.text

    return sorted(statements, key=key)


def statement_views(graph: Graph, ids: Iterable[str]) -> list[StatementView]:
    """Return these statements, the most relevant first."""
    return ranked(statement_view(graph, one) for one in set(ids))


def statements_of(graph: Graph, query: str) -> list[StatementView]:
    """Return a query's statements, also those set aside, the most relevant first."""

    def read() -> list[StatementView]:
        return ranked(
            statement_view(graph, row["statement"], float(row["relevance"]), row["answer"])
            for row in graph.select("query-statements", query=[query])
        )

    return [*graph.cached(("statements of", query), (*STATEMENT_BASIS, Ruling, Side), read)]


def answering(graph: Graph, queries: Iterable[str]) -> list[Statement]:
    """Return the statements that these queries have found."""
    found = (graph.linking(Statement, "answers", query) for query in queries)
    return [*{one.id: one for statements in found for one in statements}.values()]


def twins(graph: Graph, statement: StatementView) -> list[StatementView]:
    """Return a statement together with its duplicates."""
    repeats = graph.linking(Statement, "duplicate_of", statement.twin)
    return statement_views(graph, [statement.twin, *(one.id for one in repeats)])


def agreeing(graph: Graph, statement: StatementView) -> list[StatementView]:
    """Return the usable statements that agree with one: its duplicates and its conflict sides."""
    ids = {one.id for one in twins(graph, statement)}
    sides = [side for conflict in statement.conflicts for side in graph.sides(conflict)]
    ids.update(one for side in sides if statement.id in side.members for one in side.members)
    return [one for one in statement_views(graph, ids) if one.usable]


def unusable(graph: Graph) -> frozenset[str]:
    """Return the statements that no report may assert: the rejected and the withdrawn."""
    withdrawn = graph.reader.derived(
        "withdrawn",
        [Statement],
        lambda: [row["statement"] for row in graph.select("withdrawn-statements")],
    )
    return frozenset([*graph.rejected(), *withdrawn])
