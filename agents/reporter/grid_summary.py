"""Has the model say in a few sentences what a grid shows."""

from dataclasses import replace

from ...ontology.records import UserRequest
from ...store import Line
from ...store.views.grids import GridView
from ..context import Context
from ..engines.records import Assignment
from ..inquiry import brief_of
from .lines import written_lines

_MOST_CELLS = 80
_INSTRUCTION = (
    "The reader has these statements as a table, just above. Write no table and no list. In two to "
    "five sentences say what it shows: where the rows agree, differ most, or stand out."
)


async def write_summary(context: Context, view: GridView) -> list[Line]:
    """Return the checked sentences. A grid that is too small or too large to sum up gets none."""
    known = {one.id: one for cell in view.cells for one in cell.leading}
    if not 2 <= len(known) <= _MOST_CELLS:
        return []
    request = context.graph.require(view.grid.request, UserRequest)
    assignment = Assignment(
        brief=brief_of(request),
        title=view.grid.title,
        statements=tuple(known.values()),
        instruction=_INSTRUCTION,
    )
    lines = await written_lines(context, request, assignment)
    return [replace(one, block=1) for one in lines if one.style == "prose" and one.uses]
