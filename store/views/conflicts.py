"""Conflicts with their sides, explanations and rulings."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...ontology.records import Analysis, Change, Conflict, Ruling, Side
from ...ontology.values import ConflictKind
from ..graph import Graph
from .records import StatementView
from .statements import STATEMENT_BASIS, Support, statement_views, support

CONFLICT_BASIS = (*STATEMENT_BASIS, Conflict, Side, Analysis, Ruling, Change)
"""The classes that a conflict's view is read from."""


@dataclass(frozen=True, kw_only=True)
class SideView:
    """One answer in a conflict, originals before copies. `support` leaves out the withdrawn."""

    id: str
    position: int
    label: str
    statements: tuple[StatementView, ...]
    support: Support


@dataclass(frozen=True, kw_only=True)
class ConflictView:
    """A conflict as it is reviewed.

    Attributes:
        ruling: A person's ruling. With the verdict `open`, it is only a note.
        proposal: The Verifier's ruling.
        review: New evidence affects the person's ruling.
    """

    id: str
    point: str
    kind: ConflictKind
    severity: float
    query: str | None
    sides: tuple[SideView, ...]
    explanation: str | None
    ruling: Ruling | None
    proposal: Ruling | None
    review: bool

    @property
    def decided(self) -> bool:
        """Whether a person has given a verdict."""
        return self.ruling is not None and self.ruling.verdict != "open"

    @property
    def open(self) -> bool:
        """Whether it waits for a person: undecided with two sides left, or up for review."""
        remaining = sum(any(one.usable for one in side.statements) for side in self.sides)
        return self.review or (not self.decided and remaining > 1)

    def preferred(self, ruling: Ruling | None) -> SideView | None:
        """Return the side that a ruling or proposal prefers."""
        return next((side for side in self.sides if ruling and side.id == ruling.prefers), None)


def conflict_view(graph: Graph, conflict_id: str) -> ConflictView:
    """Return one conflict."""
    conflict = graph.require(conflict_id, Conflict)
    analysis = graph.analysis_of(conflict.id)
    ruling = graph.rulings().get(conflict.id)
    if ruling and ruling.verdict == "open" and not ruling.note:
        ruling = None
    return ConflictView(
        id=conflict.id,
        point=conflict.text,
        kind=conflict.kind,
        severity=conflict.severity,
        query=conflict.query,
        sides=tuple(_side(graph, side) for side in graph.sides(conflict.id)),
        explanation=analysis.text if analysis else None,
        ruling=ruling,
        proposal=graph.rulings("agent").get(conflict.id),
        review=_is_flagged(graph, ruling),
    )


def conflict_views(graph: Graph, uncommitted: Iterable[str] = ()) -> list[ConflictView]:
    """Return all conflicts, the worst first."""

    def read() -> list[ConflictView]:
        return worst_first(graph, [*graph.ids(Conflict), *uncommitted])

    return list(graph.cached("conflicts", CONFLICT_BASIS, read))


def worst_first(graph: Graph, conflicts: Iterable[str]) -> list[ConflictView]:
    """Return these conflicts, the worst first."""
    views = (conflict_view(graph, one) for one in dict.fromkeys(conflicts))
    return sorted(views, key=lambda one: (-one.severity, one.point, [s.label for s in one.sides]))


def _is_flagged(graph: Graph, ruling: Ruling | None) -> bool:
    """Say whether a ruling is flagged for review, or the ruling that it restores by an undo."""
    while ruling:
        if graph.linking(Change, "about", ruling.id):
            return True
        restored = ruling.undoes and graph.require(ruling.undoes, Ruling).revises
        ruling = graph.require(restored, Ruling) if restored else None
    return False


def _side(graph: Graph, side: Side) -> SideView:
    """Return a side, which stays cached through the rulings that do not reach its statements."""
    rejected = graph.rejected()
    key = ("side", side, *(one in rejected for one in side.members))
    return graph.cached(key, STATEMENT_BASIS, lambda: _read_side(graph, side))


def _read_side(graph: Graph, side: Side) -> SideView:
    statements = sorted(
        statement_views(graph, side.members), key=lambda one: (not one.usable, one.copied)
    )
    return SideView(
        id=side.id,
        position=side.position,
        label=side.label,
        statements=tuple(statements),
        support=support([one for one in statements if not one.withdrawn]),
    )
