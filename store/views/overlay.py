"""Lays a person's edits over the agents' sections.

The agents never see the edits, so they cannot overwrite them. Each edit is replayed on the
revisions that it was made on, and the result is then carried over to the latest revisions.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from ...ontology.records import Edit, ReportSection, Sentence
from ..graph import Graph
from .slots import Layout, Slot, rebase
from .statements import unusable


class Overlay:
    """The report with the edits in force applied.

    Attributes:
        sections: By position, each with the title that it has now.
        order: The positions in reading order.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph, self._set_aside = graph, unusable(graph)
        latest = graph.sections()
        self.sections = {section.position: section for section in latest}
        self.order = list(self.sections)
        self._slots: dict[int, list[Slot]] = {position: [] for position in self.order}
        self._revisions: dict[int, str] = {}
        self._by_sentence: dict[str | None, Slot] = {}
        self._removed_in: dict[Slot, int] = {}
        for edit in graph.edits():
            for revision in edit.based_on:
                self._rebase(graph.require(revision, ReportSection))
            self.apply(edit)
        for section in latest:
            self._rebase(section)

    def shown(self, section: int) -> Iterator[tuple[Slot, Layout]]:
        """Yield a section's visible slots, each with its layout as it shows.

        An agent's sentence is hidden while it rests on a statement that has been set aside.
        """
        previous, starts = None, False
        for slot in self._slots.get(section, ()):
            if slot.removed:
                continue
            starts |= slot.layout.starts_block
            usable = self._set_aside.isdisjoint(slot.sentence.uses)
            if not slot.dropped and (usable or slot.sentence.author == "person"):
                previous = replace(slot.layout, starts_block=starts).after(previous)
                starts = False
                yield slot, previous

    def sentences(self, section: int) -> list[Sentence]:
        """Return a section's visible sentences, with the blocks and styles that they have now."""
        found: list[Sentence] = []
        block = -1
        for slot, at in self.shown(section):
            block += at.starts_block
            found.append(
                replace(slot.sentence, block=block, style=at.style, row=at.row, column=at.column)
            )
        return found

    def revisions_for(self, edit: Edit) -> tuple[str, ...]:
        """Return the latest revisions of the agents' sections that an edit touches."""
        slots = (self._by_sentence.get(one) for one in (edit.about, edit.follows))
        touched = {edit.section, *(slot.origin for slot in slots if slot)}
        return tuple(sorted(id_ for at, id_ in self._revisions.items() if at in touched))

    def apply(self, edit: Edit) -> None:
        """Apply one edit. One that refers to nothing, as an imported one might, is skipped."""
        section = edit.section
        if edit.kind == "remove" and (slot := self._by_sentence.get(edit.about)):
            slot.removed, self._removed_in[slot] = True, edit.step
        elif edit.kind == "retitle" and section is not None and edit.text:
            if section not in self.sections:
                self.sections[section] = ReportSection(id=edit.id, title="", position=section)
                self._slots[section] = []
                self.order.append(section)
            self.sections[section] = replace(self.sections[section], title=edit.text)
        elif section is None or section not in self.sections:
            return
        elif edit.kind == "move_section":
            self.order.remove(section)
            before = edit.follows_section
            index = self.order.index(before) + 1 if before in self.order else 0
            self.order.insert(index, section)
        elif edit.kind == "place" and (new := self._graph.get_node(edit.about or "", Sentence)):
            self._place(new, self._slots[section], edit)

    def _place(self, sentence: Sentence, slots: list[Slot], edit: Edit) -> None:
        slot = self._by_sentence.get(sentence.id)
        for holder in self._slots.values():
            if slot in holder:
                holder.remove(slot)
        layout = Layout(edit.style, edit.starts_block, edit.row, edit.column)
        index = next((n for n, one in enumerate(slots, 1) if one.sentence.id == edit.follows), 0)
        # A rewording goes after the sentence that it replaces, and so follows that one's place.
        for after, one in enumerate(takewhile(lambda one: one.removed, slots[index:]), index + 1):
            index = after if self._removed_in.get(one) == edit.step else index
        placed = Slot(sentence, layout, slot.origin if slot else None, placed=True)
        slots.insert(index, placed)
        self._by_sentence[sentence.id] = placed

    def _rebase(self, section: ReportSection) -> None:
        at = section.position
        if self._revisions.get(at) == section.id or at not in self._slots:
            return
        known = [one for slots in self._slots.values() for one in slots if one.origin == at]
        self._slots[at] = rebase(self._slots[at], known, at, self._graph.sentences(section))
        self._by_sentence |= {one.sentence.id: one for one in (*known, *self._slots[at])}
        self._revisions[at] = section.id
