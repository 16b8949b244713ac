"""The engine that needs no language model: it ranks, compares and quotes."""

import asyncio
from collections.abc import Sequence

from ....store.views.records import StatementView
from ...documents.passages import Passage
from ...meaning.base import Meaning
from ..records import (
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
    QueryView,
    ReportOptions,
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

    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning

    async def plan(
        self, question: str, breadth: int, known: Sequence[StatementView], options: ReportOptions
    ) -> Plan:
        """Plan a query for each part. Searching costs nothing, so nothing limits them."""
        return plan(question)

    async def extract(
        self, brief: Brief, query: QueryView, passages: Sequence[Passage]
    ) -> list[Extract]:
        """Pick the quotes that answer a query, or that bear on a draft's claim."""
        return await asyncio.to_thread(extract, self._meaning, brief, query, passages)

    async def judge(self, inquiry: Inquiry) -> list[DraftConflict]:
        """Find the questions to which the sources give different answers."""
        return await asyncio.to_thread(judge, self._meaning, inquiry)

    async def assess(self, inquiry: Inquiry, queries: Sequence[str]) -> list[Appraisal]:
        """Appraise the queries with these ids."""
        return await asyncio.to_thread(assess, self._meaning, inquiry, queries)

    async def outline(self, inquiry: Inquiry) -> Outline:
        """Choose what the report quotes, and where."""
        return await asyncio.to_thread(outline, self._meaning, inquiry)

    async def write(self, assignment: Assignment) -> list[DraftSentence]:
        """Write one section out of quotes."""
        return await asyncio.to_thread(write, self._meaning, assignment)

    async def check(self, claims: Sequence[Claim]) -> list[Checked]:
        """Say for each claim, in order, whether its quotes bear it out."""
        return [await asyncio.to_thread(check, self._meaning, claim) for claim in claims]
