"""The engine that thinks with a language model. A step that fails raises, for the fallback."""

import asyncio
from collections.abc import Sequence

from ....store.views.records import StatementView
from ...documents.passages import Passage
from ...meaning.base import Meaning
from ...middleware.model import Model
from ...search import registry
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
from .extract import extract, read, reading_size
from .judge import judge
from .outline import outline
from .plan import plan
from .rewrite import rewrite
from .second_check import prepare, second_check
from .write import write


class LlmEngine:
    """Asks a model at each step. `language` overrides that of the question.

    The planner routes its queries among `backends`, the names of search back ends.
    """

    def __init__(
        self,
        model: Model,
        meaning: Meaning,
        language: str | None = None,
        backends: Sequence[str] = (),
    ) -> None:
        self._backends = {name: registry.describe(name) for name in backends}
        self._model, self._meaning, self.language = model, meaning, language

    async def plan(
        self, question: str, breadth: int, known: Sequence[StatementView], options: ReportOptions
    ) -> Plan:
        """Read a request, and propose queries for what `known` leaves open, or an outline."""
        return await plan(
            self._model, question, breadth, known, options, self.language, self._backends
        )

    def reading_size(self) -> int:
        """Return the tokens of source text that suit one call of `read`."""
        return reading_size(self._model)

    async def read(
        self, brief: Brief, queries: Sequence[QueryView], sentences: Sequence[Passage]
    ) -> list[Extract]:
        """Pick the statements of these sentences that answer any of the queries."""
        return await read(self._model, brief, queries, sentences)

    async def extract(
        self, brief: Brief, query: QueryView, passages: Sequence[Passage]
    ) -> list[Extract]:
        """Pick the statements that answer a query, or that bear on a draft's claim."""
        return await extract(self._model, brief, query, passages)

    async def judge(self, inquiry: Inquiry) -> list[DraftConflict]:
        """Find the conflicts, known ones included when they gain statements."""
        return await judge(self._model, inquiry)

    async def assess(self, inquiry: Inquiry, queries: Sequence[str]) -> dict[str, Appraisal]:
        """Return appraisals by the id of their query. The model may have left some out."""
        return await assess(self._model, inquiry, queries)

    async def outline(self, inquiry: Inquiry) -> Outline:
        """Choose what the report says, and where."""
        return await outline(self._model, inquiry)

    async def write(self, assignment: Assignment) -> list[DraftSentence]:
        """Write one section, or again those of its sentences that failed."""
        return await (rewrite if assignment.faults else write)(self._model, assignment)

    async def check(self, claims: Sequence[Claim]) -> dict[Claim, Checked]:
        """Return verdicts by their claim. The model may have left some out."""
        ahead = asyncio.create_task(asyncio.to_thread(prepare, self._meaning, claims))
        try:
            verdicts = await check(self._model, claims)
        finally:
            await asyncio.gather(ahead, return_exceptions=True)  # The real check raises it again.
        return await asyncio.to_thread(second_check, self._meaning, verdicts)
