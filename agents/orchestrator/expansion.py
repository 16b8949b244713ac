"""Gives each searched query its status, and adds the queries that are missing."""

import json
from collections.abc import Sequence

from ...ontology.plurals import counted
from ...ontology.records import DraftClaim, Query, Reading
from ...ontology.values import QueryOrigin, QueryStatus
from ...store import GraphManager
from ..context import Context
from ..engines.offline.engine import OfflineEngine
from ..engines.protocols import Reader
from ..engines.records import ANSWERS, Appraisal, Inquiry, NewQuery
from ..inquiry import read_inquiry
from .outlines import add_need, give_section
from .queries import add_queries
from .sufficiency import ENOUGH, assess, score

_COVERAGE = {"supported": 1.0, "contradicted": 1.0, "partly": 0.5, "unsupported": 0.0}
_SIBLINGS = 3
_OPEN = ("needs_horizontal", "needs_vertical", "blocked")
_UNFINISHED = ("pending", "searching")


async def appraise(context: Context, request: str, queries: Sequence[str], *, expand: bool) -> None:
    """Score these queries, set their statuses and, with `expand`, add the next round's."""
    graph = context.graph
    # A user who has asked for the report now does not wait for a model's opinion of the queries.
    engine = OfflineEngine(context.meaning) if context.control.stopping else context.engine
    context.say("Orchestrator", f"Weighing {counted(len(queries), 'query', 'queries')}")
    for query in (graph.require(one, Query) for one in queries):
        if query.origin == "user" and context.request.form == "report":
            give_section(graph, request, query)
    inquiry = read_inquiry(graph, request)
    by_model = isinstance(context.engine, Reader)
    asked = _with_open_parents(graph, queries) if by_model else list(queries)
    asked += [one for one in _needs_with_new_quotes(context, inquiry) if one not in asked]
    # In a report only the needs are appraised. What other queries find is judged under them.
    needs = {one.id for one in inquiry.queries if one.section}
    plain = [one for one in asked if needs and one not in needs]
    found = await assess(engine, inquiry, [one for one in asked if one not in plain])
    for appraisal in found:
        for statement in appraisal.statements if appraisal.coverage else ():
            graph.match_statement(statement, appraisal.query, ANSWERS)
    with graph.transaction():
        found += [_by_relevance(inquiry, one) for one in plain]
        appraisals = [one for one in found if graph.require(one.query, Query).status != "skipped"]
        coverage = {one.query: score(graph, one.query, one) for one in appraisals}
        grown = _expand(graph, request, appraisals, context.settings.breadth) if expand else {}
        for query, covered in coverage.items():
            graph.mark_query_status(
                query, _status(graph.require(query, Query), covered, grown.get(query))
            )
        _close_earlier(graph, request, set(coverage), inherit=not by_model)


def _needs_with_new_quotes(context: Context, inquiry: Inquiry) -> list[str]:
    """Return the needs that lacked something, and have a quote from this round's reading."""
    graph = context.graph
    rows = graph.select("documents-read", request=[context.request.id])
    readings = (graph.require(row["reading"], Reading) for row in rows)
    read = [
        (one.document, start, end)
        for one in readings
        if (one.run, one.round) == (context.run_id, context.run.round)
        for start, end in json.loads(one.spans)
    ]
    return [
        need.id
        for need in inquiry.queries
        if need.section and graph.require(need.id, Query).missing
        if any(
            quote.document == document and start <= quote.start < end
            for statement in need.statements
            for quote in statement.said
            for document, start, end in read
        )
    ]


def _with_open_parents(graph: GraphManager, queries: Sequence[str]) -> list[str]:
    """Add the queries that these were searched for, which a model appraises again."""
    asked = list(queries)
    for query in asked:
        parent = next(iter(graph.linking(Query, "parent_of", query)), None)
        if (
            parent
            and parent.id not in asked
            and parent.status in _OPEN
            and parent.origin != "claim"
        ):
            asked.append(parent.id)
    return asked


def _by_relevance(inquiry: Inquiry, query: str) -> Appraisal:
    own = (s for one in inquiry.queries if one.id == query for s in one.statements)
    return Appraisal(query=query, coverage=float(any(s.relevance >= ANSWERS for s in own)))


def appraise_claims(graph: GraphManager, request: str) -> None:
    """Score the queries of a draft's claims by their verdicts."""
    with graph.transaction():
        for row in graph.select("claims-to-check", request=[request]):
            query, verdict = row["query"], graph.require(row["claim"], DraftClaim).verdict
            if verdict and graph.require(query, Query).status != "skipped":
                covered = score(graph, query, Appraisal(query=query, coverage=_COVERAGE[verdict]))
                graph.mark_query_status(query, "sufficient" if covered else "blocked")


def _status(query: Query, coverage: float, need: QueryOrigin | None) -> QueryStatus:
    if not query.independent_sources:
        return "blocked"
    if need == "horizontal":
        return "needs_horizontal"
    if need or coverage < ENOUGH or query.open_conflicts:
        return "needs_vertical"
    return "sufficient"


def _expand(
    graph: GraphManager, request: str, appraisals: Sequence[Appraisal], room: int
) -> dict[str, QueryOrigin]:
    """Add the most urgent proposals, and return which way each query grew."""
    proposals: list[tuple[NewQuery, QueryOrigin, str]] = []
    for appraisal in appraisals:
        query = graph.require(appraisal.query, Query)
        if appraisal.rewording and not query.independent_sources and query.origin != "reworded":
            again = NewQuery(
                appraisal.rewording, "Nothing was found in the first words.", query.priority
            )
            proposals.append((again, "reworded", query.id))
        proposals.extend((child, "vertical", query.id) for child in appraisal.children)
        proposals.extend((new, "horizontal", query.id) for new in appraisal.siblings[:_SIBLINGS])
    needs: dict[str, QueryOrigin] = {}
    for new, origin, query in sorted(proposals, key=lambda proposal: -proposal[0].priority):
        parent = graph.parent_of(query) if origin == "horizontal" else query
        if room and (added := add_queries(graph, request, [new], origin, parent)):
            room -= 1
            if origin == "horizontal":
                add_need(graph, request, added[0], new.section, query)
            for statement in new.statements:
                graph.match_statement(statement, added[0], ANSWERS)
            if needs.get(query) != "vertical":
                needs[query] = origin
    return needs


def _close_earlier(
    graph: GraphManager, request: str, this_round: set[str], *, inherit: bool
) -> None:
    """Close the earlier queries whose children or siblings have now been searched.

    With `inherit` a child's coverage counts, since the offline engine's children ask the same.
    """
    for earlier in reversed(graph.queries(request)):
        if earlier.id in this_round or earlier.status not in ("needs_horizontal", "needs_vertical"):
            continue
        children = [graph.require(one, Query) for one in earlier.parent_of]
        best = max(one.coverage or 0 for one in (earlier, *(children if inherit else ())))
        looked_into = children or not earlier.open_conflicts
        is_finished = not any(one.status in _UNFINISHED for one in children)
        if best >= ENOUGH and looked_into and is_finished:
            graph.mark_query_status(earlier.id, "sufficient")
