"""A report's outline as text that the user can change while the plan is under review."""

import re
from dataclasses import replace
from typing import get_args

from ...ontology.errors import UsageError
from ...ontology.records import OutlineSection
from ...ontology.values import OutlineKind
from ...store import GraphManager
from ...store.views.outline import outline_views
from .. import scale
from ..engines.records import NewQuery, PlannedSection
from ..headings import MOST_HEADINGS
from ..middleware.prices import price_of
from ..orchestrator.outlines import store_outline
from ..settings import Settings
from .requests import checked_words

_KINDS: dict[str, OutlineKind] = {kind: kind for kind in get_args(OutlineKind)}
_HEADING = re.compile(
    rf"(#+)\s*(.*?)(?:\s*\((?:({'|'.join(_KINDS)}),?\s*)?(?:(\d{{1,4}}) words)?\))?"
)
_DEFAULT_WORDS = 300  # Words of a section for which the user gives none.


def expected_use(graph: GraphManager, settings: Settings) -> str:
    """Say how many tokens the latest request may take, and what they cost. Offline, nothing."""
    request = graph.requests()[-1]
    if settings.chosen_engine != "llm" or not request.form:
        return ""
    words = sum(view.section.length for view in outline_views(graph, request.id))
    use = scale.estimate(settings, request, words or request.length or _DEFAULT_WORDS)
    tokens = min(use.input_tokens + use.output_tokens, settings.max_tokens or 10**9)
    price = price_of(settings.model, settings)
    cost = "price unknown"
    if price:
        share = tokens / (use.input_tokens + use.output_tokens)
        dollars = share * price.of(use.input_tokens, use.output_tokens)
        cost = f"${min(dollars, settings.max_cost or dollars):.2f}"
    return f"{f'{words:,} words, ' if words else ''}about {round(tokens, -3):,} tokens, {cost}"


def outline_text(graph: GraphManager) -> str:
    """Return the latest request's outline: headings, each with its purpose and its queries."""
    blocks: list[str] = []
    for view in outline_views(graph, graph.requests()[-1].id):
        one = view.section
        notes = [one.kind] * (one.kind != "findings") + [f"{one.length} words"] * bool(one.length)
        heading = f"{'#' * one.level} {one.title}" + (f" ({', '.join(notes)})" if notes else "")
        needs = (
            f"- {q.text} {q.focus or ''}".rstrip() for q in view.needs if q.status != "skipped"
        )
        blocks.append("\n".join(filter(None, (heading, one.purpose, *needs))))
    return "\n\n".join(blocks)


def replace_outline(graph: GraphManager, text: str) -> None:
    """Make this the latest request's outline, or raise UsageError and change nothing."""
    request = graph.requests()[-1]
    if any(query.round for query in graph.queries(request.id)):
        raise UsageError("The search has begun, so the outline can no longer be changed.")
    sections = _parse(text)
    before = {one.id for view in outline_views(graph, request.id) for one in view.needs}
    with graph.transaction():
        for old in graph.linking(OutlineSection, "request", request.id):
            graph.update_node(old.id, dropped=True)
        for query in before:
            graph.mark_query_status(query, "skipped")
        words = sum(one.length for one in sections)
        store_outline(graph, request.id, sections, words, verbatim=True)
        graph.update_node(request.id, form="report", fixed_outline=True)


def _parse(text: str) -> list[PlannedSection]:
    sections: list[PlannedSection] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if heading := _HEADING.fullmatch(line):
            sections.append(
                PlannedSection(
                    title=checked_words(heading[2], "heading"),
                    level=min(len(heading[1]), 2),
                    kind=_KINDS.get(heading[3], "findings"),
                    length=int(heading[4] or 0),
                )
            )
        elif not sections:
            raise UsageError("Begin the outline with a heading, such as: # Background (300 words)")
        elif line.startswith("-"):
            need = NewQuery(checked_words(line[1:], "query"), "Part of your outline.")
            sections[-1] = replace(sections[-1], needs=(*sections[-1].needs, need))
        else:
            purpose = f"{sections[-1].purpose or ''} {line}".strip()
            sections[-1] = replace(sections[-1], purpose=purpose)
    if not 0 < len(sections) <= MOST_HEADINGS:
        raise UsageError(f"An outline has 1 to {MOST_HEADINGS} headings, not {len(sections)}.")
    after = [*(one.level for one in sections[1:]), 1]
    return [
        replace(
            one, length=one.length or (_DEFAULT_WORDS if one.needs or level <= one.level else 0)
        )
        for one, level in zip(sections, after, strict=True)
    ]
