"""Report sections and their revisions."""

import json
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

from ...ontology.node import Json
from ...ontology.records import Derivation, Evidence, ReportSection, Sentence, Statement
from ...ontology.text import one_line
from ...ontology.values import CheckMethod, SectionRole, SentenceKind, SentenceStyle
from ..errors import GraphError
from .core import GraphCore
from .revisions import place_blocks
from .workings import Working


@dataclass(frozen=True)
class Line:
    """A sentence to store. `uses` holds ids of statements, evidence and analyses."""

    text: str
    uses: tuple[str, ...] = ()
    kind: SentenceKind = "finding"
    style: SentenceStyle = "prose"
    block: int = 0
    row: int | None = None
    column: int | None = None
    checked_by: CheckMethod | None = None
    highlight: str | None = None
    workings: tuple[Working, ...] = ()


def sentence_id(graph: GraphCore, section: str, position: int, kind: str, text: str) -> str:
    """Return a sentence's id. It derives from the words, so that an audit notices a rewording."""
    return graph.mint("sentence", section, position, kind, text)


CLOSING_ROLES: tuple[SectionRole, ...] = ("disagreements", "gaps")
"""The sections that code writes for the whole research. Their revisions share sentences."""

S = TypeVar("S", Line, Sentence)


def _blocks(sentences: Sequence[S]) -> list[list[S]]:
    return [list(group) for _, group in groupby(sentences, lambda one: one.block)]


def _content(one: Line | Sentence, uses: Iterable[str]) -> Hashable:
    layout = one.style, one.row, one.column, one.highlight
    return one_line(one.text), frozenset(uses), one.kind, one.checked_by, layout


class SectionOperations(GraphCore):
    """The Graph Manager's operations on the report."""

    def sections(self) -> list[ReportSection]:
        """Return the latest revision of each section, in the report's order."""

        def read() -> list[ReportSection]:
            rows = self.select("current-sections")
            return [self.require(row["section"], ReportSection) for row in rows]

        def update(known: list[ReportSection], changed: frozenset[str]) -> list[ReportSection]:
            ids = (one for one in changed if self.reader.class_of(one) is ReportSection)
            written = [self.require(one, ReportSection) for one in ids]
            outdated = changed.union(one.revises for one in written)
            latest = {one.id: one for one in known if one.id not in outdated}
            while written:  # Another thread may have revised them again meanwhile.
                section = written.pop()
                written += (later := self.linking(ReportSection, "revises", section.id))
                if not later:
                    latest[section.id] = section
            return sorted(latest.values(), key=lambda one: (one.position, one.id))

        return list(self.reader.updated(ReportSection, read, update))

    def sentences(self, section: ReportSection) -> list[Sentence]:
        """Return a section's sentences in order."""
        found = (self.require(one, Sentence) for one in section.has_sentence)
        return sorted(found, key=lambda sentence: sentence.position)

    def create_report_section(
        self,
        title: str,
        position: int,
        lines: Sequence[Line],
        *,
        role: SectionRole = "findings",
        request: str | None = None,
        answers: Sequence[str] = (),
        covers: Sequence[str] = (),
        omits: Sequence[str] = (),
        discloses: Sequence[str] = (),
        written_under: Sequence[str] = (),
        incomplete: bool = False,
    ) -> str:
        """Add a section, as a revision of the one at its position if there is one.

        A sentence that uses a statement also uses that statement's quotes.
        """
        with self.transaction():
            before = next((one for one in self.sections() if one.position == position), None)
            section = self.mint("section", position, before and before.id)
            if role in CLOSING_ROLES:
                sentences = self._revised(section, self.sentences(before) if before else [], lines)
            else:
                sentences = [self._add_sentence(section, *one) for one in enumerate(lines)]
            return self.add_node(
                ReportSection(
                    id=section,
                    title=one_line(title),
                    position=position,
                    role=role,
                    request=request,
                    has_sentence=tuple(one.id for one in sentences),
                    uses=tuple({one for sentence in sentences for one in sentence.uses}),
                    answers=tuple(answers),
                    covers=tuple(covers),
                    omits=tuple(omits),
                    discloses=tuple(discloses),
                    written_under=tuple(written_under),
                    incomplete=incomplete,
                    revises=before.id if before else None,
                )
            )

    def restore_section(self, earlier: ReportSection, latest: ReportSection) -> str:
        """Make an earlier revision's wording the latest again."""
        restored = self.mint("section", latest.position, latest.id)
        return self.add_node(replace(earlier, id=restored, revises=latest.id))

    def bind_evidence_to_section(self, section: str, evidence: str) -> None:
        """Record that a section uses a quote, without changing the section's text."""
        with self.transaction():
            ends = self.require(section, ReportSection), self.require(evidence, Evidence)
            self.add_edge(ends[0].id, "uses", ends[1].id)

    def with_quotes(self, uses: Sequence[str]) -> set[str]:
        """Return these ids together with the quotes of the statements among them."""
        statements = (self.get_node(one, Statement) for one in uses)
        return {*uses, *(quote for one in statements if one for quote in one.supported_by)}

    def _revised(self, section: str, old: list[Sentence], lines: Sequence[Line]) -> list[Sentence]:
        """Return a revision's sentences, and add only the blocks that the last one did not have."""
        had = {group[0].position: group for group in _blocks(old)}
        said = {start: tuple(_content(s, s.uses) for s in group) for start, group in had.items()}
        blocks = _blocks(lines)
        says = [tuple(_content(one, self.with_quotes(one.uses)) for one in b) for b in blocks]
        starts = place_blocks(list(said.items()), says)
        sentences: list[Sentence] = []
        for start, block, content in zip(starts, blocks, says, strict=True):
            if said.get(start) == content and had[start][0].block == start:
                sentences += had[start]
            else:
                numbered = enumerate((replace(line, block=start) for line in block), start)
                sentences += [self._add_sentence(section, *one) for one in numbered]
        return sentences

    def _add_sentence(self, section: str, position: int, line: Line) -> Sentence:
        sentence = self._sentence(section, position, line)
        self.add_node(sentence)
        return sentence

    def _sentence(self, section: str, position: int, line: Line) -> Sentence:
        uses = self.with_quotes(line.uses)
        if line.kind != "process" and not any(self.get_node(one, Evidence) for one in uses):
            raise GraphError(f"A {line.kind} must rest on a quote: {line.text!r}")
        fields = vars(replace(line, text=one_line(line.text), uses=tuple(uses)))
        return Sentence(
            id=sentence_id(self, section, position, line.kind, one_line(line.text)),
            position=position,
            derivations=tuple(map(self._derivation, fields.pop("workings"))),
            **fields,
        )

    def workings(self, sentence: Sentence) -> tuple[Working, ...]:
        """Return how the derived values of a sentence come about."""
        stored = (self.require(one, Derivation) for one in sentence.derivations)
        return tuple(
            sorted(map(Working.of, stored), key=lambda one: sentence.text.find(one.result))
        )

    def _derivation(self, working: Working) -> str:
        inputs = Json(json.dumps(working.inputs, ensure_ascii=False))
        return self.ensure_node(
            Derivation(
                id=self.mint("derivation", working.operation, inputs, working.text),
                operation=working.operation,
                inputs=inputs,
                result=working.result,
                text=working.text,
                uses=tuple({quote for quote, _ in working.inputs}),
            )
        )
