"""A person's edits: append-only, in steps that can be undone and redone."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby

from ...ontology.records import Edit
from ...ontology.values import Author
from .sections import Line, SectionOperations

Step = tuple[Edit, ...]


class EditOperations(SectionOperations):
    """The Graph Manager's operations on edits."""

    def edits(self) -> list[Edit]:
        """Return the edits in force, oldest first."""
        return [edit for _, step in self._edit_history()[0] for edit in step]

    def append_edits(self, edits: Sequence[Edit]) -> None:
        """Store edits as one step. Their ids, positions and times are filled in."""
        step, now = None, datetime.now(UTC)
        with self.transaction():
            for edit in edits:
                position = self._next(Edit)
                step = position if step is None else step
                node = self.mint("edit", position)
                self.add_node(replace(edit, id=node, position=position, step=step, created=now))

    def create_sentence(self, line: Line, author: Author) -> str:
        """Add a sentence that belongs to no section, for an edit to place."""
        with self.transaction():
            return self.add_node(
                replace(self._sentence(author, self._next(Edit), line), author=author)
            )

    def next_step(self, *, redo: bool = False) -> tuple[Edit, Step] | None:
        """Return the step to undo or redo next, after the edit that last did or undid it."""
        steps = self._edit_history()[redo]
        return steps[-1] if steps else None

    def revert_step(self, *, redo: bool = False) -> Step:
        """Undo the last step, or redo the last that was undone. Returns its edits, if any."""
        with self.transaction():
            if not (found := self.next_step(redo=redo)):
                return ()
            self.append_edits([Edit(id="", kind="undo", about=found[0].id)])
            return found[1]

    def _edit_history(self) -> tuple[list[tuple[Edit, Step]], list[tuple[Edit, Step]]]:
        """Replay the log into the steps that are done and those that can be redone."""

        def replay() -> tuple[list[tuple[Edit, Step]], list[tuple[Edit, Step]]]:
            done: list[tuple[Edit, Step]] = []
            undone: list[tuple[Edit, Step]] = []
            log = sorted(self.search_nodes(Edit), key=lambda edit: edit.position)
            for _, group in groupby(log, lambda edit: edit.step):
                first, *_ = step = tuple(group)
                if first.kind != "undo":
                    done.append((first, step))
                    undone.clear()
                elif done and first.about == done[-1][0].id:
                    undone.append((first, done.pop()[1]))
                elif undone and first.about == undone[-1][0].id:
                    done.append((first, undone.pop()[1]))
            return done, undone

        return self.reader.derived("edits", [Edit], replay)
