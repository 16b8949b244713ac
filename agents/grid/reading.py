"""Has the model say in a few sentences what a grid shows."""

from ...ontology.records import UserRequest
from ...store import Line
from ...store.views.grids import GridView
from ..context import Context
from ..engines.base import Assignment
from ..inquiry import brief_of
from ..verifier.methods import check_method
from ..verifier.sentences import checked_sentences

_MOST_CELLS = 80
_INSTRUCTION = (
    "The reader has these statements as a table, just above. Write no table and no list. In two to "
    "five sentences say what it shows: where the rows agree, differ most, or stand out."
)


async def write_reading(context: Context, view: GridView) -> list[Line]:
    """Return the checked sentences. A grid that is too small or too large to sum up gets none."""
    known = {one.id: one for cell in view.cells for one in cell.leading}
    if not 2 <= len(known) <= _MOST_CELLS:
        return []
    context.say("Reporter", f"Writing: {view.grid.title}")
    assignment = Assignment(
        brief=brief_of(context.graph.require(view.grid.request, UserRequest)),
        title=view.grid.title,
        statements=tuple(known.values()),
        instruction=_INSTRUCTION,
    )
    drafts = [one for one in await context.engine.write(assignment) if one.style == "prose"]
    return [
        Line(
            one.text,
            one.statements,
            one.kind,
            block=1,
            checked_by=check_method(
                context,
                one.text,
                map(known.__getitem__, one.statements),
                offline=one.checked_offline,
            ),
        )
        for one in await checked_sentences(context, assignment, drafts)
        if one.style == "prose" and one.statements and known.keys() >= {*one.statements}
    ]
