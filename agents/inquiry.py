"""The graph, in the form in which an engine is shown it."""

import json
from collections.abc import Iterable

from ..ontology.layout import read_layout
from ..ontology.records import Assessment, Document, Source, UserRequest
from ..store import GraphManager
from ..store.views.conflicts import ConflictView
from ..store.views.outline import outline_views
from ..store.views.records import StatementView
from .documents.page import Page
from .engines.records import Brief, DraftConflict, DraftSide, Inquiry, QueryView
from .search.limits import read_question


def brief_of(request: UserRequest) -> Brief:
    """Return a request as the Orchestrator read it."""
    return Brief(
        question=request.question if request.draft else read_question(request.question)[0],
        language=request.language or "en",
        goal=request.goal,
        audience=request.audience,
        time_window=request.time_window,
        exclusions=request.exclusions,
        criteria=request.criteria,
        form=request.form,
        instructions=request.instructions,
    )


def read_inquiry(graph: GraphManager, request: str) -> Inquiry:
    """Return what is known for a request. What a person has set aside is not in it."""
    context = graph.export_report_context(request)
    outline = reversed(outline_views(graph, request))
    sections = {need.id: view.section.title for view in outline for need in view.needs}
    queries = tuple(
        QueryView(
            id=view.query.id,
            text=view.query.text,
            origin=view.query.origin,
            focus=view.query.focus,
            parent=view.parent,
            section=sections.get(view.query.id),
            statements=view.statements,
        )
        for view in context.queries
    )
    conflicts = (_draft(conflict) for conflict in context.conflicts)
    return Inquiry(
        brief=brief_of(context.request),
        queries=queries,
        conflicts=tuple(draft for draft in conflicts if len(draft.sides) > 1),
    )


def statements_in(inquiry: Inquiry) -> dict[str, StatementView]:
    """Return an inquiry's statements by id, each with its best relevance."""
    every = (statement for view in inquiry.queries for statement in view.statements)
    return {one.id: one for one in sorted(every, key=lambda statement: statement.relevance)}


def known_texts(statements: Iterable[StatementView]) -> list[str]:
    """Return the texts from which a heading or a note may take names, figures and dates."""
    texts = (
        text
        for statement in statements
        for quote in statement.quotes
        for text in (
            quote.text,
            quote.cell,
            *quote.under,
            quote.title,
            quote.publisher,
            quote.published,
            statement.speaker,
        )
    )
    return list(dict.fromkeys(filter(None, texts)))


def stored_pages(graph: GraphManager) -> dict[str, Page]:
    """Return the documents of the sources that the user has not distrusted, by id."""
    key = ("trusted documents", *(one.id for one in graph.rulings().values()))
    rows = graph.reader.derived(key, [Assessment], lambda: graph.select("trusted-documents"))
    return {row["document"]: _page(graph, row["document"], row["source"]) for row in rows}


def _page(graph: GraphManager, document_id: str, source_id: str) -> Page:
    def read() -> Page:
        document, source = graph.require(document_id, Document), graph.require(source_id, Source)
        return Page(
            url=source.url,
            text=document.text,
            title=source.title,
            publisher=source.publisher,
            published=source.published,
            doi=source.doi,
            snippet=document.snippet,
            abstract_only=document.abstract_only,
            page_starts=tuple(json.loads(document.page_starts or "[]")),
            layout=read_layout(document.layout),
            digest=document.file_sha256,
        )

    return graph.reader.derived(("page", document_id), [source_id], read)


def _draft(conflict: ConflictView) -> DraftConflict:
    usable = {side.id: tuple(s.id for s in side.statements if s.usable) for side in conflict.sides}
    standing = [side for side in conflict.sides if usable[side.id]]
    preferred = conflict.preferred(conflict.proposal)
    verdict = conflict.proposal.verdict if conflict.proposal else "open"
    lost = verdict == "reject" or (preferred is not None and preferred not in standing)
    return DraftConflict(
        id=conflict.id,
        point=conflict.point,
        query=conflict.query or "",
        kind=conflict.kind,
        sides=tuple(DraftSide(side.label, usable[side.id]) for side in standing),
        severity=conflict.severity,
        explanation=conflict.explanation or "",
        proposal="open" if verdict == "reject" or lost else verdict,
        preferred=standing.index(preferred) if preferred and not lost else None,
    )
