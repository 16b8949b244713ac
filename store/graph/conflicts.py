"""Conflicts, their sides, and analyses."""

from collections.abc import Sequence

from ...ontology.records import Analysis, Conflict, Side
from ...ontology.text import one_line
from ...ontology.values import ConflictKind
from ..errors import GraphError
from .core import GraphCore


class ConflictOperations(GraphCore):
    """The Graph Manager's operations on conflicts."""

    def sides(self, conflict: str) -> list[Side]:
        """Return a conflict's sides in their fixed order."""
        sides = (self.require(one, Side) for one in self.require(conflict, Conflict).has_side)
        return sorted(sides, key=lambda side: side.position)

    def create_conflict(
        self,
        point: str,
        kind: ConflictKind,
        sides: Sequence[tuple[str, Sequence[str]]],
        *,
        severity: float = 0.5,
        query: str | None = None,
    ) -> str:
        """Add a conflict. Each side is a label with the ids of the statements that agree."""
        members = [one for _, statements in sides for one in set(statements)]
        if len(sides) < 2 or not all(ids for _, ids in sides) or len(set(members)) < len(members):
            raise GraphError("A conflict needs two sides or more, each with its own statements.")
        conflict = Conflict(
            id=self.mint("conflict", *sorted(members)),
            text=one_line(point),
            kind=kind,
            severity=round(min(1.0, max(0.0, severity)), 4),
            query=query,
        )
        with self.transaction():
            self.extend_conflict(self.ensure_node(conflict), sides)
        return conflict.id

    def extend_conflict(self, conflict: str, sides: Sequence[tuple[str, Sequence[str]]]) -> bool:
        """Add statements to the side that they overlap, or a new one. Returns whether any were."""
        grown = False
        with self.transaction():
            for label, statements in sides:
                known = self.sides(conflict)
                joining = set(statements).difference(*(side.members for side in known))
                if not joining:
                    continue
                position = len(known) + 1
                new = Side(
                    id=self.mint("side", conflict, position),
                    position=position,
                    label=one_line(label),
                )
                overlapping = (side for side in known if {*side.members} & {*statements})
                side = self.ensure_node(next(overlapping, new))
                self.add_edge(conflict, "has_side", side)
                for statement in joining:
                    self.add_edge(side, "members", statement)
                    self.add_edge(statement, "has_conflict", conflict)
                grown = True
        return grown

    def create_analysis(self, text: str, about: str) -> str:
        """Set the conclusion on a query, or the explanation of a conflict."""
        analysis = self.mint("analysis", about)
        return self.upsert_node(Analysis(id=analysis, text=one_line(text), resolves_gap=(about,)))

    def analysis_of(self, about: str) -> Analysis | None:
        """Return the conclusion on a query, or the explanation of a conflict."""
        return next(iter(self.linking(Analysis, "resolves_gap", about)), None)
