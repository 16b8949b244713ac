"""Has a section written and checked, and turns its sentences into lines to store."""

from collections.abc import Iterator, Sequence

from ...ontology.records import UserRequest
from ...store import GraphManager, Line
from ...store.views.records import StatementView
from ..context import Context
from ..engines.records import Assignment, DraftSentence
from ..verifier.methods import check_method
from ..verifier.sentences import checked_sentences
from .gaps import gap_rows
from .recency import recency_note
from .tables import has_entries
from .timelines import in_time_order, with_shared_citations
from .wording import wording


async def written_lines(context: Context, request: UserRequest, task: Assignment) -> list[Line]:
    """Return the sentences of a section that have passed their checks."""
    context.say("Reporter", f"Writing: {task.title}")
    drafts = await context.engine.write(task)
    if task.kind == "timeline":
        sentences = in_time_order(
            await checked_sentences(context, task, with_shared_citations(drafts))
        )
    else:
        sentences = await checked_sentences(context, task, drafts)
    return [line for one in sentences for line in _lines(context, request, task, one)]


def closing_lines(
    graph: GraphManager,
    request: UserRequest,
    lines: Sequence[Line],
    statements: Sequence[StatementView],
    notes: Sequence[str],
    *,
    has_lost: bool,
) -> list[Line]:
    """Return the notes that end an answer and say how recent it is, or that there is none."""
    say = wording(request)
    cited = {one for line in lines for one in line.uses}
    if cited:
        quotes = (quote for one in statements if one.id in cited for quote in one.quotes)
        texts = [*notes, recency_note(quotes, say)]
    elif has_entries(graph, request.id):
        texts = []
    elif has_lost:
        texts = [say("no_answer_left")]
    else:
        gaps = (row for row in gap_rows(graph) if row["query"] in request.has_query)
        failed = any(row["shortfall"] == "search_failed" for row in gaps)
        texts = [say("no_answer_failed" if failed else "no_answer")]
    block = lines[-1].block + 1 if lines else 0
    return [Line(text, kind="process", block=block) for text in texts]


def _lines(
    context: Context, request: UserRequest, task: Assignment, one: DraftSentence
) -> Iterator[Line]:
    cited = [statement for statement in task.statements if statement.id in one.statements]
    yield Line(
        one.text,
        one.statements,
        one.kind,
        one.style,
        one.block,
        one.row,
        one.column,
        highlight=one.highlight,
        checked_by="verbatim"
        if one.style == "quote"
        else check_method(context, one.text, cited, offline=one.checked_offline),
        workings=one.workings,
    )
    for stated, result in one.misstated if one.style != "cell" else ():
        text = wording(request)("misstated", stated=stated, result=result)
        yield Line(
            text,
            one.statements,
            "inference",
            one.style,
            one.block,
            checked_by="exact",
            workings=one.workings,
        )
