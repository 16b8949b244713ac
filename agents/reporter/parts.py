"""A long report as parts, one for each section of its outline, and how these are stored.

A top-level section is one ReportSection, in which its sub-sections follow under headings.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ...ontology.records import Evidence, OutlineSection, ReportSection
from ...store import GraphManager, Line
from ..engines.records import Premise


@dataclass
class Part:
    """The text of one section of the outline.

    Attributes:
        stored: The latest revision of the top-level section that holds it.
        offered: The statements that its writer is given.
        is_new: It has been written in this pass.
    """

    section: OutlineSection
    top: OutlineSection
    stored: ReportSection | None = None
    lines: list[Line] = field(default_factory=list[Line])
    offered: tuple[str, ...] = ()
    is_new: bool = False

    @property
    def uses(self) -> set[str]:
        """The statements that it cites."""
        return {one for line in self.lines for one in line.uses}


def read_parts(graph: GraphManager, sections: Sequence[OutlineSection], first: int) -> list[Part]:
    """Return the parts in order, each with its present text. Positions count from `first`."""
    stored = {one.position: one for one in graph.sections()}
    parts: list[Part] = []
    for section in sections:
        top = parts[-1].top if parts and section.level > 1 else section
        parts.append(Part(section, top, stored.get(first + top.position)))
    for top in (part for part in parts if part.section == part.top and part.stored):
        later, current = [part for part in parts if part.top == top.top and part is not top], top
        for line in stored_lines(graph, top.stored):
            is_title = [line.style == "heading" and one.section.title == line.text for one in later]
            if any(is_title):
                current, *later = later[is_title.index(True) :]
            else:
                current.lines.append(line)
    return parts


def stored_lines(graph: GraphManager, section: ReportSection | None) -> list[Line]:
    """Return a stored section's sentences in the form in which they can be stored again."""
    return [
        Line(
            one.text,
            tuple(used for used in one.uses if not graph.get_node(used, Evidence)),
            one.kind,
            one.style,
            one.block,
            one.row,
            one.column,
            one.checked_by,
            one.highlight,
            graph.workings(one),
        )
        for one in (graph.sentences(section) if section else ())
    ]


def joined(parts: Iterable[Part]) -> list[Line]:
    """Return the lines of one top-level section. A sub-section without any has no heading."""
    lines: list[Line] = []
    for part in (one for one in parts if one.lines):
        block = lines[-1].block + 1 if lines else 0
        if part.section != part.top:
            lines.append(Line(part.section.title, kind="process", style="heading", block=block))
        shift = block + 1 - part.lines[0].block
        lines += [replace(line, block=line.block + shift) for line in part.lines]
    return lines


def premises(parts: Iterable[Part]) -> tuple[Premise, ...]:
    """Return the checked sentences of these parts. A table's row counts as one."""
    found: list[Premise] = []
    for part in parts:
        units: dict[object, list[Line]] = {}
        for place, line in enumerate(part.lines):
            if line.row != 0 and line.style != "heading":
                units.setdefault((line.block, line.row) if line.row else place, []).append(line)
        found += [
            Premise(
                " | ".join(line.text for line in unit),
                tuple(dict.fromkeys(one for line in unit for one in line.uses)),
                part.section.title,
                inference=any(line.kind == "inference" for line in unit),
            )
            for unit in units.values()
            if any(line.uses for line in unit)
        ]
    return tuple(dict.fromkeys(found))
