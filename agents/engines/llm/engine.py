"""The engine that asks a language model. The offline engine does each step at which that fails."""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from typing import TypeVar

from ....store.views.records import StatementView
from ...documents.passages import Passage
from ...events import Agent, Listener
from ...meaning.base import Meaning
from ...middleware.model import Model
from ...search import registry
from ...together import together
from ..attempts import attempt, warn
from ..offline.engine import OfflineEngine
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
from .check import CLAIMS_PER_REQUEST, check
from .extract import extract, read, reading_size
from .judge import judge
from .outline import outline
from .plan import plan
from .rewrite import rewrite
from .second_check import prepare, second_check
from .write import write

Result = TypeVar("Result")

_MOST_QUOTED = 6  # Statements that stand in for a long report's section.
_INCOMPLETE = "The model's reply was incomplete"


class LlmEngine:
    """Fills the Reader protocol.

    `language` overrides that of the question. The planner routes its queries among `backends`, the
    names of search back ends.
    """

    def __init__(
        self,
        model: Model,
        meaning: Meaning,
        listener: Listener,
        language: str | None = None,
        backends: Sequence[str] = (),
    ) -> None:
        self._model, self._meaning, self._listener = model, meaning, listener
        self._language, self._offline = language, OfflineEngine(meaning)
        self._backends = {name: registry.describe(name) for name in backends}

    async def plan(
        self, question: str, breadth: int, known: Sequence[StatementView], options: ReportOptions
    ) -> Plan:
        """Read a request, and propose queries for what `known` leaves open, or an outline."""
        step = plan(self._model, question, breadth, known, options, self._language, self._backends)
        found = await self._attempt(step, "Orchestrator", "planned the searches")
        found = found or await self._offline.plan(question, breadth, known, options)
        language = self._language or found.brief.language
        return replace(found, brief=replace(found.brief, language=language))

    async def extract(
        self, brief: Brief, query: QueryView, passages: Sequence[Passage]
    ) -> list[Extract]:
        """Pick the statements that answer a query, or that bear on a draft's claim."""
        step = extract(self._model, brief, query, passages)
        found = await self._attempt(step, "Searcher", "picked the quotes for a query")
        return await self._offline.extract(brief, query, passages) if found is None else found

    def reading_size(self) -> int:
        """Return the tokens of source text that suit one call of `read`."""
        return reading_size(self._model)

    async def read(
        self,
        brief: Brief,
        queries: Sequence[QueryView],
        sentences: Sequence[Passage],
        shortlists: Mapping[str, Sequence[Passage]],
    ) -> list[Extract]:
        """Pick the statements that answer any query. `shortlists` has each one's best passages."""
        step = read(self._model, brief, queries, sentences)
        found = await self._attempt(step, "Searcher", "picked the quotes for a query")
        if found is not None:
            return found
        return [
            replace(one, queries=(query.id,))
            for query in queries
            if (passages := shortlists.get(query.id))
            for one in await self._offline.extract(brief, query, passages)
        ]

    async def judge(self, inquiry: Inquiry) -> list[DraftConflict]:
        """Find the conflicts, known ones included when they gain statements."""
        found = await self._attempt(judge(self._model, inquiry), "Verifier", "looked for conflicts")
        return await self._offline.judge(inquiry) if found is None else found

    async def assess(self, inquiry: Inquiry, queries: Sequence[str]) -> list[Appraisal]:
        """Appraise the queries with these ids."""
        step, action = assess(self._model, inquiry, queries), "appraised queries"
        answered = await self._attempt(step, "Orchestrator", action)
        found = answered or {}
        if rest := [query for query in queries if query not in found]:
            if answered is not None:
                warn(self._listener, "Orchestrator", _INCOMPLETE, action)
            found |= {one.query: one for one in await self._offline.assess(inquiry, rest)}
        return [found[query] for query in queries if query in found]

    async def outline(self, inquiry: Inquiry) -> Outline:
        """Choose what the report says, and where."""
        step = outline(self._model, inquiry)
        found = await self._attempt(step, "Reporter", "outlined the report")
        return found or await self._offline.outline(inquiry)

    async def write(self, assignment: Assignment) -> list[DraftSentence]:
        """Write one section, or again those of its sentences that failed."""
        step = (rewrite if assignment.faults else write)(self._model, assignment)
        found = await self._attempt(step, "Reporter", "put quotes in a part of the report")
        if found is not None:
            return found
        if assignment.kind:  # A long report's section has far more material than can be quoted.
            best = sorted(assignment.statements, key=lambda one: -one.relevance)[:_MOST_QUOTED]
            assignment = replace(assignment, statements=tuple(best), opening=False)
        return await self._offline.write(assignment)

    async def check(self, claims: Sequence[Claim]) -> list[Checked]:
        """Say for each claim, in order, whether its quotes bear it out."""
        requests = ceil(len(claims) / CLAIMS_PER_REQUEST)
        ends = [len(claims) * (n + 1) // requests for n in range(requests)]
        batches = await together(self._check_batch(claims[a:b]) for a, b in pairwise([0, *ends]))
        return [checked for batch in batches for checked in batch]

    async def _check_batch(self, claims: Sequence[Claim]) -> list[Checked]:
        action = "checked sentences against their quotes"
        answered = await self._attempt(self._check_twice(claims), "Verifier", action)
        found = answered or {}
        if rest := [claim for claim in claims if claim not in found]:
            if answered is not None:
                warn(self._listener, "Verifier", _INCOMPLETE, action)
            for claim, checked in zip(rest, await self._offline.check(rest), strict=True):
                found[claim] = replace(checked, offline=True)
        return [found[claim] for claim in claims]

    async def _check_twice(self, claims: Sequence[Claim]) -> dict[Claim, Checked]:
        """Check by the language model, which may leave claims out, and then by entailment."""
        ahead = asyncio.create_task(asyncio.to_thread(prepare, self._meaning, claims))
        try:
            verdicts = await check(self._model, claims)
        finally:
            await asyncio.gather(ahead, return_exceptions=True)  # The real check raises it again.
        return await asyncio.to_thread(second_check, self._meaning, verdicts)

    async def _attempt(self, step: Awaitable[Result], agent: Agent, action: str) -> Result | None:
        return await attempt(step, self._listener, agent, action)
