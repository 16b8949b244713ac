"""What a person's sentence can cite: the research's statements, and passages of its documents."""

from ...ontology.records import Statement
from ...store import GraphManager
from ...store.views.records import Quote, StatementView
from ...store.views.statements import statement_views, unusable
from ..text.terms import terms

_LISTED = 30


def matching_statements(graph: GraphManager, words: str) -> list[StatementView]:
    """Return the usable statements that share terms with the words, those with the most first."""
    wanted, set_aside = set(terms(words)), unusable(graph)
    usable = (one for one in graph.search_nodes(Statement) if one.id not in set_aside)
    shared = {one.id: len(wanted.intersection(terms(one.text))) for one in usable}
    best = sorted((one for one in shared if shared[one]), key=lambda one: -shared[one])[:_LISTED]
    views = [one for one in statement_views(graph, best) if one.quotes]
    return sorted(views, key=lambda one: -shared[one.id])


def store_passage(graph: GraphManager, passage: Quote) -> str:
    """Store a found passage as a statement. It answers no query, so the agents do not use it."""
    with graph.transaction():
        evidence = graph.create_evidence(passage.document, passage.start, passage.end)
        return graph.create_statement(passage.text, [evidence])
