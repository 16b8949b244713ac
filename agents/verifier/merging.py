"""Marks what repeats something else. Nothing is removed."""

from ...ontology.records import Document, Statement
from ...store import GraphManager
from ...store.graph.evidence import source_id
from ...store.views.statements import statement_views
from ..inquiry import stored_pages
from ..meaning.base import Meaning
from .copies import find_copies
from .twins import find_twins


def merge(graph: GraphManager, meaning: Meaning) -> None:
    """Link each copied source to its original, and each repeated statement to its twin."""
    # Two rows of a grid may well have the same answer, and a ruling on one is none on the other.
    of_cells = {row["statement"] for row in graph.select("cell-statements")}
    others = statement_views(graph, {*graph.ids(Statement)} - of_cells)
    statements = [one for one in others if one.quotes]
    statements.sort(key=lambda one: (one.withdrawn, one.quotes[0].published or "9999"))
    twins = find_twins(meaning, statements)
    link_copies(graph)
    with graph.transaction():
        for statement, original in twins.items():
            graph.update_node(statement, duplicate_of=original)


def link_copies(graph: GraphManager) -> None:
    """Link each quoted source that copies another to its original."""
    pages = stored_pages(graph)
    quoted = [
        page for one, page in pages.items() if graph.require(one, Document).extracted_statement
    ]
    copies = find_copies(quoted)
    with graph.transaction():
        for url in {page.url for page in quoted}:
            original = source_id(copies[url]) if url in copies else None
            graph.update_node(source_id(url), copy_of=original)
