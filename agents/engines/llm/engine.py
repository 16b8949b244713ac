"""The engine that thinks with a language model, and falls back on the offline one step by step."""

from collections.abc import Awaitable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from typing import TypeVar

from ....ontology.values import QueryOrigin
from ....store.views.records import StatementView
from ...documents.passages import Passage
from ...events import Agent, Event, Listener
from ...middleware.errors import BadReply, OverBudget, TooLarge
from ...middleware.model import Model
from ...together import together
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
from ..offline.engine import OfflineEngine
from .assess import assess
from .check import CLAIMS_PER_REQUEST, check
from .extract import extract
from .judge import judge
from .outline import outline
from .plan import plan
from .rewrite import rewrite
from .write import write

Result = TypeVar("Result")

_CAUSES = {
    BadReply: "The model gave no usable reply",
    OverBudget: "The budget allowed no further model call",
    TooLarge: "The request was too large for the model",
}
_INCOMPLETE = "The model's reply was incomplete"


class LlmEngine:
    """Fills the Engine protocol with a model. `language` overrides that of the question."""

    def __init__(self, model: Model, listener: Listener, language: str | None = None) -> None:
        self._model = model
        self._listener = listener
        self._language = language
        self._offline = OfflineEngine()

    async def plan(self, question: str, breadth: int, known: Sequence[StatementView]) -> Plan:
        """Read a request and propose up to `breadth` queries for what `known` leaves open."""
        step = plan(self._model, question, breadth, known, self._language)
        found = await self._attempt(step, "Orchestrator", "planned the searches")
        found = found or await self._offline.plan(question, breadth, known)
        language = self._language or found.brief.language
        return replace(found, brief=replace(found.brief, language=language))

    async def extract(
        self, brief: Brief, query: str, origin: QueryOrigin, passages: Sequence[Passage]
    ) -> list[Extract]:
        """Pick the statements that answer a query, or that bear on a draft's claim."""
        step = extract(self._model, brief, query, origin, passages)
        found = await self._attempt(step, "Searcher", "picked the quotes for a query")
        if found is None:
            return await self._offline.extract(brief, query, origin, passages)
        return found

    async def judge(self, inquiry: Inquiry) -> list[DraftConflict]:
        """Find the disputed points, known ones included when they gain statements."""
        found = await self._attempt(judge(self._model, inquiry), "Verifier", "looked for conflicts")
        return await self._offline.judge(inquiry) if found is None else found

    async def assess(self, inquiry: Inquiry, queries: Sequence[str]) -> list[Appraisal]:
        """Appraise the topics with these ids."""
        deed = "appraised queries"
        answered = await self._attempt(assess(self._model, inquiry, queries), "Orchestrator", deed)
        found = answered or {}
        if rest := [query for query in queries if query not in found]:
            if answered is not None:
                self._warn("Orchestrator", _INCOMPLETE, deed)
            found |= {a.query: a for a in await self._offline.assess(inquiry, rest)}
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
        # Sentences that stay as they failed are replaced by their quotes.
        return [draft for draft, _ in assignment.faults] or await self._offline.write(assignment)

    async def check(self, claims: Sequence[Claim]) -> list[Checked]:
        """Say for each claim, in order, whether its quotes bear it out."""
        requests = ceil(len(claims) / CLAIMS_PER_REQUEST)
        ends = [len(claims) * (n + 1) // requests for n in range(requests)]
        batches = await together(self._check(claims[a:b]) for a, b in pairwise([0, *ends]))
        return [checked for batch in batches for checked in batch]

    async def _check(self, claims: Sequence[Claim]) -> list[Checked]:
        deed = "checked sentences against their quotes"
        answered = await self._attempt(check(self._model, claims), "Verifier", deed)
        found = answered or {}
        if rest := [claim for claim in claims if claim not in found]:
            if answered is not None:
                self._warn("Verifier", _INCOMPLETE, deed)
            found |= dict(zip(rest, await self._offline.check(rest), strict=True))
        return [found[claim] for claim in claims]

    async def _attempt(self, step: Awaitable[Result], agent: Agent, deed: str) -> Result | None:
        """Return the step's result, or warn that the offline engine does it and return None."""
        try:
            return await step
        except (BadReply, OverBudget, TooLarge) as error:
            self._warn(agent, _CAUSES[type(error)], deed)
            return None

    def _warn(self, agent: Agent, cause: str, deed: str) -> None:
        self._listener(Event(agent, f"{cause}, so the offline engine {deed}.", warning=True))
