"""Writes a cell's answers to the graph, and the conflicts between them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from ...ontology.records import GridCell, GridColumn, GridRow, Statement
from ...ontology.structure import Structure
from ...store import GraphManager
from ...store.views.grids import answer_of, cell_view, grid_views
from ...store.views.records import StatementView
from ..context import Context
from ..engines.offline.causes import Side, explain
from ..engines.records import DraftConflict, QueryView
from ..searcher.storing import store_page
from ..text.agreement import agree, comparable, same_time
from ..text.terms import terms
from .questions import Finding
from .statements import create_answer, point_of


def store_findings(context: Context, cell: GridCell, findings: Sequence[Finding]) -> None:
    """Add the answers that are new, and mark the cell as researched by this run."""
    graph = context.graph
    with graph.transaction():
        graph.ensure_node(cell)
        cell = graph.require(cell.id, GridCell)
        before = cell_view(graph, cell)
        known = [*(one for same in before.answers for one in same), *before.set_aside]
        findings = _current(findings, [one.structure for one in before.leading])
        members = {one: graph.require(one, Statement) for one in cell.members}
        for old in (one for one in known if one.usable and not one.pinned):
            if any(_supersedes(new.value, old.structure) for new in findings):
                del members[old.id]
        for finding in findings:
            if not any(_repeats(finding, old) for old in known):
                document = store_page(graph, finding.page, context.run_id)
                new = create_answer(graph, cell, document, finding.spans, finding.value)
                _join(graph, new, members)
        graph.replace_edges(cell.id, "members", members)
        graph.update_node(
            cell.id,
            status="found" if members else "not_found",
            run=context.run_id,
            round=cell.round + (cell.status == "pending"),
            focus=None,
            previous=before.text if context.run.kind == "refresh" else cell.previous,
        )


def cell_conflicts(context: Context) -> Iterator[DraftConflict]:
    """Yield a conflict of each cell's different answers."""
    graph = context.graph
    for cell in (one for view in grid_views(graph) for one in view.cells if len(one.answers) > 1):
        row = graph.require(cell.cell.in_row, GridRow)
        point = point_of(row, graph.require(cell.cell.in_column, GridColumn))
        sides = [
            Side(answer_of(same[0]), tuple(replace(one, answer=answer_of(one)) for one in same))
            for same in cell.answers
        ]
        if not all(one.conflicts for side in sides for one in side.statements):
            query = QueryView(id="", text=point, origin="user")
            yield explain(context.meaning, query, sides)


def _current(findings: Sequence[Finding], known: Sequence[Structure]) -> list[Finding]:
    """Drop the figures that a later one supersedes, and answers of another kind than the best."""
    values = [*known, *(one.value for one in findings)]
    return [
        one
        for one in findings
        if not any(_supersedes(other, one.value) for other in values)
        and type(one.value.value) is type(findings[0].value.value)
        and comparable(one.value, findings[0].value)
    ]


def _supersedes(new: Structure, old: Structure) -> bool:
    """Figures that are each for their own time do not conflict: the latest is the answer."""
    figures = isinstance(new.value, Decimal) and isinstance(old.value, Decimal)
    differ = figures and comparable(new, old) and not same_time(new.time, old.time)
    return differ and str(new.time) > str(old.time)


def _repeats(finding: Finding, old: StatementView) -> bool:
    """Say whether a source has given these very words before, perhaps in an earlier version."""
    words = [finding.page.text[start:end] for start, end in finding.spans]
    return old.quotes[0].url == finding.page.url and words == [one.text for one in old.quotes]


def _join(graph: GraphManager, new: str, members: dict[str, Statement]) -> None:
    """Add a statement to the members, as the twin of one that gives the same answer."""
    statement = graph.require(new, Statement)
    if new not in members:
        same = next((one for one in members.values() if _same_answer(statement, one)), None)
        graph.update_node(new, duplicate_of=same and (same.duplicate_of or same.id))
        members[new] = graph.require(new, Statement)


def _same_answer(a: Statement, b: Statement) -> bool:
    x, y = (
        Structure(value=one.value, value_text=one.value_text, unit=one.unit, bound=one.bound)
        for one in (a, b)
    )
    if {a.value, b.value} == {"Yes", "No"}:
        return False
    ours, theirs = ({*terms(one.value_text or "", "en")} for one in (a, b))
    is_prose = type(a.value) is type(b.value) is str and not (a.value_text or "").istitle()
    return agree(x, y) or (is_prose and 2 * len(ours & theirs) > min(len(ours), len(theirs)))
