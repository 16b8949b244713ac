"""Sources with their quality, their copies, and the sentences that depend on them."""

from collections import defaultdict
from dataclasses import dataclass

from ...ontology.records import Assessment, Citation, Document, Ruling, Source
from ..graph import Graph
from .records import Quote
from .report import SentenceView, report_view
from .statements import agreeing, source_of


@dataclass(frozen=True, kw_only=True)
class Dependent:
    """A sentence that cites a source.

    Attributes:
        alone: Part of it has no other independent source.
    """

    sentence: SentenceView
    section: str
    alone: bool


@dataclass(frozen=True, kw_only=True)
class SourceView:
    """A source with its rating, its copies and the sentences that cite it.

    Attributes:
        number: Its number among the report's references.
        document: Its latest stored text.
        distrust: The person's ruling that has set it aside.
        proposal: The Verifier's proposal to distrust it.
        citing: The sources that cite it.
    """

    source: Source
    number: int | None
    assessment: Assessment | None
    document: Document | None
    statements: int
    original: Source | None
    copies: tuple[Source, ...]
    dependents: tuple[Dependent, ...]
    distrust: Ruling | None
    proposal: Ruling | None = None
    citing: tuple[Source, ...] = ()


def source_views(graph: Graph) -> list[SourceView]:
    """Return all sources: the cited by number, then those that gave the most statements."""
    report = report_view(graph)
    numbers = {one.quotes[0].source: one.number for one in report.references}
    dependents: dict[str, list[Dependent]] = defaultdict(list)
    for section in report.sections:
        for sentence in section.sentences:
            for source in {one.quote.source for one in sentence.citations}:
                alone = _is_only_source(graph, sentence, source)
                dependents[source].append(
                    Dependent(sentence=sentence, section=section.title, alone=alone)
                )
    sources = {one.id: one for one in sorted(graph.search_nodes(Source), key=lambda s: s.url)}
    copies: dict[str | None, list[Source]] = defaultdict(list)
    for one in sources.values():
        copies[one.copy_of].append(one)
    assessments: dict[str, list[Assessment]] = defaultdict(list)
    for one in graph.search_nodes(Assessment):
        assessments[one.assesses].append(one)
    citing: dict[str | None, set[str]] = defaultdict(set)
    for one in graph.search_nodes(Citation):
        citing[one.cited].add(one.citing)
    rulings, proposals = graph.rulings(), graph.rulings("agent")

    def view(source: Source) -> SourceView:
        assessment = max(
            assessments[source.id],
            key=lambda one: one.retrieved.timestamp() if one.retrieved else 0,
            default=None,
        )
        documents = {one: graph.require(one, Document) for one in source.has_document}
        latest = (assessment and assessment.document) or next(iter(documents), "")
        ruling = rulings.get(source.id)
        return SourceView(
            source=source,
            number=numbers.get(source.id),
            assessment=assessment,
            document=documents.get(latest),
            statements=sum(len(one.extracted_statement) for one in documents.values()),
            original=sources.get(source.copy_of or ""),
            copies=tuple(copies[source.id]),
            dependents=tuple(dependents[source.id]),
            distrust=ruling if ruling and ruling.verdict == "reject" else None,
            proposal=proposals.get(source.id),
            citing=tuple(sorted(map(sources.__getitem__, citing[source.id]), key=lambda s: s.url)),
        )

    views = map(view, sources.values())
    return sorted(views, key=lambda one: (one.number or len(numbers) + 1, -one.statements))


def excerpt(graph: Graph, document: str, start: int = 0, end: int = 0) -> Quote:
    """Return a span of a document as a quote, without storing it as evidence."""
    stored = graph.require(document, Document)
    source = source_of(graph, document)[0] or Source(id="", url="")
    return Quote(
        id=f"{document} {start} {end}",
        text=stored.text[start:end],
        document=document,
        start=start,
        end=end,
        snippet=stored.snippet,
        source=source.id,
        origin=source.copy_of or source.id,
        url=source.url,
        title=source.title,
        publisher=source.publisher,
        published=source.published,
    )


def _is_only_source(graph: Graph, sentence: SentenceView, source: str) -> bool:
    own = [one for one in sentence.statements if any(q.source == source for q in one.quotes)]
    return not own or any(
        all(other.story == one.story for other in agreeing(graph, one)) for one in own
    )
