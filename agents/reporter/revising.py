"""What code can do for the report at once, with no model."""

from collections.abc import Collection, Iterator, Sequence

from ...ontology.records import Conflict, ReportSection, UserRequest
from ...ontology.values import SectionRole
from ...store import GraphManager
from ...store.views.conflicts import CONFLICT_BASIS, conflict_views
from ...store.views.report import is_stale
from ...store.views.statements import unusable
from .disagreements import disagreement_lines
from .gaps import gap_lines
from .recency import renew_recency
from .tables import renew_section, renew_tables
from .verdicts import renew_verdicts
from .wording import wording

_POSITIONS: dict[SectionRole, int] = {"disagreements": 1_000_000, "gaps": 1_000_001}


def revise(graph: GraphManager) -> None:
    """Bring back wording that an undo has made right again, and renew the closing sections."""
    if not graph.sections():
        return
    renew_tables(graph)
    with graph.transaction():
        set_aside = unusable(graph)
        for section in graph.sections():
            if section.role in ("answer", "findings") and is_stale(section, set_aside):
                alike = (one for one in _earlier(graph, section) if one.covers == section.covers)
                if right := next((one for one in alike if not is_stale(one, set_aside)), None):
                    graph.restore_section(right, section)
        renew_verdicts(graph)
    renew_recency(graph)
    with graph.transaction():
        disclose(graph)
        say = wording(graph.requests()[0])
        renew_section(graph, "gaps", _POSITIONS["gaps"], say("gaps"), gap_lines(graph, say))


def disclose_new(graph: GraphManager) -> None:
    """Add the open transaction's conflicts to the report, if an earlier run has written one."""
    with graph.transaction() as writes:
        found = [one.id for one in writes.records() if isinstance(one, Conflict)]
        if found and graph.sections():
            disclose(graph, found=found)


def disclose(graph: GraphManager, written: Sequence[str] = (), found: Sequence[str] = ()) -> None:
    """Renew the section on disagreements, in the transaction that makes that necessary.

    That has `written` other sections, or `found` conflicts. So not even a crash leaves a report
    that takes a side without saying so.
    """
    say, set_aside = wording(graph.requests()[0]), unusable(graph)
    sections = [*graph.sections(), *(graph.require(one, ReportSection) for one in written)]
    body = {one.position: one for one in sections if one.role not in _POSITIONS}
    conflicts = conflict_views(graph, found)
    disputed = {one.id for each in conflicts for side in each.sides for one in side.statements}
    shown = {
        sentence.text
        for section in body.values()
        if not disputed.isdisjoint(section.uses)
        for sentence in graph.sentences(section)
        if sentence.style == "quote" and set_aside.isdisjoint(sentence.uses)
    }
    lines = graph.cached(
        ("disagreements", frozenset(shown)),
        [*CONFLICT_BASIS, UserRequest],
        lambda: disagreement_lines(graph, conflicts, shown, say),
    )
    position, ids = _POSITIONS["disagreements"], [one.id for one in conflicts]
    renew_section(graph, "disagreements", position, say("disagreements"), lines, ids)


def rulings_on(graph: GraphManager, statements: Collection[str]) -> list[str]:
    """Return the person's rulings that bear on these statements."""
    rejected = graph.rejected()
    rows = graph.select("rulings-in-play", statement=statements) if statements else []
    return [
        *(row["ruling"] for row in rows),
        *(rejected[one] for one in statements if one in rejected),
    ]


def _earlier(graph: GraphManager, section: ReportSection) -> Iterator[ReportSection]:
    while section.revises:
        section = graph.require(section.revises, ReportSection)
        yield section
