"""Has the Reporter rewrite one section as a person says. The result is stored as an edit."""

from itertools import groupby, takewhile

from ...ontology.errors import UsageError
from ...ontology.records import Statement
from ...store.views.overlay import Overlay
from ...store.views.statements import statement_view, unusable
from ..context import Context
from ..engines.records import Assignment, DraftSentence
from ..inquiry import read_inquiry
from ..verifier.methods import check_method
from ..verifier.sentences import checked_sentences
from .editable import Block, EditableLine, EditableSection, read_editable
from .saving import editing


async def rewrite_section(context: Context, position: int, instruction: str) -> None:
    """Replace the Reporter's sentences in a section. A person's stay, before or after them."""
    graph = context.graph
    overlay = Overlay(graph)
    stored, sections = overlay.sections[position], read_editable(graph, overlay)
    if stored.role not in ("answer", "findings"):
        raise UsageError("Code writes this section from your decisions, so no model rewrites it.")
    old = [line for one in sections if one.position == position for line in _replaceable(one)]
    if not any(line.cites for line in old):
        raise UsageError("This section has no cited sentence of the Reporter's to rewrite.")
    # What the Reporter cited and the person took out or reworded is not offered again.
    spare = set(stored.covers).difference(stored.uses, unusable(graph))
    ids = dict.fromkeys([*(one for line in old for one in line.cites), *sorted(spare)])
    inquiry = read_inquiry(graph, stored.request or graph.requests()[0].id)
    assignment = Assignment(
        brief=inquiry.brief,
        title=stored.title,
        statements=tuple(statement_view(graph, i) for i in ids if graph.get_node(i, Statement)),
        opening=stored.role == "answer",
        elsewhere=tuple(one.title for one in sections if one.position != position),
        instruction=instruction,
        present=tuple(line.text for line in old),
    )
    context.say("Reporter", f"Rewriting: {stored.title}")
    written = await checked_sentences(context, assignment, await context.engine.write(assignment))
    # An edit stores no working, without which a calculated figure could not be audited.
    written = [one for one in written if all(w.operation == "date" for w in one.workings)]
    if all(one.style == "quote" for one in written):
        raise UsageError(
            "The model wrote nothing that passed the checks. The section is unchanged."
        )
    with editing(graph, instruction) as edited:
        section = next((one for one in edited if one.position == position), None)
        if not section or [one.stored for one in _replaceable(section)] != [o.stored for o in old]:
            raise UsageError("The section changed while the model wrote, so it was not replaced.")
        _substitute(context, section, written)


def _replaceable(section: EditableSection) -> list[EditableLine]:
    """Return the Reporter's findings and labels. Its notes on what is unknown stay."""
    return [
        line
        for line in section.lines
        if line.author == "agent" and (line.cites or line.style in ("heading", "cell"))
    ]


def _substitute(context: Context, section: EditableSection, written: list[DraftSentence]) -> None:
    old = _replaceable(section)
    leading = list(takewhile(lambda line: line not in old, section.lines))
    new: list[Block] = [
        [_line(context, one) for one in block]
        for _, block in groupby(written, lambda one: one.block)
    ]
    before = [[line for line in block if line in leading] for block in section.blocks]
    after = [[one for one in block if one not in (*leading, *old)] for block in section.blocks]
    section.blocks = [*before, *new, *after]


def _line(context: Context, written: DraftSentence) -> EditableLine:
    cited = (statement_view(context.graph, one) for one in written.statements)
    is_quote = written.style == "quote"
    return EditableLine(
        text=written.text,
        cites=written.statements,
        kind=written.kind,
        style=written.style,
        row=written.row,
        column=written.column,
        author="agent",
        checked_by="verbatim"
        if is_quote
        else check_method(context, written.text, cited, offline=written.checked_offline),
    )
