"""Marks what repeats something else. Nothing is removed."""

from collections.abc import Collection, Iterable

from ...ontology.records import Document, Evidence, Source, Statement
from ...store import GraphManager
from ...store.graph.evidence import source_id
from ...store.views.statements import answering, statement_views
from ..inquiry import stored_pages
from ..meaning.base import Meaning
from .copies import find_copies, overlapping
from .twins import find_twins, similar


def merge(graph: GraphManager, meaning: Meaning, queries: Iterable[str]) -> None:
    """Link what these queries have found to what it repeats: statements, and their sources."""
    found = answering(graph, queries)
    # Two rows of a grid may well have the same answer, and a ruling on one is none on the other.
    of_cells = {row["statement"] for row in graph.select("cell-statements")}
    others = [one for one in graph.search_nodes(Statement) if one.id not in of_cells]
    near = {one.id for one in similar(others, found)}
    near.update([one.id for one in others if one.duplicate_of in near])  # They mark originals.
    statements = [one for one in statement_views(graph, near) if one.quotes]
    statements.sort(key=lambda one: (one.withdrawn, one.quotes[0].published or "9999"))
    twins = find_twins(meaning, statements)
    quotes = (graph.require(quote, Evidence) for one in found for quote in one.supported_by)
    link_copies(graph, {quote.document for quote in quotes})
    with graph.transaction():
        for statement, original in twins.items():
            graph.update_node(statement, duplicate_of=original)


def link_copies(graph: GraphManager, documents: Collection[str] | None = None) -> None:
    """Link each quoted source that copies another to its original, among all or around some."""
    pages = stored_pages(graph)
    quoted = [
        page for one, page in pages.items() if graph.require(one, Document).extracted_statement
    ]
    if documents is not None:
        near = overlapping(quoted, [pages[one] for one in documents if one in pages])
        sources = {page.url: graph.require(source_id(page.url), Source) for page in quoted}
        origins = {url: source.copy_of or source.id for url, source in sources.items()}
        stories = {origins[page.url] for page in near}
        quoted = [page for page in quoted if origins[page.url] in stories]
    copies = find_copies(quoted)
    with graph.transaction():
        for url in {page.url for page in quoted}:
            original = source_id(copies[url]) if url in copies else None
            graph.update_node(source_id(url), copy_of=original)
