"""The interface that both engines fill.

An engine only proposes. It sees no store, and the agents check all that it returns.
"""

from collections.abc import Mapping, Sequence
from typing import Protocol, runtime_checkable

from ...store.views.records import StatementView
from ..documents.passages import Passage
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


class Engine(Protocol):
    """The thinking behind the four agents."""

    async def plan(
        self, question: str, breadth: int, known: Sequence[StatementView], options: ReportOptions
    ) -> Plan:
        """Read a request and propose up to `breadth` queries for what `known` leaves open."""
        ...

    async def extract(
        self, brief: Brief, query: QueryView, passages: Sequence[Passage]
    ) -> list[Extract]:
        """Pick the statements that answer a query, or that bear on a draft's claim."""
        ...

    async def judge(self, inquiry: Inquiry) -> list[DraftConflict]:
        """Find the disputed points, known ones included when they gain statements."""
        ...

    async def assess(self, inquiry: Inquiry, queries: Sequence[str]) -> list[Appraisal]:
        """Appraise the queries with these ids."""
        ...

    async def outline(self, inquiry: Inquiry) -> Outline:
        """Choose what the report says, and where."""
        ...

    async def write(self, assignment: Assignment) -> list[DraftSentence]:
        """Write one section."""
        ...

    async def check(self, claims: Sequence[Claim]) -> list[Checked]:
        """Say for each claim, in order, whether its quotes bear it out."""
        ...


@runtime_checkable
class Reader(Engine, Protocol):
    """An engine that reads whole documents, and whose plan may have an outline."""

    def reading_size(self) -> int:
        """Return the tokens of source text that suit one call of `read`."""
        ...

    async def read(
        self,
        brief: Brief,
        queries: Sequence[QueryView],
        sentences: Sequence[Passage],
        shortlists: Mapping[str, Sequence[Passage]],
    ) -> list[Extract]:
        """Pick the statements that answer any query. `shortlists` has each one's best passages."""
        ...
