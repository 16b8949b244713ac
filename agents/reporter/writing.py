"""Writes the sections that need it, side by side, and stores them in one transaction."""

from collections.abc import Sequence

from ...ontology.records import ReportSection, UserRequest
from ...store import GraphManager, Line
from ...store.views.report import is_stale, outdated_requests
from ...store.views.statements import answering, ranked, statement_view, unusable
from ..context import Context
from ..engines.records import Assignment, Inquiry
from ..inquiry import read_inquiry, statements_in
from ..together import together
from ..verifier.claims import check_draft
from .lines import closing_lines, written_lines
from .long_report import write_long_report
from .outlining import SECTIONS, Job, plan_sections
from .revising import disclose, revise, rulings_on
from .verdicts import verdict_lines
from .wording import wording


async def write_report(context: Context, request: str | None = None) -> None:
    """Bring the report up to date, and add the sections of `request` if it has none."""
    graph = context.graph
    revise(graph)
    if context.run.status == "done":  # Nothing has been found since, so only a person has acted.
        due = outdated_requests(graph)
    else:
        due = {request, *(section.request for section in graph.sections())}
    for each in graph.requests():
        if each.id in due and each.planned and not _is_current(graph, each):
            findings = write_long_report if each.form == "report" else _write_findings
            await (_write_verdicts if each.draft else findings)(context, each)
    revise(graph)


def _is_current(graph: GraphManager, request: UserRequest) -> bool:
    """Say, without reading its statements, whether a short answer has nothing to take in."""
    sections = [one for one in graph.sections() if one.request == request.id]
    if request.draft or request.form == "report" or not any(s.role == "answer" for s in sections):
        return False
    set_aside = unusable(graph)
    found = {one.id for one in answering(graph, request.has_query)}
    return found - set_aside == set(request.considered) and not any(
        is_stale(one, set_aside) for one in sections
    )


async def _write_findings(context: Context, request: UserRequest) -> None:
    graph = context.graph
    inquiry = read_inquiry(graph, request.id)
    jobs = await plan_sections(graph, context.engine, request, inquiry)
    written = await together(_write(context, request, inquiry, job, jobs) for job in jobs)
    with graph.transaction():
        sections = [
            graph.create_report_section(
                job.title,
                job.position,
                lines,
                role="findings" if job.position % SECTIONS else "answer",
                request=request.id,
                answers=job.queries,
                covers=job.covers,
                omits=tuple(job.omits),
                written_under=rulings_on(graph, [*job.material, *job.omits]),
                incomplete=job.position % SECTIONS == 0 and _is_open(job, lines),
            )
            for job, lines in zip(jobs, written, strict=True)
        ]
        if sections:
            disclose(graph, sections)
        is_open = any(graph.require(one, ReportSection).incomplete for one in sections)
        if is_open and (context.run.request, context.run.stop_reason) == (request.id, "sufficient"):
            graph.update_node(context.run_id, stop_reason="low_novelty")
        graph.update_node(request.id, considered=tuple(statements_in(inquiry)))


async def _write(
    context: Context, request: UserRequest, inquiry: Inquiry, job: Job, jobs: Sequence[Job]
) -> list[Line]:
    graph, known = context.graph, statements_in(inquiry)
    ids = dict.fromkeys(job.material)
    statements = tuple(known.get(one) or statement_view(graph, one) for one in ids)
    first = request.position * SECTIONS
    stored = (one for one in graph.sections() if one.request == request.id)
    others = {one.position: (one.title, one.uses) for one in stored}
    others |= {one.position: (one.title, tuple(one.material)) for one in jobs}
    del others[job.position]
    lines: list[Line] = []
    if statements:
        in_answer = others[first][1] if first in others else ()
        assignment = Assignment(
            brief=inquiry.brief,
            title=job.title,
            statements=statements,
            opening=job.position == first,
            answer=tuple(one for one in ranked(known.values()) if one.id in in_answer),
            conflicts=inquiry.conflicts_of(statements),
            elsewhere=tuple(title for _, (title, _) in sorted(others.items())),
            queries=inquiry.queries,
            length=(request.length or 0) // len({*others, job.position}),
        )
        lines = await written_lines(context, request, assignment)
    if job.position != first:
        return lines
    part = " ".join(job.unanswered)
    notes = [wording(request)("unanswered", part=part)] if part else []
    return lines + closing_lines(graph, request, lines, statements, notes, has_lost=bool(job.omits))


def _is_open(job: Job, lines: Sequence[Line]) -> bool:
    return bool(job.unanswered) or not any(line.uses for line in lines)


async def _write_verdicts(context: Context, request: UserRequest) -> None:
    graph = context.graph
    set_aside = unusable(graph)
    known = statements_in(read_inquiry(graph, request.id))
    section = next((one for one in graph.sections() if one.role == "claims"), None)
    if section:
        if not (is_stale(section, set_aside) or known.keys() - request.considered):
            return
        await check_draft(context, request.id)
    with graph.transaction():
        verdicts = graph.create_report_section(
            wording(request)("claims"),
            0,
            verdict_lines(graph, request, known.values()),
            role="claims",
            request=request.id,
            omits=tuple(set_aside),
            written_under=rulings_on(graph, [*known, *set_aside]),
        )
        disclose(graph, [verdicts])
        graph.update_node(request.id, considered=tuple(known))
