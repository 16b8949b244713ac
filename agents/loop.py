"""The research loop.

    plan -> tabulate (a grid or a timeline, if there is one) -> dispatch
    dispatch -> search (a branch for each query) -> read -> verify -> weigh -> dispatch ...
                     -> report, once the Orchestrator has a reason to stop
    plan -> repeat -> search -> compare -> report, for a refresh

The state holds only ids. Each step reads from the graph what is left to do, so resuming is
running the loop again.
"""

# LangGraph's builder is only partly typed.
# pyright: reportMissingTypeStubs=false, reportUnknownMemberType=false

import asyncio
from functools import cache
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Send

from ..ontology.errors import GraphResearcherError
from ..ontology.records import Query
from ..store.views.statements import answering
from . import scale
from .context import Context
from .middleware.tracing import untraced
from .orchestrator import expansion, planning, refresh, rounds, tables, versions
from .reporter.writing import write_report
from .searcher import reading, searching
from .searcher.citations import follow_citations
from .verifier.claims import check_draft
from .verifier.conflicts import find_conflicts
from .verifier.merging import merge
from .verifier.relays import link_relays
from .verifier.retractions import check_retractions

_BRANCHES = 32
_STEPS = 100_000  # The Orchestrator ends the loop; LangGraph's own limit must not.


class State(TypedDict):
    """The ids of the queries in hand."""

    queries: list[str]


async def _plan(state: State, runtime: Runtime[Context]) -> None:
    tables.plan_timeline(runtime.context)
    await planning.plan(runtime.context)
    if runtime.context.control.offer_plan():
        runtime.context.say("Orchestrator", "Waiting for you to accept the plan")


async def _tabulate(state: State, runtime: Runtime[Context]) -> None:
    await runtime.context.control.go_ahead()
    await tables.research_tables(runtime.context)


async def _dispatch(state: State, runtime: Runtime[Context]) -> State:
    context = runtime.context
    await context.control.go_ahead()
    choose = refresh.queries_to_repeat if context.run.kind == "refresh" else rounds.start_round
    return {"queries": [query.id for query in choose(context)]}


def _branch(state: State, runtime: Runtime[Context]) -> list[Send] | str:
    idle = "compare" if runtime.context.run.kind == "refresh" else "report"
    return [Send("search", {"queries": [one]}) for one in state["queries"]] or idle


async def _search(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    await context.control.go_ahead()
    query = context.graph.require(state["queries"][0], Query)
    if query.status != "skipped" and not searching.is_searched(context, query):
        keep = versions.unseen(context, query) if context.run.kind == "refresh" else None
        await context.control.unless_stopped(searching.search(context, query, keep))


def _after_search(state: State, runtime: Runtime[Context]) -> str:
    return "compare" if runtime.context.run.kind == "refresh" else "read"


async def _read(state: State, runtime: Runtime[Context]) -> None:
    await runtime.context.control.go_ahead()
    await reading.read_round(runtime.context, rounds.this_round(runtime.context))


async def _verify(state: State, runtime: Runtime[Context]) -> State:
    context = runtime.context
    await context.control.go_ahead()
    queries = rounds.end_round(context)
    if unjudged := [query.id for query in queries if query.open_conflicts is None]:
        await follow_citations(context, unjudged)
        await asyncio.to_thread(merge, context.graph, context.meaning, context.request.has_query)
        await find_conflicts(context, context.request.id, unjudged)
        if await follow_citations(context, unjudged):  # Those that are now disputed.
            await find_conflicts(context, context.request.id)
        link_relays(context.graph, answering(context.graph, context.request.has_query))
    return {"queries": [query.id for query in queries]}


async def _weigh(state: State, runtime: Runtime[Context]) -> None:
    context, request = runtime.context, runtime.context.request
    await context.control.go_ahead()
    asked = [one for one in state["queries"] if context.graph.require(one, Query).origin != "claim"]
    if len(asked) < len(state["queries"]):
        await check_draft(context, request.id)
        expansion.appraise_claims(context.graph, request.id)
    if asked:
        more = context.run.round < context.settings.rounds and not context.control.stopping
        more = more and scale.has_reading_left(
            context.settings, request, reading.tokens_read(context)
        )
        await expansion.appraise(context, request.id, asked, expand=more)


async def _compare(state: State, runtime: Runtime[Context]) -> None:
    await refresh.compare(runtime.context)


async def _report(state: State, runtime: Runtime[Context]) -> None:
    context, request = runtime.context, runtime.context.request
    await check_retractions(context)
    await tables.report_tables(context)
    await write_report(context, request.id if request.has_query else None)


@cache
def _loop() -> CompiledStateGraph[State, Context]:
    loop = StateGraph(State, context_schema=Context)
    for step in (_plan, _tabulate, _dispatch, _search, _read, _verify, _weigh, _compare, _report):
        loop.add_node(step.__name__.lstrip("_"), step)
    loop.add_edge(START, "plan")
    loop.add_edge("plan", "tabulate")
    loop.add_edge("tabulate", "dispatch")
    loop.add_conditional_edges("dispatch", _branch, ["search", "compare", "report"])
    loop.add_conditional_edges("search", _after_search, ["read", "compare"])
    loop.add_edge("read", "verify")
    loop.add_edge("verify", "weigh")
    loop.add_edge("weigh", "dispatch")
    loop.add_edge("compare", "report")
    loop.add_edge("report", END)
    return loop.compile()


async def run_loop(context: Context) -> None:
    """Take a run from wherever it stands to its report."""
    try:
        with untraced():
            await _loop().ainvoke(
                {"queries": []},
                {"max_concurrency": _BRANCHES, "recursion_limit": _STEPS},
                context=context,
            )
    except GraphResearcherError as error:
        error.__notes__ = []  # LangGraph has noted its task's id, which tells a user nothing.
        raise
