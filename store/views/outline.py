"""A request's outline, with the coverage of its needs."""

from dataclasses import dataclass

from ...ontology.records import OutlineSection, Query
from ..graph import Graph


@dataclass(frozen=True)
class OutlineView:
    """A section of the outline with its needs, and the statements that they have in all."""

    section: OutlineSection
    needs: tuple[Query, ...] = ()
    statements: int = 0

    @property
    def coverage(self) -> float | None:
        """The mean coverage of its needs, once one of them has been appraised."""
        shares = [need.coverage for need in self.needs if need.status != "skipped"]
        if all(share is None for share in shares):
            return None
        return sum(share or 0 for share in shares) / len(shares)


def outline_views(graph: Graph, request: str) -> list[OutlineView]:
    """Return the outline in order. A request without one has an empty list."""
    views: dict[str, OutlineView] = {}
    for row in graph.select("outline-coverage", request=[request]):
        view = views.get(row["section"]) or OutlineView(
            graph.require(row["section"], OutlineSection)
        )
        needs = [graph.require(row["need"], Query)] if row["need"] else []
        views[row["section"]] = OutlineView(
            view.section, (*view.needs, *needs), view.statements + row["statements"]
        )
    return list(views.values())
