"""Reads the result from the graph."""

from typing import get_args

from ...ontology.records import Change, Document, Ruling, Source, Statement
from ...ontology.values import ChangeKind
from ..graph import Graph
from ..result import (
    ChangeResult,
    ClaimResult,
    ConflictResult,
    EvidenceResult,
    FollowUpResult,
    QueryResult,
    Result,
    RulingResult,
    SectionResult,
    SentenceResult,
    SideResult,
    SourceResult,
)
from ..usage import usage
from .claims import draft_claims, overrides
from .conflicts import ConflictView, conflict_views
from .grid_results import event_results, table_results
from .report import SectionView, report_view
from .statements import quote
from .summary import summarise
from .timelines import timeline_views


def read_result(graph: Graph) -> Result:
    """Return the current result of the research."""
    summary, runs, report = summarise(graph), graph.runs(), report_view(graph)
    sections = tuple(map(_section, report.sections))
    conflicts = tuple(map(conflict_result, conflict_views(graph)))
    claims, changes = _claims(graph), latest_changes(graph)
    sentences = [sentence for section in sections for sentence in section.sentences]
    sides = [side for conflict in conflicts for side in conflict.sides]
    timelines = timeline_views(graph)
    tables, timeline = table_results(graph), event_results(timelines)
    entries = [*(cell for one in tables for row in one.rows for cell in row.cells), *timeline]
    cited = dict.fromkeys(
        e for part in (*sentences, *sides, *claims, *changes, *entries) for e in part.evidence
    )
    numbers = {one.quotes[0].source: one.number for one in report.references}
    sources = sorted(
        graph.search_nodes(Source), key=lambda s: (numbers.get(s.id, len(numbers) + 1), s.url)
    )
    answered = {s.request for s in report.sections if s.role in ("answer", "claims") and s.answered}
    answered |= {
        one.request
        for one, view in zip(graph.grids(), tables, strict=True)
        if any(cell.evidence for row in view.rows for cell in row.cells)
    }
    answered |= {one.timeline.request for one in timelines if one.events}
    requests, queries = graph.requests(), graph.queries()
    parents = {child: query.id for query in queries for child in query.parent_of}
    return Result(
        id=graph.id,
        name=summary.name,
        question=summary.question,
        engine=summary.engine,
        status=summary.status,
        stop_reason=runs[-1].stop_reason if runs else None,
        error=runs[-1].error if runs else None,
        answered=any(request.id in answered for request in requests[:1]),
        notices=(*graph.warnings(), *graph.notices()),
        queries=tuple(
            QueryResult(
                id=q.id,
                text=q.text,
                parent=parents.get(q.id),
                status=q.status,
                score=q.sufficiency,
                reason=q.reason,
            )
            for q in queries
        ),
        sections=sections,
        evidence=tuple(_evidence(graph, one) for one in cited),
        sources=tuple(
            SourceResult(
                id=s.id,
                url=s.url,
                title=s.title,
                publisher=s.publisher,
                published=s.published,
                number=numbers.get(s.id),
                authors=s.authors,
                venue=s.venue,
                doi=s.doi,
                preprint=s.preprint,
                abstract_only={graph.require(d, Document).abstract_only for d in s.has_document}
                == {True},
                retracted=s.retracted,
            )
            for s in sources
            if s.has_document or s.id in numbers  # Not one that a page only links to.
        ),
        conflicts=conflicts,
        claims=claims,
        follow_ups=tuple(
            FollowUpResult(question=one.question, answered=one.id in answered)
            for one in requests[1:]
        ),
        changes=changes,
        usage=usage(runs),
        tables=tables,
        timeline=timeline,
    )


def latest_changes(graph: Graph) -> tuple[ChangeResult, ...]:
    """Return what the last refresh found, grouped by kind."""
    refreshes = [run for run in graph.runs() if run.kind == "refresh"]
    changes = graph.linking(Change, "run", refreshes[-1].id) if refreshes else []
    return tuple(
        ChangeResult(
            kind=change.kind,
            text=change.text,
            about=change.about,
            before=graph.require(change.replaces, Statement).text if change.replaces else None,
            evidence=said.supported_by if (said := graph.get_node(change.about, Statement)) else (),
        )
        for change in sorted(
            changes, key=lambda one: (get_args(ChangeKind).index(one.kind), one.text)
        )
    )


def conflict_result(conflict: ConflictView) -> ConflictResult:
    """Return a conflict in the result's form."""

    def ruling(one: Ruling | None) -> RulingResult | None:
        side = conflict.preferred(one)
        return one and RulingResult(
            verdict=one.verdict, side=side and side.position, by=one.author, note=one.note
        )

    return ConflictResult(
        id=conflict.id,
        point=conflict.point,
        kind=conflict.kind,
        severity=conflict.severity,
        sides=tuple(
            SideResult(
                label=side.label,
                statement=side.statements[0].text if side.statements else side.label,
                evidence=tuple(dict.fromkeys(q.id for one in side.statements for q in one.quotes)),
                independent_sources=side.support.independent,
            )
            for side in conflict.sides
        ),
        ruling=ruling(conflict.ruling),
        proposal=ruling(conflict.proposal),
        review=conflict.review,
    )


def _section(section: SectionView) -> SectionResult:
    sentences = tuple(
        SentenceResult(
            text=one.text,
            kind=one.kind,
            evidence=tuple(citation.quote.id for citation in one.citations),
            style=one.style,
            row=one.row,
            column=one.column,
            author=one.author,
            checked_by=one.checked_by,
            flag=one.flag,
            flag_note=one.flag_note,
            signed_off=one.signed_off,
            highlight=one.highlight,
        )
        for one in section.sentences
    )
    return SectionResult(
        id=section.id,
        title=section.title,
        role=section.role,
        stale=section.stale,
        sentences=sentences,
    )


def _evidence(graph: Graph, evidence: str) -> EvidenceResult:
    found = quote(graph, evidence)
    return EvidenceResult(
        id=found.id,
        quote=found.text,
        source=found.source,
        document=found.document,
        start=found.start,
        end=found.end,
        page=found.page,
        place=found.place or None,
        ocr=found.ocr,
        cell=found.cell,
        snippet=found.snippet,
    )


def _claims(graph: Graph) -> tuple[ClaimResult, ...]:
    overridden = overrides(graph)
    return tuple(
        ClaimResult(
            text=one.text,
            verdict=one.verdict,
            evidence=(*one.contradicted_by, *one.supported_by),
            note=one.note,
            by="person" if one.id in overridden else "agent",
        )
        for one in draft_claims(graph)
    )
