"""Has the engine draft a plan under the report's options, and stores its outline."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...ontology.records import Query
from ...store.views.records import StatementView
from .. import scale
from ..context import Context
from ..engines.protocols import Reader
from ..engines.records import Plan, ReportOptions
from ..guards.faults import label_fault
from ..headings import read_headings
from ..search.base import LOCAL, SearchError
from ..searcher.gathering import notify, search_query
from .outlines import store_outline, with_headings

_TITLES = 30
_PASSAGES = 80
_USUAL_SECTION = 350  # Words, where the planner gives none.
_NEEDS_A_MODEL = "A length, an outline and instructions need a model, so they were not followed."


async def draft_plan(context: Context, question: Query, known: Sequence[StatementView]) -> Plan:
    """Return the plan. With the user's own outline, its sections are the user's."""
    settings, engine = context.settings, context.engine
    if not isinstance(engine, Reader):
        if settings.words or settings.outline or settings.instructions:
            notify(context, _NEEDS_A_MODEL)
        return await engine.plan(question.text, settings.breadth, known, ReportOptions())
    title, headings = read_headings(settings.outline) if settings.outline else (None, [])
    # A follow-up adds one section, unless the user asks for more.
    is_short = context.request.position and not settings.words
    is_short = not headings and (is_short or (settings.words or 10**9) < scale.MIN_REPORT_WORDS)
    options = ReportOptions(
        most_words=0 if is_short else scale.most_words(settings),
        most_needs=0 if is_short else scale.most_needs(settings),
        words=settings.words,
        instructions=settings.instructions,
        headings=tuple(headings),
        titles=() if is_short else await _first_titles(context, question),
    )
    plan = await engine.plan(question.text, settings.breadth, known, options)
    if plan.title and label_fault(plan.title, [question.text, settings.instructions or ""]):
        plan = replace(plan, title=None)
    if not headings:
        return plan
    sections = tuple(with_headings(plan.sections, headings, question.text))
    return Plan(replace(plan.brief, form="report"), (), plan.limits, title or plan.title, sections)


def store_form(context: Context, plan: Plan) -> None:
    """Store the request's form, with its outline, its grid or its timeline."""
    graph, settings, request = context.graph, context.settings, context.request
    graph.update_node(
        request.id,
        form=plan.brief.form,
        title=plan.title,
        length=settings.words,
        instructions=settings.instructions,
        fixed_outline=bool(plan.sections and settings.outline),
    )
    if plan.sections:
        proposed = sum(one.length for one in plan.sections) or _USUAL_SECTION * len(plan.sections)
        words = settings.words or min(proposed, scale.most_words(settings))
        store_outline(graph, request.id, plan.sections, words)
    if grid := plan.grid:
        known = [request.question]
        rows = [one for one in grid.rows if not label_fault(one, known)]
        columns = [one for one in grid.columns if not label_fault(one, known)]
        title = request.question if label_fault(grid.title, known) else grid.title
        if columns and (rows or grid.row_kind):
            graph.create_grid(
                request.id, title or request.question, rows, columns, row_kind=grid.row_kind
            )
    if plan.timeline and not label_fault(plan.timeline, [request.question]):
        graph.create_timeline(request.id, plan.timeline)


async def _first_titles(context: Context, question: Query) -> tuple[str, ...]:
    """Search the user's files, which costs nothing and sends nothing before the plan stands."""
    titles: dict[str, None] = {}
    for backend in (one for one in context.backends if one.name == LOCAL):
        with suppress(SearchError):  # The round's own search reports it.
            found = await backend.search(search_query(context, question), _PASSAGES)
            pages = (passage.page for passage in found.passages)
            titles |= dict.fromkeys(page.title or " ".join(page.names) for page in pages)
    return tuple(filter(None, titles))[:_TITLES]
