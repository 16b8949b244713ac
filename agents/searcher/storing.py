"""Writes what the Searcher finds to the graph."""

from collections.abc import Sequence
from datetime import UTC, date, datetime

from ...ontology.records import Assessment, Citation, Node, Query, SearchRun, UserRequest
from ...store import GraphManager
from ...store.graph.evidence import document_id, source_id
from ...store.views.statements import statement_views
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage
from ..engines.records import Extract
from .gathering import Attempt
from .known_files import note_move
from .links import cited_urls
from .quality import rate


def store_page(graph: GraphManager, page: Page, run: str) -> str:
    """Store a page once, with this research's view of it, and return its document's id."""
    document = document_id(source_id(page.url), page.text)
    with graph.transaction():
        note_move(graph, page)
        if graph.get_node(document):
            return document
        source = graph.create_source(
            page.url,
            title=page.title,
            publisher=page.publisher,
            published=page.published,
            authors=page.authors,
            doi=page.doi,
        )
        paper = {"venue": page.venue, "preprint": page.preprint, "retracted": page.retracted}
        graph.update_node(source, **{name: value for name, value in paper.items() if value})
        document = graph.create_document(
            source,
            page.text,
            snippet=page.snippet,
            abstract_only=page.abstract_only,
            page_starts=page.page_starts,
            layout=page.layout,
            file_sha256=page.digest,
        )
        quality, reasons = rate(page, date.today())
        graph.ensure_node(
            Assessment(
                id=graph.mint("assessment", document),
                assesses=source,
                document=document,
                run=run,
                retrieved=datetime.now(UTC),
                quality=round(quality, 2),
                reasons=reasons,
            )
        )
    return document


def store_pages(context: Context, attempts: Sequence[Attempt]) -> None:
    """Store the pages that these searches found."""
    with context.graph.transaction():
        for page in dict.fromkeys(one.page for each in attempts for one in each.found.passages):
            store_page(context.graph, page, context.run_id)
            if page not in (versions := context.pages.setdefault(page.url, [])):
                versions.append(page)


def record_search(context: Context, query: Node, attempt: Attempt, *words: str) -> None:
    """Store one search, whose pages are stored. `words` tell a node's searches apart."""
    graph = context.graph
    urls = {passage.page.url for passage in attempt.found.passages}
    with graph.transaction():
        search_run = SearchRun(
            id=graph.mint("search", context.run_id, query.id, attempt.backend, *words),
            backend=attempt.backend,
            words=attempt.found.words,
            outcome="error" if attempt.error else "found" if urls else "empty",
            error=str(attempt.error) if attempt.error else None,
            started=attempt.started,
            ended=attempt.ended,
            run=context.run_id,
            left_out=attempt.found.left_out,
            found_source=tuple(map(source_id, urls)),
        )
        graph.add_edge(query.id, "searched_by", graph.upsert_node(search_run))


def reconsider(graph: GraphManager, query: str, statement: str) -> None:
    """Have the Reporter look again at a statement that it left out and the user has asked for."""
    request = graph.linking(UserRequest, "has_query", query)[0]
    is_used = any(statement in section.uses for section in graph.sections())
    if statement in request.considered and not is_used:
        graph.replace_edges(request.id, "considered", {*request.considered} - {statement})


def store_statements(
    context: Context, query: Query, extracts: Sequence[Extract], *, citations: bool = True
) -> int:
    """Store the statements with their quotes and what they cite, and return how many there are."""
    graph = context.graph
    rejected = statement_views(graph, graph.rejected()) if extracts else []
    for extract in extracts:
        document = store_page(graph, extract.page, context.run_id)
        # Cells share their headers, which say nothing by themselves.
        cells = [cell for span in extract.spans if (cell := Passage(extract.page, *span).cell)]
        own = set(extract.spans).difference(*(cell.sources for cell in cells))
        # New words for a passage that a person has set aside would get around the ruling.
        overruled = [
            statement.id
            for statement in rejected
            for quote in statement.said
            if quote.document == document
            and any(start < quote.end and quote.start < end for start, end in own)
        ]
        for old in overruled:
            graph.match_statement(old, query.id, extract.relevance, extract.answer)
        if not overruled:
            statement = graph.create_statement(
                extract.text,
                [graph.create_evidence(document, start, end) for start, end in extract.spans],
                structure=extract.structure,
                speaker=extract.speaker,
                entities=extract.entities,
            )
            graph.match_statement(statement, query.id, extract.relevance, extract.answer)
            if query.origin == "user":
                reconsider(graph, query.id, statement)
            if citations:
                _store_citations(graph, statement, extract)
    return len(extracts)


def _store_citations(graph: GraphManager, statement: str, extract: Extract) -> None:
    citing = source_id(extract.page.url)
    for url in cited_urls(extract.page, *max(extract.spans)):
        citation = graph.mint("citation", statement, url)
        graph.ensure_node(Citation(id=citation, statement=statement, citing=citing, url=url))
