"""Has a model read the request and propose the first queries."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated

from ....ontology.errors import UsageError
from ....ontology.values import RequestForm
from ....store.views.records import StatementView
from ...middleware.model import Model
from ...scale import MIN_REPORT_WORDS
from ...search.limits import Limits
from ...text.language import detect_language
from ..records import Brief, Plan, PlannedGrid, ReportOptions
from .asking import Step
from .facts import Fact, by_relevance, gather, summaries
from .planned import ProposedGrid, ProposedQuery, ProposedSection, sections_of
from .prompt_format import Prompt, bulleted, compose, inert, language_line
from .replies import AnyCase, AtMost, OptionalText, Reply, Text

_LANGUAGE_TAG = re.compile(r"([a-z]{2})(?:[-_]\w+)*")


class PlanReply(Reply):
    """The request as the model read it."""

    language: Text = ""
    goal: OptionalText = None
    audience: OptionalText = None
    time_window: OptionalText = None
    exclusions: Annotated[list[Text], AtMost(8)] = []
    sites: Annotated[list[Text], AtMost(8)] = []
    excluded_sites: Annotated[list[Text], AtMost(8)] = []
    since: OptionalText = None
    until: OptionalText = None
    criteria: Annotated[list[Text], AtMost(8)] = []
    form: Annotated[RequestForm, AnyCase] = "answer"
    queries: Annotated[list[ProposedQuery], AtMost(8)]
    title: OptionalText = None
    sections: Annotated[list[ProposedSection], AtMost(40)] = []
    grid: ProposedGrid | None = None
    timeline: OptionalText = None


PLAN = Step(name="plan", agent="Orchestrator", reply=PlanReply, max_input=4000, max_output=5000)


async def plan(
    model: Model,
    question: str,
    breadth: int,
    known: Sequence[StatementView],
    options: ReportOptions,
    language: str | None,
    backends: Mapping[str, str],
) -> Plan:
    """Return the brief and up to `breadth` queries. `language` overrides the question's."""

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        head = [
            f"Question: {inert(question, None)}",
            language_line(language or "that of the question"),
            f"Limit: {breadth} queries",
            *_option_lines(options),
        ]
        if len(backends) > 1:
            head += [f"Back end {name}: {inert(finds, None)}" for name, finds in backends.items()]
        found = bulleted("A first search has found", options.titles, 160)
        return Prompt(compose(head, [*found, *summaries(facts, "Known statements")]), facts)

    step = PLAN.sized(650 + 130 * max(options.most_needs, len(options.headings)))
    _, reply = await step.ask(model, gather(by_relevance(known)), lay_out)
    sections = (
        sections_of(reply.sections, options.most_needs, backends) if options.most_words else ()
    )
    is_report = sections and (reply.form == "report" or options.headings or options.words)
    tag = _LANGUAGE_TAG.fullmatch(reply.language.lower())
    brief = Brief(
        question=question,
        language=language or (tag[1] if tag else detect_language(question)),
        goal=reply.goal,
        audience=reply.audience,
        time_window=reply.time_window,
        exclusions=tuple(filter(None, reply.exclusions)),
        criteria=tuple(filter(None, reply.criteria)),
        form="report" if is_report else "fact" if reply.form == "fact" else "answer",
    )
    proposed = [query for query in reply.queries if query.text][:breadth]
    queries = (
        query.new(round(0.9 - 0.4 * place / breadth, 2), backends)
        for place, query in enumerate(proposed)
    )
    limits = _limits(reply, question)
    if is_report:
        return Plan(brief, (), limits, reply.title, sections)
    return Plan(brief, tuple(queries), limits, grid=_grid(reply.grid), timeline=reply.timeline)


def _option_lines(options: ReportOptions) -> Iterator[str]:
    if options.instructions:
        yield f"The user's instructions: {inert(options.instructions, None)}"
    if not options.most_words:
        yield "Form: fact or answer, not report"
        return
    if options.headings or (options.words or 0) >= MIN_REPORT_WORDS:
        yield "Form: report"
    length = f"{options.words} words" if options.words else f"up to {options.most_words} words"
    yield f"Room for a report: {length}, {options.most_needs} needs"
    for one in options.headings:
        note = f" (the user's note: {inert(one.note, 500)})" if one.note else ""
        yield f"The user's heading, level {one.level}: {inert(one.title)}{note}"


def _grid(grid: ProposedGrid | None) -> PlannedGrid | None:
    """Keep a grid that has columns, and rows or a way to find them."""
    if grid is None:
        return None
    rows, columns = tuple(filter(None, grid.rows)), tuple(filter(None, grid.columns))
    usable = columns and (rows or grid.row_kind)
    kept = PlannedGrid(title=grid.title, rows=rows, columns=columns, row_kind=grid.row_kind)
    return kept if usable else None


def _limits(reply: PlanReply, question: str) -> Limits:
    """Keep each limit that is well-formed. A site must be one that the question names."""
    words = set(re.findall(r"[\w-]+", question.lower(), re.ASCII))

    def named(sites: Sequence[str]) -> list[str]:
        hosts: list[str] = []
        for site in sites:
            with suppress(UsageError):
                (host,) = Limits.parse([site]).sites
                hosts += [host] if host.removeprefix("www.").partition(".")[0] in words else []
        return hosts

    limits = Limits()
    with suppress(UsageError):
        limits = Limits.parse(named(reply.sites), named(reply.excluded_sites))
    with suppress(UsageError):
        limits = limits.updated(Limits.parse(since=reply.since, until=reply.until))
    return limits
