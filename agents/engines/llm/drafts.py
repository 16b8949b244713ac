"""A writer's reply, and the draft sentences that it makes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from ....ontology.values import SentenceKind
from ..records import Calculation, DraftSentence
from .replies import AnyCase, AtMost, Numbers, OptionalText, Reply, Text

Arithmetic = Literal["sum", "mean", "difference", "ratio", "share", "rise", "fall", "yearly_rise"]
Cite = Callable[[Iterable[int]], tuple[str, ...]]
"""Gives the ids of the statements behind the numbers of a prompt."""


class Calculated(Reply):
    """An operation on quoted figures."""

    operation: Annotated[Arithmetic, AnyCase]
    figures: Annotated[list[Text], AtMost(12)] = []
    stated: OptionalText = None


class Cell(Reply):
    """A few words, and the numbers of the quotes that they rest on."""

    text: Text = ""
    cites: Numbers = []
    calculations: Annotated[list[Calculated], AtMost(4)] = []

    def draft(self, statements: tuple[str, ...]) -> DraftSentence:
        """Return it as a finding."""
        wanted = (Calculation(c.operation, tuple(c.figures), c.stated) for c in self.calculations)
        return DraftSentence(text=self.text, statements=statements, calculations=tuple(wanted))


class Written(Cell):
    """A sentence."""

    inference: bool = False

    @property
    def kind(self) -> SentenceKind:
        """Its kind in the report."""
        return "inference" if self.inference else "finding"


class Paragraph(Reply):
    """Running text, or a list."""

    sentences: Annotated[list[Written], AtMost(12)] = []
    bullets: bool = False


class Row(Reply):
    """One item of a table."""

    cells: Annotated[list[Cell], AtMost(8)] = []


class Table(Reply):
    """Like items side by side."""

    columns: Annotated[list[Text], AtMost(8)] = []
    rows: Annotated[list[Row], AtMost(30)] = []


class WriteReply(Reply):
    """One section."""

    paragraphs: Annotated[list[Paragraph], AtMost(14)]
    table: Table | None = None


def drafts_of(reply: WriteReply, cite: Cite, judgments: Sequence[int] = ()) -> list[DraftSentence]:
    """Return the sentences and cells that cite something.

    What rests on one of the `judgments`, the numbers of earlier inferences, is an inference too.
    """
    drafts = [
        replace(
            sentence.draft(ids),
            kind="inference" if {*judgments} & {*sentence.cites} else sentence.kind,
            style="item" if paragraph.bullets else "prose",
            block=block,
        )
        for block, paragraph in enumerate(reply.paragraphs)
        for sentence in paragraph.sentences
        if sentence.text and (ids := cite(sentence.cites))
    ]
    return drafts + (_cells(reply.table, cite, len(reply.paragraphs)) if reply.table else [])


def _cells(table: Table, cite: Cite, block: int) -> list[DraftSentence]:
    """Only the header and row labels may cite nothing: other cells rest on their row's quotes."""
    body: list[list[DraftSentence]] = []
    for row in table.rows:
        cells = row.cells[: len(table.columns)]
        if shared := cite(number for cell in cells for number in cell.cites):
            body.append(
                [
                    cell.draft(cite(cell.cites) or (shared if column else ()))
                    for column, cell in enumerate(cells)
                ]
            )
    header = [DraftSentence(text=title) for title in table.columns]
    return [
        replace(
            cell,
            kind="finding" if cell.statements else "process",
            style="cell",
            block=block,
            row=row,
            column=column,
        )
        for row, cells in enumerate([header, *body] if body else [])
        for column, cell in enumerate(cells)
        if cell.text
    ]
