"""Has the offline engine do each step at which a model fails, and tells the user."""

from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from typing import TypeVar

from ...store.views.records import StatementView
from ..documents.passages import Passage
from ..events import Agent, Listener
from ..together import together
from .attempts import attempt, warn
from .llm.check import CLAIMS_PER_REQUEST
from .llm.engine import LlmEngine
from .protocols import Engine
from .records import (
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

Result = TypeVar("Result")

_QUOTED = 6
_INCOMPLETE = "The model's reply was incomplete"


class FallbackEngine:
    """Fills the Reader protocol with a model's engine, and a backup for what that leaves undone."""

    def __init__(self, primary: LlmEngine, backup: Engine, listener: Listener) -> None:
        self._primary, self._backup, self._listener = primary, backup, listener

    async def plan(self, question: str, breadth: int, known: Sequence[StatementView]) -> Plan:
        """Read a request and propose up to `breadth` queries for what `known` leaves open."""
        return await self.plan_report(question, breadth, known, ReportOptions())

    async def plan_report(
        self, question: str, breadth: int, known: Sequence[StatementView], options: ReportOptions
    ) -> Plan:
        """Do what `plan` does, and draft an outline if the request calls for one."""
        step = self._primary.plan(question, breadth, known, options)
        found = await self._attempt(step, "Orchestrator", "planned the searches")
        found = found or await self._backup.plan(question, breadth, known)
        language = self._primary.language or found.brief.language
        return replace(found, brief=replace(found.brief, language=language))

    async def extract(
        self, brief: Brief, query: QueryView, passages: Sequence[Passage]
    ) -> list[Extract]:
        """Pick the statements that answer a query, or that bear on a draft's claim."""
        step = self._primary.extract(brief, query, passages)
        found = await self._attempt(step, "Searcher", "picked the quotes for a query")
        return await self._backup.extract(brief, query, passages) if found is None else found

    def reading_size(self) -> int:
        """Return the tokens of source text that suit one call of `read`."""
        return self._primary.reading_size()

    async def read(
        self,
        brief: Brief,
        queries: Sequence[QueryView],
        sentences: Sequence[Passage],
        shortlists: Mapping[str, Sequence[Passage]],
    ) -> list[Extract]:
        """Pick the statements that answer any query. `shortlists` has each one's best passages."""
        step = self._primary.read(brief, queries, sentences)
        found = await self._attempt(step, "Searcher", "picked the quotes for a query")
        if found is not None:
            return found
        return [
            replace(extract, queries=(query.id,))
            for query in queries
            if (passages := shortlists.get(query.id))
            for extract in await self._backup.extract(brief, query, passages)
        ]

    async def judge(self, inquiry: Inquiry) -> list[DraftConflict]:
        """Find the conflicts, known ones included when they gain statements."""
        step = self._primary.judge(inquiry)
        found = await self._attempt(step, "Verifier", "looked for conflicts")
        return await self._backup.judge(inquiry) if found is None else found

    async def assess(self, inquiry: Inquiry, queries: Sequence[str]) -> list[Appraisal]:
        """Appraise the queries with these ids."""
        deed = "appraised queries"
        answered = await self._attempt(self._primary.assess(inquiry, queries), "Orchestrator", deed)
        found = answered or {}
        if rest := [query for query in queries if query not in found]:
            if answered is not None:
                self._warn("Orchestrator", _INCOMPLETE, deed)
            found |= {one.query: one for one in await self._backup.assess(inquiry, rest)}
        return [found[query] for query in queries if query in found]

    async def outline(self, inquiry: Inquiry) -> Outline:
        """Choose what the report says, and where."""
        step = self._primary.outline(inquiry)
        found = await self._attempt(step, "Reporter", "outlined the report")
        return found or await self._backup.outline(inquiry)

    async def write(self, assignment: Assignment) -> list[DraftSentence]:
        """Write one section, or again those of its sentences that failed."""
        step = self._primary.write(assignment)
        found = await self._attempt(step, "Reporter", "put quotes in a part of the report")
        if found is None and assignment.kind:
            # A long report's section has far more material than can be quoted.
            few = sorted(assignment.statements, key=lambda one: -one.relevance)[:_QUOTED]
            assignment = replace(assignment, statements=tuple(few), opening=False)
        return await self._backup.write(assignment) if found is None else found

    async def check(self, claims: Sequence[Claim]) -> list[Checked]:
        """Say for each claim, in order, whether its quotes bear it out."""
        requests = ceil(len(claims) / CLAIMS_PER_REQUEST)
        ends = [len(claims) * (n + 1) // requests for n in range(requests)]
        batches = await together(self._check(claims[a:b]) for a, b in pairwise([0, *ends]))
        return [checked for batch in batches for checked in batch]

    async def _check(self, claims: Sequence[Claim]) -> list[Checked]:
        deed = "checked sentences against their quotes"
        answered = await self._attempt(self._primary.check(claims), "Verifier", deed)
        found = answered or {}
        if rest := [claim for claim in claims if claim not in found]:
            if answered is not None:
                self._warn("Verifier", _INCOMPLETE, deed)
            found |= {
                claim: replace(checked, offline=True)
                for claim, checked in zip(rest, await self._backup.check(rest), strict=True)
            }
        return [found[claim] for claim in claims]

    async def _attempt(self, step: Awaitable[Result], agent: Agent, deed: str) -> Result | None:
        return await attempt(step, self._listener, agent, deed)

    def _warn(self, agent: Agent, cause: str, deed: str) -> None:
        warn(self._listener, agent, cause, deed)
