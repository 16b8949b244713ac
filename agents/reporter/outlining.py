"""Decides which sections have to be written, and from which statements."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from ...ontology.records import Change, ReportSection, Side, Statement, UserRequest
from ...store import GraphManager
from ...store.views.records import StatementView
from ...store.views.report import is_stale
from ...store.views.statements import statement_views, twins, unusable
from ..engines.protocols import Engine
from ..engines.records import Heading, Inquiry, Outline
from ..guards.faults import label_fault
from ..inquiry import known_texts, statements_in
from .wording import wording

SECTIONS = 1000  # The positions that each request has for its sections; the first is its answer.


@dataclass
class Job:
    """A section to write.

    Attributes:
        covers: What the outline gave it, which stays the same while rulings come and go.
        material: What it is written from this time.
        omits: What it has had to leave out.
        unanswered: For an answer, the parts of the question that it leaves open.
    """

    title: str
    position: int
    queries: tuple[str, ...] = ()
    covers: list[str] = field(default_factory=list[str])
    material: list[str] = field(default_factory=list[str])
    omits: frozenset[str] = frozenset()
    unanswered: tuple[str, ...] = ()

    def add(self, statements: Iterable[str]) -> None:
        """Give it more statements."""
        for one in statements:
            self.covers.append(one)
            self.material.append(one)


async def plan_sections(
    graph: GraphManager, engine: Engine, request: UserRequest, inquiry: Inquiry
) -> list[Job]:
    """Return the sections that are missing, stale, or have gained statements."""
    known, set_aside = statements_in(inquiry), unusable(graph)
    new = known.keys() - request.considered
    sections = {one.position: one for one in graph.sections() if one.request == request.id}
    jobs = {
        p: _rewrite_job(graph, one, set_aside)
        for p, one in sections.items()
        if is_stale(one, set_aside)
    }
    first = request.position * SECTIONS

    def job(position: int) -> Job:
        if position not in jobs:
            jobs[position] = _rewrite_job(graph, sections[position], set_aside)
        return jobs[position]

    if first not in sections:
        title = request.question if request.position else wording(request)("answer")
        asked = set(request.has_query)
        left_out = (one.id for one in statement_views(graph, set_aside) if asked & {*one.queries})
        jobs[first] = Job(title, first, omits=frozenset(left_out))
    outline = Outline(answer=())
    pinned_to = {
        one: _existing_position(sections, known[one].queries) or first
        for one in new
        if known[one].pinned
    }
    if first in pinned_to.values():
        job(first)
    if known and (first in jobs or new - pinned_to.keys()):
        outline = await engine.outline(inquiry)
    answer = [one for one in outline.answer if one in known]
    if first in jobs or new.intersection(answer):
        opening = job(first)
        opening.covers += [one for one in answer if one in new]
        opening.material = [
            *answer,
            *(one for one in opening.material if known.get(one) and known[one].pinned),
        ]
        asked = [request.question, *known_texts(known.values())]
        opening.unanswered = tuple(
            one if one[-1] in ".?。？" else f"{one}."
            for one in filter(None, map(str.strip, outline.unanswered))
            if not label_fault(one, asked)
        )
    # A follow-up adds one section.
    for heading in outline.sections if answer and not request.position else ():
        if gained := [one for one in heading.statements if one in new]:
            if position := _existing_position(sections, heading.queries, heading.title):
                job(position).add(gained)
            else:
                position = max([*sections, *jobs]) + 1
                title = _title(heading, inquiry, known, wording(request)("findings"))
                queries = tuple(one for one in heading.queries if one in request.has_query)
                jobs[position] = Job(title, position, queries, gained, list(gained))
    taken = {one for each in jobs.values() for one in each.material}
    for pinned in sorted(pinned_to.keys() - taken):
        job(pinned_to[pinned]).add([pinned])
    return [jobs[position] for position in sorted(jobs)]


def _existing_position(
    sections: Mapping[int, ReportSection], queries: Collection[str], title: str = ""
) -> int | None:
    """Find the section of findings that already has this title, or else one of these queries."""
    findings = [one for one in sections.values() if one.role == "findings"]
    same = [one for one in findings if one.title == title]
    near = [one for one in findings if not set(one.answers).isdisjoint(queries)]
    return next((one.position for one in (*same, *near)), None)


def _title(
    heading: Heading, inquiry: Inquiry, known: Mapping[str, StatementView], plain: str
) -> str:
    own = [known[one] for one in heading.statements if one in known]
    faulty = label_fault(heading.title, [inquiry.brief.question, *known_texts(own)])
    return plain if faulty or not heading.title.strip() else heading.title


def _rewrite_job(graph: GraphManager, section: ReportSection, set_aside: frozenset[str]) -> Job:
    """Return the job of writing a section again, replacing the statements that it has lost."""
    lost = set_aside.intersection([*section.covers, *section.uses, *section.omits])
    used = (
        one for one in section.uses if one not in section.covers and graph.get_node(one, Statement)
    )
    replacements = (
        new for one in statement_views(graph, lost) for new in _replacements(graph, one)
    )
    material = statement_views(graph, [*section.covers, *used, *replacements])
    said = {one: n for n, sentence in enumerate(graph.sentences(section)) for one in sentence.uses}
    material.sort(key=lambda one: said.get(one.id, len(said)))
    return Job(
        section.title,
        section.position,
        section.answers,
        list(section.covers),
        [one.id for one in material if one.usable],
        lost,
    )


def _replacements(graph: GraphManager, lost: StatementView) -> list[str]:
    """Return what takes a statement's place: a twin, the preferred side, or its new version."""
    candidates = [[one.id for one in twins(graph, lost)]]
    candidates += [[change.about] for change in graph.linking(Change, "replaces", lost.id)]
    for conflict in lost.conflicts:
        if (ruling := graph.rulings().get(conflict)) and ruling.prefers:
            candidates.append(list(graph.require(ruling.prefers, Side).members))
    quoted = {one for section in graph.sections() for one in section.uses}
    usable = (
        [s.id for s in statement_views(graph, ids) if s.usable]
        for ids in candidates
        if quoted.isdisjoint({*ids} - unusable(graph))
    )
    return [ids[0] for ids in usable if ids]
