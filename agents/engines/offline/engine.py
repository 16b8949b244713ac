"""The engine that needs no model: it ranks, compares and quotes."""

import asyncio
from collections.abc import Sequence

from ....ontology.values import QueryOrigin
from ....store.views.records import StatementView
from ...documents.passages import Passage
from ..base import (
    Appraisal,
    Assignment,
    Brief,
    Checked,
    Claim,
    DraftConflict,
    DraftSentence,
    Extract,
    Inquiry,
    Outline,
    Plan,
)
from .assess import assess
from .check import check
from .extract import extract
from .judge import judge
from .outline import outline
from .plan import plan
from .write import write


class OfflineEngine:
    """An extractive engine. The same input always gives the same result."""

    async def plan(self, question: str, breadth: int, known: Sequence[StatementView]) -> Plan:
        """Plan a query for each part. Searching costs nothing, so `known` spares none."""
        return plan(question, breadth)

    async def extract(
        self, brief: Brief, query: str, origin: QueryOrigin, passages: Sequence[Passage]
    ) -> list[Extract]:
        """Pick the quotes that answer a query, or that bear on a draft's claim."""
        return await asyncio.to_thread(extract, brief, query, origin, passages)

    async def judge(self, inquiry: Inquiry) -> list[DraftConflict]:
        """Find the points on which the sources give different answers."""
        return await asyncio.to_thread(judge, inquiry)

    async def assess(self, inquiry: Inquiry, queries: Sequence[str]) -> list[Appraisal]:
        """Appraise the topics with these ids."""
        return await asyncio.to_thread(assess, inquiry, queries)

    async def outline(self, inquiry: Inquiry) -> Outline:
        """Choose what the report quotes, and where."""
        return await asyncio.to_thread(outline, inquiry)

    async def write(self, assignment: Assignment) -> list[DraftSentence]:
        """Write one section out of quotes."""
        return write(assignment)

    async def check(self, claims: Sequence[Claim]) -> list[Checked]:
        """Say for each claim, in order, whether its quotes bear it out."""
        return await asyncio.to_thread(lambda: [check(claim) for claim in claims])
