"""Moves a line or a section by one place in the editable report."""

from ...ontology.errors import UsageError
from .editable import Block, EditableLine, EditableSection


def move_line(sections: list[EditableSection], line: EditableLine, by: int) -> None:
    """Move a line down (1) or up (-1).

    At the edge of its paragraph it becomes a paragraph of its own, and then joins the next one.
    At the edge of its section it goes to the next section. A subheading takes its text along.
    """
    if line.style == "cell":
        raise UsageError("A table's cell cannot be moved here. `graphresearcher edit` can.")
    section = next(one for one in sections if line in one.lines)
    if line.style == "heading":
        _move_subsection(sections, section, line, by)
        return
    blocks = section.blocks
    at = next(index for index, block in enumerate(blocks) if line in block)
    block, index = blocks[at], blocks[at].index(line)
    block.remove(line)
    if 0 <= index + by <= len(block):
        block.insert(index + by, line)
    elif block and line.style != "item":
        blocks.insert(at + (by > 0), [line])
    elif 0 <= at + by < len(blocks):
        neighbour = blocks[at + by]
        if neighbour[0].style == line.style == "prose":
            neighbour.insert(0 if by > 0 else len(neighbour), line)
        else:
            blocks.insert(at + by + (by > 0), [line])
    else:
        other = sections[_neighbour(sections, section, by)]
        other.blocks.insert(0 if by > 0 else len(other.blocks), [line])


def move_section(sections: list[EditableSection], section: EditableSection, by: int) -> None:
    """Move a section down (1) or up (-1)."""
    index = _neighbour(sections, section, by)
    sections.remove(section)
    sections.insert(index, section)


def _move_subsection(
    sections: list[EditableSection], section: EditableSection, heading: EditableLine, by: int
) -> None:
    """Move it past the next subsection, or from the edge of its section into the next section."""
    starts = _subsection_starts(section.blocks)
    index = starts.index(section.blocks.index([heading]))
    moved = section.blocks[starts[index] : starts[index + 1]]
    target, place = section, index + by
    if not 0 <= place < len(starts) - 1:
        target, place = sections[_neighbour(sections, section, by)], 0 if by > 0 else -1
    del section.blocks[starts[index] : starts[index + 1]]
    at = _subsection_starts(target.blocks)[place]
    target.blocks[at:at] = moved


def _subsection_starts(blocks: list[Block]) -> list[int]:
    """Return the index of each subheading, and then that of the section's end."""
    return [*(n for n, block in enumerate(blocks) if block[0].style == "heading"), len(blocks)]


def _neighbour(sections: list[EditableSection], section: EditableSection, by: int) -> int:
    index = sections.index(section) + by
    if not 0 <= index < len(sections):
        raise UsageError(f"It is at the {'end' if by > 0 else 'start'} of the report already.")
    return index
