"""The queries of all requests, in the order of their tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...ontology.records import DraftClaim, Query, SearchRun, UserRequest
from ..graph import Graph
from .claims import draft_claims
from .outline import OutlineView, outline_views


@dataclass(frozen=True, kw_only=True)
class QueryRow:
    """A query at its place in the tree.

    Attributes:
        last: For each level below the top, down to its own, whether that is a last child.
        claim: The claim of a draft that it checks.
        twin: The query that it duplicates.
        halted: Its search was begun by a run that has failed or was interrupted.
        above: The sections of the outline that begin at this query.
        below: Those that follow it at the outline's end, and need no query.
    """

    query: Query
    request: UserRequest | None
    last: tuple[bool, ...]
    searches: tuple[SearchRun, ...]
    conclusion: str | None
    claim: DraftClaim | None
    twin: Query | None
    halted: bool
    above: tuple[OutlineView, ...] = ()
    below: tuple[OutlineView, ...] = ()


def query_tree(graph: Graph) -> list[QueryRow]:
    """Return each query once, after its parent, even where an imported graph has a cycle."""
    waiting = {query.id: query for query in graph.queries()}
    asked_by = {one: request for request in graph.requests() for one in request.has_query}
    children = {child for query in waiting.values() for child in query.parent_of}
    claims = {claim.id: claim for claim in draft_claims(graph)}
    running = any(run.status == "running" for run in graph.runs()[-1:])

    def walk(query: Query, request: UserRequest | None, last: Sequence[bool]) -> Iterator[QueryRow]:
        analysis = graph.analysis_of(query.id)
        yield QueryRow(
            query=query,
            request=request,
            last=tuple(last),
            searches=tuple(graph.require(one, SearchRun) for one in query.searched_by),
            conclusion=analysis.text if analysis else None,
            claim=claims.get(query.aims_at or ""),
            twin=graph.get_node(query.duplicate_of, Query) if query.duplicate_of else None,
            halted=query.status == "searching" and not running,
        )
        below = [waiting.pop(one) for one in query.parent_of if one in waiting]
        below.sort(key=lambda child: child.position)
        for child in below:
            yield from walk(child, request, [*last, child is below[-1]])

    rows: list[QueryRow] = []
    outlines = [outline_views(graph, one.id) for one in graph.requests() if one.form == "report"]
    in_outline = {need.id for outline in outlines for view in outline for need in view.needs}
    for root in sorted(waiting, key=lambda one: one in children):
        if root in waiting and root not in in_outline and not (outlines and root in children):
            rows += walk(waiting.pop(root), asked_by.get(root), ())
    for outline in outlines:
        headings: list[OutlineView] = []
        for view in outline:
            headings.append(view)
            for need in (one.id for one in view.needs if one.id in waiting):
                first, *rest = walk(waiting.pop(need), asked_by.get(need), ())
                rows += [replace(first, above=tuple(headings)), *rest]
                headings = []
        rows[-1:] = [replace(one, below=tuple(headings)) for one in rows[-1:]]
    while waiting:
        root = next(iter(waiting))
        rows += walk(waiting.pop(root), asked_by.get(root), ())
    return sorted(rows, key=lambda one: one.request.position if one.request else float("inf"))
