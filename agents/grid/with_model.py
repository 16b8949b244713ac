"""Has a model find a grid's rows, and read for all of a row's cells at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from ...ontology.text import one_line
from ..documents.passages import Passage
from ..engines.llm.asking import Step
from ..engines.llm.excerpts import sentence_prompt
from ..engines.llm.prompt_format import inert, pick
from ..engines.llm.replies import AtMost, Number, Numbers, Reply, Text
from ..middleware.model import Model
from .questions import CellQuestion, Finding

_MOST_ROWS = 30
_MOST_ENTRIES = 60
_MOST_SENTENCES = 3


class Entry(Reply):
    """A column's answer, with the numbers of the sentences that give it."""

    column: Number = None
    sentences: Annotated[Numbers, AtMost(_MOST_SENTENCES)] = []
    answer: Text = ""


class Missing(Reply):
    """Other words to search for, for a column without an answer."""

    column: Number = None
    search: Text = ""


class CellsReply(Reply):
    """One row of the grid."""

    cells: Annotated[list[Entry], AtMost(_MOST_ENTRIES)]
    missing: Annotated[list[Missing], AtMost(_MOST_ENTRIES)] = []


class Named(Reply):
    """A row, with the number of a sentence that names it."""

    name: Text = ""
    sentence: Number = None


class RowsReply(Reply):
    """The rows that the sources name."""

    rows: Annotated[list[Named], AtMost(_MOST_ROWS)]


CELLS = Step(name="cells", agent="Searcher", reply=CellsReply, max_input=8000, max_output=2000)
ROWS = Step(name="rows", agent="Searcher", reply=RowsReply, max_input=6000, max_output=1000)


@dataclass(frozen=True)
class RowReading:
    """What was found for each of a row's questions, and other words for those left open."""

    findings: dict[CellQuestion, list[Finding]]
    rewordings: dict[CellQuestion, str]


async def read_row(
    model: Model, label: str, questions: Sequence[CellQuestion], passages: Sequence[Passage]
) -> RowReading:
    """Ask once about as many of the passages as fit. An answer must be its sentence's own words."""
    columns = [f"Column {n}: {inert(one.column)}" for n, one in enumerate(questions, 1)]
    lay_out = partial(sentence_prompt, columns, [f"Row: {inert(label)}"])
    shown, reply = await CELLS.sized(150 * len(questions)).ask(model, passages, lay_out)
    findings: dict[CellQuestion, list[Finding]] = {one: [] for one in questions}
    for entry in reply.cells:
        for question in pick(questions, [entry.column]):
            if found := _grounded(question, entry.answer, pick(shown.items, entry.sentences)):
                findings[question].append(found)
    others = {q: one.search for one in reply.missing for q in pick(questions, [one.column])}
    return RowReading(findings, others)


async def find_rows(model: Model, title: str, kind: str, passages: Sequence[Passage]) -> list[str]:
    """Return the things of a kind that the passages name."""
    head = [f"Table: {inert(title)}", f"Its rows are: {inert(kind)}"]
    shown, reply = await ROWS.ask(model, passages, partial(sentence_prompt, head, ()))
    return [
        name
        for row in reply.rows
        for sentence in pick(shown.items, [row.sentence])
        if (name := as_written(row.name, f"{sentence.context} {sentence.text}"))
    ]


def as_written(words: str, text: str) -> str | None:
    """Return the words as the text has them, if it does."""
    text = one_line(text)
    start = text.lower().find(words.lower()) if words else -1
    if start < 0 or text[start - 1 : start + 1].isdigit():
        return None
    end = start + len(words)
    return None if len(text) > end and text[end - 1 : end + 1].isdigit() else text[start:end]


def _grounded(question: CellQuestion, answer: str, cited: Sequence[Passage]) -> Finding | None:
    """Return the answer with its quotes, unless the model has made its words up."""
    cited = [one for one in cited if one.page == cited[0].page]
    stance = answer.rstrip(".").capitalize()
    if cited and stance in ("Yes", "No") and not question.is_label:
        return Finding.of(cited[0], stance, *cited[1:])
    for passage in cited:
        if words := as_written(answer, passage.text):
            return Finding.of(passage, words, *(one for one in cited if one != passage))
    return None
