"""Stores the difference between the report and an edited copy, as one step of edits."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

from ...ontology.errors import UsageError
from ...ontology.records import Edit, Evidence, Sentence, Statement
from ...ontology.text import one_line
from ...store import GraphManager, Line
from ...store.views.overlay import Overlay
from ...store.views.slots import Layout
from ...store.views.statements import quote, statement_view
from .editable import EditableLine, EditableSection, read_editable

NEW_SENTENCE_LIMIT = 1_000
TEXT_LIMIT = 4_000
_UNSAVED = -1  # The step of edits that are not stored yet.


@contextmanager
def editing(graph: GraphManager, note: str | None = None) -> Generator[list[EditableSection]]:
    """Yield the report to be changed in place, and then store the changes, all or none.

    Afterwards every line has its `stored` id. No agent can write in between.
    """
    with graph.transaction():
        overlay = Overlay(graph)
        before, after = read_editable(graph, overlay), read_editable(graph, overlay)
        yield after
        _validate(overlay, before, after)
        edits = _Diff(graph, overlay).edits(before, [one for one in after if one.lines])
        graph.append_edits([replace(edits[0], note=note), *edits[1:]] if edits else [])


def check_count(new: int, where: str = "The file: ") -> None:
    """Refuse more new sentences than one step can hold."""
    if new > NEW_SENTENCE_LIMIT:
        raise UsageError(
            f"{where}that adds more than {NEW_SENTENCE_LIMIT:,} sentences. Add them in parts."
        )


def _validate(
    overlay: Overlay, before: Sequence[EditableSection], after: Sequence[EditableSection]
) -> None:
    lines = [line for section in after for line in section.lines]
    if not lines:
        raise UsageError("That would leave the report empty. Keep at least one sentence.")
    check_count(sum(line.stored is None for line in lines))
    for section in after:
        texts = (section.title, *(line.text for line in section.lines if line.stored is None))
        known = section.position is not None and overlay.sections[section.position].title
        if long := next((one for one in texts if len(one) > TEXT_LIMIT and one != known), None):
            raise UsageError(
                f"{section.where}“{long[:40]}…” has more than {TEXT_LIMIT:,} characters. Split it."
            )
    edited = {section.position: section for section in after}
    for old in before:
        # Code keeps the verdicts true to the checks, which an edited copy would not be.
        if overlay.sections[old.position or 0].role == "claims":
            fixed = [line.stored for line in old.lines if line.author == "agent"]
            section = edited.get(old.position, replace(old, blocks=[]))
            if fixed != [line.stored for line in section.lines if line.author == "agent"]:
                raise UsageError(
                    f"{section.where}The sentences of “{old.title}” cannot be changed, moved or "
                    "deleted. Override a claim's verdict instead, or add a sentence of your own."
                )


class _Diff:
    """Finds the edits one by one, and applies each to the overlay to see what is left to do."""

    def __init__(self, graph: GraphManager, overlay: Overlay) -> None:
        self._graph, self._overlay = graph, overlay
        self._edits: list[Edit] = []

    def edits(
        self, before: Sequence[EditableSection], after: Sequence[EditableSection]
    ) -> list[Edit]:
        kept = {line.stored for section in after for line in section.lines}
        for line in (line for section in before for line in section.lines):
            if line.stored not in kept:
                self._add(Edit(id="", kind="remove", about=line.stored))
        positions = [self._position(section) for section in after]
        for previous, position in pairwise([None, *positions]):
            order = [None, *(one for one in self._overlay.order if one in positions)]
            if order[order.index(position) - 1] != previous:
                self._add(
                    Edit(id="", kind="move_section", section=position, follows_section=previous)
                )
        for section, position in zip(after, positions, strict=True):
            self._arrange(section, position)
        return self._edits

    def _add(self, edit: Edit) -> None:
        edit = replace(edit, step=_UNSAVED, based_on=self._overlay.revisions_for(edit))
        self._overlay.apply(edit)
        self._edits.append(edit)

    def _position(self, section: EditableSection) -> int:
        """Return a section's position, once it exists and has its title."""
        known = self._overlay.sections
        if section.position is None:
            section.position = min(0, *known) - 1
        if section.position not in known or known[section.position].title != section.title:
            self._add(Edit(id="", kind="retitle", section=section.position, text=section.title))
        return section.position

    def _arrange(self, section: EditableSection, position: int) -> None:
        follows, layout, shown = None, None, self._shown(position)
        for line, starts in ((one, one is block[0]) for block in section.blocks for one in block):
            line.stored = line.stored or self._store(line)
            if line.style == "quote" and not _is_verbatim(self._graph, line):
                line.style = "prose"
            layout = Layout(line.style, starts, line.row, line.column).after(layout)
            if shown.get(line.stored) != (follows, layout):
                place = Edit(id="", kind="place", about=line.stored, section=position)
                self._add(replace(place, follows=follows, **vars(layout)))
                shown = self._shown(position)
            follows = line.stored

    def _shown(self, position: int) -> dict[str, tuple[str | None, Layout]]:
        """Return the id of the sentence before each sentence of a section, and its layout."""
        slots = [(slot.sentence.id, layout) for slot, layout in self._overlay.shown(position)]
        previous = [None, *(one for one, _ in slots)]
        return {one: (previous[n], layout) for n, (one, layout) in enumerate(slots)}

    def _store(self, line: EditableLine) -> str:
        kind = "process" if not line.cites else "finding" if line.kind == "process" else line.kind
        new = Line(line.text, line.cites, kind, checked_by=line.checked_by)
        return self._graph.create_sentence(new, line.author)


def _is_verbatim(graph: GraphManager, line: EditableLine) -> bool:
    """Return whether a line is part of a passage that it cites, and so may be set as a quote."""
    if graph.require(line.stored or "", Sentence).style == "quote":
        return True  # The Reporter's own quote.
    passages = [statement_view(graph, c).quoted for c in line.cites if graph.get_node(c, Statement)]
    passages += [quote(graph, c).text for c in line.cites if graph.get_node(c, Evidence)]
    return any(line.text in one_line(passage) for passage in passages)
