"""Researches the open cells of one row together."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...ontology.records import Grid, GridCell, GridColumn, GridRow
from ...store.views.grids import answer_of, cell_view
from ...store.views.records import StatementView
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage, passages_of
from ..engines.attempts import attempt
from ..search.base import SearchQuery
from ..search.ranking import rank
from ..searcher.direct import is_new, is_trusted, search_for
from ..searcher.reranking import rerank
from ..searcher.storing import store_page
from ..together import together
from ..turns import interleave
from .offline import answer_cell
from .ownership import Ownership
from .questions import CellQuestion, Finding
from .rows import Documents
from .storing import store_findings
from .with_model import RowReading, read_row

_SEARCHED = 30  # The passages by which a search picks its pages.
_SHORTLIST = 400
_SHOWN = 20  # The passages for each cell and round of effort that a model may be shown.
_SHORT = 24_000  # Characters up to which a model reads a row's document whole.

Shortlists = Mapping[CellQuestion, Sequence[Passage]]


@dataclass(frozen=True)
class RowResearch:
    """The work on one row."""

    context: Context
    grid: Grid
    row: GridRow
    ownership: Ownership
    documents: Documents

    async def fill(self, cells: Sequence[GridCell]) -> None:
        """Answer these cells, and store them in one transaction."""
        asked = {cell: self._question(cell) for cell in cells}
        reading = await self._research(asked)
        again = {
            cell: question.reworded(reading.rewordings[question])
            for cell, question in asked.items()
            if reading.rewordings.get(question) and not reading.findings[question]
            if cell.status == "pending" and not self.row.url
        }
        second = await self._research(again) if again else reading
        with self.context.graph.transaction():
            for page in self.documents.get(self.row.url or "", ()):
                store_page(self.context.graph, page, self.context.run_id)
                self.context.pages[page.url] = self.documents[page.url]
            for cell, question in asked.items():
                found = (
                    second.findings[again[cell]] if cell in again else reading.findings[question]
                )
                store_findings(self.context, cell, found)

    def _question(self, cell: GridCell) -> CellQuestion:
        column = self.context.graph.require(cell.in_column, GridColumn)
        label = None if self.row.url else self.row.label
        return CellQuestion(label, column.text).reworded(cell.focus)

    async def _research(self, asked: Mapping[GridCell, CellQuestion]) -> RowReading:
        context = self.context
        pages = [page for page in await self._pages(asked) if is_trusted(context, page)]
        new = [page for page in pages if is_new(context, page)]
        readable = {q: pages if cell.status == "pending" else new for cell, q in asked.items()}
        effort = {question: cell.round + 1 for cell, question in asked.items()}
        rejected = {q: cell_view(context.graph, cell).set_aside for cell, q in asked.items()}
        shortlists = await asyncio.to_thread(self._shortlists, readable, rejected)
        await context.control.go_ahead()
        whole = self._whole([page for each in readable.values() for page in each])
        if context.model and (whole or any(shortlists.values())):
            shown = whole or await asyncio.to_thread(self._in_turns, shortlists, effort)
            step = read_row(context.model, self.row.label, list(shortlists), shown)
            if reading := await attempt(step, context.listener, "Searcher", "filled a grid's row"):
                return reading
        findings: dict[CellQuestion, list[Finding]] = {}
        for question, passages in shortlists.items():
            findings[question] = await asyncio.to_thread(
                answer_cell, context.meaning, question, passages, self.ownership, effort[question]
            )
        return RowReading(findings, {})

    async def _pages(self, asked: Mapping[GridCell, CellQuestion]) -> list[Page]:
        """Return the row's document, or else the pages on it that any of its searches finds."""
        if self.row.url:
            return self.documents.get(self.row.url, [])
        found = await together(
            search_for(self.context, cell, self.grid.request, q.words, _SEARCHED * (cell.round + 1))
            for cell, q in asked.items()
        )
        pages = dict.fromkeys(passage.page for each in found for passage in each)
        return [page for page in pages if self.row.label in self.ownership.named_in(page)]

    def _shortlists(
        self,
        readable: Mapping[CellQuestion, Sequence[Page]],
        rejected: Mapping[CellQuestion, Sequence[StatementView]],
    ) -> Shortlists:
        """Rank the row's own passages for each question, without those that a person rejected."""
        return {
            question: [
                one
                for one in rank(pages, SearchQuery(question.column), _SHORTLIST)
                if self._is_own(one) and not any(_repeats(one, old) for old in rejected[question])
            ]
            for question, pages in readable.items()
        }

    def _is_own(self, passage: Passage) -> bool:
        if self.row.url:
            return True
        # A model can tell whose a passage is where code cannot.
        owners = self.ownership.owners(passage)
        return self.row.label in owners or bool(self.context.model and not owners)

    def _whole(self, pages: Sequence[Page]) -> list[Passage]:
        """Return all that the row's document says, if it is short enough."""
        distinct = list(dict.fromkeys(pages))
        is_short = self.row.url and sum(len(page.text) for page in distinct) <= _SHORT
        return [one for page in distinct for one in passages_of(page)] if is_short else []

    def _in_turns(self, lists: Shortlists, effort: Mapping[CellQuestion, int]) -> list[Passage]:
        """Take each question's best passages in turn, so that all fit alike."""
        ranked = [
            rerank(self.context.meaning, question.text, passages[: _SHOWN * effort[question]])
            for question, passages in lists.items()
        ]
        return list({(one.page.url, one.start): one for one in interleave(ranked)}.values())


def _repeats(passage: Passage, statement: StatementView) -> bool:
    """Say whether a passage is a statement's quote, or gives its answer again in that source."""
    is_there = statement.quotes[0].url == passage.page.url
    return is_there and (passage.text in statement.quoted or answer_of(statement) in passage.text)
