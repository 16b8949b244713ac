"""How well a query is answered."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ...store import GraphManager
from ...store.views.conflicts import conflict_view
from ...store.views.statements import statements_of
from ..engines.protocols import Engine
from ..engines.records import Appraisal, Inquiry
from ..guards.faults import label_fault
from ..inquiry import known_texts, statements_in

ENOUGH = 0.5  # The coverage from which a query counts as answered.
_INDEPENDENT = 3  # More independent sources than this add nothing.
_HALF_LIFE = 3  # Years in which a source loses half of its freshness.
_UNDATED = 0.3


async def assess(engine: Engine, inquiry: Inquiry, queries: Sequence[str]) -> list[Appraisal]:
    """Have the engine appraise each query. A note that the quotes do not support is dropped."""
    found = {one.query: one for one in await engine.assess(inquiry, queries)}
    known = [inquiry.brief.question, *known_texts(statements_in(inquiry).values())]
    known += [query.text for query in inquiry.queries if query.origin == "user"]

    def if_supported(note: str | None) -> str | None:
        return None if not note or label_fault(note, known) else note

    every = (found.get(one) or Appraisal(query=one, coverage=0) for one in queries)
    return [
        replace(a, conclusion=if_supported(a.conclusion), missing=if_supported(a.missing))
        for a in every
    ]


def _open_conflicts(graph: GraphManager, query: str) -> int:
    """Count a query's conflicts that no person has ruled on and the Verifier cannot settle."""
    ids = {c for one in statements_of(graph, query) if one.usable for c in one.conflicts}
    views = (conflict_view(graph, one) for one in ids)
    return sum(one.open and (not one.proposal or one.proposal.verdict == "open") for one in views)


def score(graph: GraphManager, query: str, appraisal: Appraisal) -> float:
    """Store a query's sufficiency with its parts and its conclusion. Returns its coverage."""
    usable = [one.id for one in statements_of(graph, query) if one.usable]
    rows = graph.select("query-support", query=[query], statement=usable) if usable else []
    coverage = independent = quality = freshness = 0
    for row in rows:
        coverage = min(1.0, max(0.0, appraisal.coverage))
        independent = min(row["stories"], row["voices"])
        quality, freshness = float(row["quality"]), _freshness(row["newest"])
    conflicts = _open_conflicts(graph, query)
    strength = 0.55 + 0.25 * min(1, independent / _INDEPENDENT) + 0.12 * quality + 0.08 * freshness
    with graph.transaction():
        graph.update_node(
            query,
            sufficiency=round(coverage * strength * (0.7 if conflicts else 1), 2),
            coverage=round(coverage, 2),
            independent_sources=independent,
            quality=round(quality, 2),
            freshness=round(freshness, 2),
            open_conflicts=conflicts,
            missing=appraisal.missing,
        )
        if appraisal.conclusion and usable:
            graph.create_analysis(appraisal.conclusion, query)
    return coverage


def _freshness(newest: str) -> float:
    if not newest:
        return _UNDATED
    return 0.5 ** (max(0, date.today().year - int(newest[:4])) / _HALF_LIFE)
