"""Has a model write one section of the report from numbered quotes."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from ....ontology.values import SentenceKind
from ...middleware.errors import BadReply
from ...middleware.model import Model
from ..base import Assignment, DraftConflict, DraftSentence
from .asking import Step
from .facts import Fact, by_relevance, by_severity, cited, gather, numbers_of, quotes, wordings
from .prompt_format import Prompt, compose, inert, request, titled
from .replies import AtMost, Numbers, Reply, Text

_MOST_TOLD = 8
_LONGEST_TOLD = 300


class Cell(Reply):
    """A few words, and the numbers of the quotes that they rest on."""

    text: Text = ""
    cites: Numbers = []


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

    cells: Annotated[list[Cell], AtMost(6)] = []


class Table(Reply):
    """Like items side by side."""

    columns: Annotated[list[Text], AtMost(6)] = []
    rows: Annotated[list[Row], AtMost(12)] = []


class WriteReply(Reply):
    """One section."""

    paragraphs: Annotated[list[Paragraph], AtMost(5)]
    table: Table | None = None


WRITE = Step(
    name="write",
    agent="Reporter",
    reply=WriteReply,
    max_input=4000,
    max_output=1600,
    for_report=True,
)


async def write(model: Model, assignment: Assignment) -> list[DraftSentence]:
    """Return the section's sentences and cells. A sentence that cites nothing is dropped."""
    if not assignment.statements:
        return []
    part = "the opening" if assignment.opening else "a section"
    opening = gather(by_relevance(assignment.answer))[:_MOST_TOLD]
    told = [f"- {inert(fact.statements[0].text, _LONGEST_TOLD)}" for fact in opening]
    asked = assignment.instruction
    wish = [f"Rewrite its present text as the user asks: {inert(asked, None)}"] if asked else []

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        data = [
            *([] if assignment.opening else [f"Title: {inert(assignment.title)}"]),
            *titled("The opening has told (not to be cited)", told),
            *titled("Other sections", (f"- {inert(title)}" for title in assignment.elsewhere)),
            *titled("Its present text", (f"- {inert(one)}" for one in assignment.present)),
            *quotes(facts),
            *titled("Different answers", _differences(assignment.conflicts, facts)),
        ]
        return Prompt(compose([*request(assignment.brief), f"Write: {part}", *wish], data), facts)

    everything = wordings(assignment.statements)
    shown, reply = await WRITE.sized(200 * len(everything)).ask(model, everything, lay_out)
    drafts = [
        DraftSentence(
            text=sentence.text,
            statements=ids,
            kind=sentence.kind,
            style="item" if paragraph.bullets else "prose",
            block=block,
        )
        for block, paragraph in enumerate(reply.paragraphs)
        for sentence in paragraph.sentences
        if sentence.text and (ids := cited(shown.items, sentence.cites))
    ]
    if reply.table:
        drafts += _cells(reply.table, shown.items, len(reply.paragraphs))
    if not drafts:
        raise BadReply("The model wrote no sentence that cites a quote.")
    return drafts


def _differences(conflicts: Sequence[DraftConflict], facts: Sequence[Fact]) -> Iterator[str]:
    """Name only the quotes on each side: labels may hold figures that this section cannot cite."""
    for conflict in by_severity(conflicts):
        sides = [shown for side in conflict.sides if (shown := numbers_of(facts, side.statements))]
        if sides:
            others = ["other sources"] if len(sides) < len(conflict.sides) else []
            yield f"- {inert(conflict.point)} ({conflict.kind}): {' against '.join(sides + others)}"


def _cells(table: Table, facts: Sequence[Fact], block: int) -> list[DraftSentence]:
    """Only the header and row labels may cite nothing: other cells rest on their row's quotes."""
    body: list[list[tuple[str, tuple[str, ...]]]] = []
    for row in table.rows:
        cells = row.cells[: len(table.columns)]
        if shared := cited(facts, (number for cell in cells for number in cell.cites)):
            body.append(
                [
                    (cell.text, cited(facts, cell.cites) or (shared if column else ()))
                    for column, cell in enumerate(cells)
                ]
            )
    header: list[tuple[str, tuple[str, ...]]] = [(title, ()) for title in table.columns]
    return [
        DraftSentence(
            text=text,
            statements=ids,
            kind="finding" if ids else "process",
            style="cell",
            block=block,
            row=row,
            column=column,
        )
        for row, cells in enumerate([header, *body] if body else [])
        for column, (text, ids) in enumerate(cells)
        if text
    ]
