"""Reads the JSONL graphs of the earlier GraphResearcher prototype. One file is one research."""

from pyoxigraph import Store

from ....ontology.records import Run, UserRequest
from ....ontology.terms import URN, derive
from ...manager import GraphManager
from ...opening import add_research
from .edges import link
from .inference import complete
from .lines import is_legacy, read_lines
from .nodes import Draft, draft
from .sections import UNVERIFIED, add_sentences

__all__ = ["is_legacy", "read_legacy"]


def read_legacy(text: str) -> tuple[GraphManager, tuple[str, ...]]:
    """Return the graph in memory, and what could not be linked. Raises SyntaxError with a line."""
    nodes, edges = read_lines(text)
    # The id follows from the content, so that importing a file twice is noticed.
    research_id = derive("legacy", ascii(nodes), ascii(edges)).removeprefix(URN)
    graph = GraphManager(Store(), research_id)
    drafts = {old: draft(graph.mint("legacy", ascii(old)), old, nodes[old]) for old in nodes}
    added: list[Draft] = []
    notes = link(drafts, edges, added)
    notes += complete(list(drafts.values()), added, graph.mint)
    add_sentences(list(drafts.values()), added)
    everything = [*drafts.values(), *added]
    request = next(one.id for one in everything if one.kind is UserRequest)
    with graph.transaction():
        add_research(graph, None)
        graph.add_node(
            Run(
                id=graph.mint("legacy run"),
                kind="research",
                request=request,
                engine="legacy",
                status="done",
                notices=(UNVERIFIED, *notes),
            )
        )
        for one in everything:
            graph.add_node(one.record())
    return graph, tuple(notes)
