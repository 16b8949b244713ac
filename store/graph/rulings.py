"""Rulings: append-only, with undo and redo."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime

from ...ontology.errors import UsageError
from ...ontology.records import Conflict, Document, Ruling, Side, Source, Statement
from ...ontology.text import one_line
from ...ontology.values import Author, Verdict
from .conflicts import ConflictOperations


class RulingOperations(ConflictOperations):
    """The Graph Manager's operations on rulings. An agent's never replaces a person's."""

    def rulings(self, author: Author = "person") -> Mapping[str, Ruling]:
        """Return an author's rulings in force, by the id of their target."""

        def read() -> dict[str, Ruling]:
            rows = (row for row in self.select("current-rulings") if row["author"] == author)
            return {row["target"]: self.require(row["ruling"], Ruling) for row in rows}

        return self.reader.derived(("rulings", author), [Ruling], read)

    def create_ruling(
        self,
        target: str,
        verdict: Verdict,
        *,
        side: int | None = None,
        note: str | None = None,
        author: Author = "person",
    ) -> str:
        """Rule on a conflict, source or statement. `side` counts from 1 and goes with `prefer`."""
        with self.transaction():
            sides = self.sides(target) if self.get_node(target, Conflict) else None
            allowed = ("reject", "open") if sides is None else ("prefer", "both", "neither", "open")
            if verdict not in allowed:
                raise UsageError(f"The verdict here is one of: {', '.join(allowed)}.")
            preferred = next((one for one in sides or () if one.position == side), None)
            if (verdict == "prefer") != bool(preferred):
                raise UsageError(f"To prefer a side, give its number: 1 to {len(sides or ())}.")
            ruled_out = sides if sides and verdict in ("prefer", "neither") else []
            return self._append(
                Ruling(
                    id="",
                    position=0,
                    created=datetime.now(UTC),
                    target=target,
                    verdict=verdict,
                    author=author,
                    note=one_line(note or "") or None,
                    prefers=preferred.id if preferred else None,
                    sets_aside=tuple(one.id for one in ruled_out if one is not preferred),
                )
            )

    def undo_ruling(self, target: str | None = None) -> Ruling | None:
        """Undo a person's last ruling, or the last on a target. Returns the one in force."""
        with self.transaction():
            done = [one for one in self._history()[0] if target in (None, one.target)]
            return self._revert(done[-1]) if done else None

    def redo_ruling(self) -> Ruling | None:
        """Reverse the last undo. Returns the ruling now in force."""
        with self.transaction():
            undone = self._history()[1]
            return self._revert(undone[-1]) if undone else None

    def next_ruling(self, *, redo: bool = False) -> Ruling | None:
        """Return the ruling that an undo, or a redo, would reverse."""
        return next(reversed(self._history()[redo]), None)

    def _history(self) -> tuple[list[Ruling], list[Ruling]]:
        """Replay a person's rulings into what can be undone and what can be redone."""
        done: dict[str, Ruling] = {}
        undone: dict[str, Ruling] = {}
        for ruling in sorted(self.search_nodes(Ruling, author="person"), key=lambda r: r.position):
            if ruling.undoes is None:
                undone.clear()
            was_done = done.pop(ruling.undoes or "", None)
            undone.pop(ruling.undoes or "", None)
            (undone if was_done else done)[ruling.id] = ruling
        return list(done.values()), list(undone.values())

    def _revert(self, ruling: Ruling) -> Ruling:
        blank = replace(ruling, verdict="open", note=None, prefers=None, sets_aside=())
        before = self.require(ruling.revises, Ruling) if ruling.revises else blank
        restored = replace(before, undoes=ruling.id, created=datetime.now(UTC))
        return self.require(self._append(restored), Ruling)

    def _append(self, ruling: Ruling) -> str:
        with self.transaction() as writes:
            earlier = [
                one.id
                for one in (self.rulings(ruling.author).get(ruling.target), *writes.records())
                if isinstance(one, Ruling)
                and (one.target, one.author) == (ruling.target, ruling.author)
            ]
            position = self._next(Ruling)
            return self.add_node(
                replace(
                    ruling,
                    id=self.mint("ruling", position),
                    position=position,
                    revises=earlier[-1] if earlier else None,
                )
            )

    def rejected(self) -> Mapping[str, str]:
        """Return the statements that a person has set aside, each with the ruling's id."""
        return self.reader.derived("rejected", [Ruling, Side, Statement], self._rejected)

    def _rejected(self) -> dict[str, str]:
        rulings = self.rulings().values()
        preferred = {one for r in rulings if r.prefers for one in self._members(r.prefers)}
        rejected: dict[str, str] = {}
        for ruling in rulings:
            named = [one for side in ruling.sets_aside for one in self._members(side)]
            if ruling.verdict == "reject":
                if source := self.get_node(ruling.target, Source):
                    for document in source.has_document:
                        made = self.require(document, Document).extracted_statement
                        rejected.update(dict.fromkeys(made, ruling.id))
                else:
                    named = [ruling.target]
            repeats = {other for one in named for other in self._duplicates(one)}
            exempt = preferred if ruling.sets_aside else set[str]()
            rejected.update(dict.fromkeys([*named, *repeats - exempt], ruling.id))
        return rejected

    def _members(self, side: str) -> tuple[str, ...]:
        return self.require(side, Side).members

    def _duplicates(self, statement_id: str) -> list[str]:
        """Return a statement's duplicates, and statements of their documents that contain one."""
        statement = self.require(statement_id, Statement)
        original = self.require(statement.duplicate_of or statement.id, Statement)
        return [
            other
            for duplicate in (original, *self.linking(Statement, "duplicate_of", original.id))
            for document in self.linking(Document, "extracted_statement", duplicate.id)
            for other in document.extracted_statement
            if duplicate.text in self.require(other, Statement).text
        ]
