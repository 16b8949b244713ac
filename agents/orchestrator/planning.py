"""Reads a request and writes its first queries."""

import asyncio
import re
from dataclasses import replace

from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from ...ontology.records import DraftClaim, Query, UserRequest
from ...store.views.statements import statements_of
from ..context import Context
from ..inquiry import brief_of, read_inquiry
from ..search.limits import Limits
from ..searcher.searching import recall
from ..searcher.subjects import with_subject
from ..text.claims import split_claims
from ..text.context import with_context
from ..text.dates import read_dates
from ..verifier.conflicts import find_conflicts
from ..verifier.merging import merge
from .drafting import draft_plan, store_form
from .queries import add_queries
from .sufficiency import assess, score

_KNOWN = 0.75  # The coverage at which the graph's own answer to a follow-up spares a search.
_HOST = re.compile(r"\w\.[a-z]{2}")


async def plan(context: Context) -> None:
    """Write the request's criteria and first queries, unless that has been done."""
    graph, request = context.graph, context.request
    if request.planned:
        return
    if request.draft:
        _plan_check(context, request.draft)
        return
    words = await with_subject(context, brief_of(request).question)
    question = graph.create_query(
        request.id, words, origin="question", reason="The question itself.", priority=1
    )
    # Limits in plain words are read by the planner, which an answer from the graph would skip.
    may_limit = context.run.engine == "llm" and (_HOST.search(words) or read_dates(words))
    settings = context.settings
    has_report_options = settings.words or settings.outline or settings.instructions
    may_recall = context.run.kind == "ask" and not may_limit and not has_report_options
    if may_recall and await _already_known(context, question):
        return
    context.say("Orchestrator", "Planning the searches")
    known = [one for one in statements_of(graph, question) if one.usable]
    made = await draft_plan(context, graph.require(question, Query), known)
    brief = made.brief
    with graph.transaction():
        graph.update_node(
            request.id,
            planned=True,
            goal=brief.goal,
            language=context.settings.language or brief.language,
            audience=brief.audience,
            time_window=brief.time_window,
            exclusions=brief.exclusions,
            criteria=brief.criteria or (words,),
            **_limits(request, made.limits).stored(),
        )
        add_queries(graph, request.id, made.queries, "plan", None)
        store_form(context, made)
    sections = f"{counted(len(made.sections), 'section')} and " if made.sections else ""
    queries = counted(len(graph.queries(request.id)), "query", "queries")
    context.say("Orchestrator", f"Planned {sections}{queries}")


def _limits(request: UserRequest, read: Limits) -> Limits:
    """Add the limits that the planner read, where the user's own set none and are not at odds."""
    own = Limits.of(request)
    try:
        return replace(read, pages=own.pages, only_pages=own.only_pages).updated(own).checked()
    except UsageError:
        return own


async def _already_known(context: Context, question: str) -> bool:
    """Answer a follow-up from the graph, and say whether that is enough."""
    graph, request = context.graph, context.request.id
    context.say("Orchestrator", "Looking for the answer in what has been found")
    if not statements_of(graph, question):
        await recall(context, graph.require(question, Query))
    if not any(one.usable for one in statements_of(graph, question)):
        return False
    await asyncio.to_thread(merge, graph, context.meaning, [question])
    (appraisal,) = await assess(context.engine, read_inquiry(graph, request), [question])
    if appraisal.coverage < _KNOWN:
        return False
    await find_conflicts(context, request)
    with graph.transaction():
        score(graph, question, appraisal)
        graph.mark_query_status(question, "sufficient")
        graph.update_node(request, planned=True)
    context.say("Orchestrator", "The graph holds the answer, so nothing is searched")
    return True


def _plan_check(context: Context, draft: str) -> None:
    graph, request = context.graph, context.request.id
    spans = split_claims(draft)
    with graph.transaction():
        for start, end in spans:
            claim = DraftClaim(
                id=graph.mint("claim", request, start),
                text=" ".join(draft[start:end].split()),
                request=request,
                start=start,
                end=end,
            )
            graph.create_query(
                request,
                draft[slice(*with_context(draft, start, end))],
                origin="claim",
                reason="A claim of the draft.",
                aims_at=graph.upsert_node(claim),
            )
        graph.update_node(request, planned=True)
    context.say("Orchestrator", f"The draft makes {counted(len(spans), 'claim')}")
