"""Chooses each round's queries, or the reason to stop."""

from ...ontology.plurals import counted
from ...ontology.records import Query
from ...ontology.values import StopReason
from ..context import Context
from ..search.base import SearchError
from ..searcher.searching import is_searched, searches_of


def this_round(context: Context) -> list[Query]:
    """Return the queries that have been started and not yet weighed."""
    rows = context.graph.select("round-queries", request=[context.request.id])
    return [context.graph.require(row["query"], Query) for row in rows]


def start_round(context: Context) -> list[Query]:
    """Return the queries to search now. With none, the run has its reason to stop."""
    graph, run = context.graph, context.run
    if begun := this_round(context):
        return begun
    with graph.transaction():
        pending = graph.get_pending_queries(run.request)
        reason = _reason_to_stop(context) if pending else _outcome(context)
        if reason:
            # What the user has asked for is searched whatever the limits say.
            pending = [query for query in pending if query.origin == "user"]
        if context.control.stopping:
            reason = "user"
            for query in graph.get_pending_queries(run.request):
                graph.mark_query_status(query.id, "skipped")
        if reason == "user" or not pending:
            graph.update_node(run.id, stop_reason=reason)
            return []
        graph.update_node(run.id, round=run.round + 1)
        for query in pending:
            graph.update_node(query.id, status="searching", round=run.round + 1)
    context.say(
        "Orchestrator", f"Round {run.round + 1}: {counted(len(pending), 'query', 'queries')}"
    )
    return this_round(context)


def end_round(context: Context) -> list[Query]:
    """Return the round's queries to weigh. Raises SearchError if no search has ever worked."""
    graph = context.graph
    if context.control.stopping:
        for query in this_round(context):
            if not is_searched(context, query):
                graph.mark_query_status(query.id, "skipped")
    queries = this_round(context)
    if queries and not any(is_searched(context, one) for one in graph.queries(context.request.id)):
        if context.request.only_given and context.run.kind == "ask":
            return queries  # A dead link in a follow-up must not leave the research unfinished.
        errors = sorted({one.error for one in searches_of(context, queries[0]) if one.error})
        raise SearchError(" ".join(errors) or "Every search failed.")
    return queries


def _reason_to_stop(context: Context) -> StopReason | None:
    last = context.graph.select("last-round", run=[context.run_id])
    if last and not any(row["worked"] for row in last):
        return "search_failed"
    if last and context.ledger.exhausted:
        return "budget"
    if context.run.round >= context.settings.rounds:
        return "round_limit"
    if context.run.round > 1 and not any(row["foundNew"] for row in last):
        return "low_novelty"
    return None


def _outcome(context: Context) -> StopReason:
    """Say why nothing is left to search."""
    reason = _reason_to_stop(context)
    if reason in ("search_failed", "budget"):
        return reason
    is_open = context.graph.select("open-queries", request=[context.request.id])
    return (reason or "low_novelty") if is_open else "sufficient"
