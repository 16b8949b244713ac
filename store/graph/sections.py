"""Report sections and their revisions."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...ontology.node import Json
from ...ontology.records import Derivation, Evidence, ReportSection, Sentence, Statement
from ...ontology.text import one_line
from ...ontology.values import CheckMethod, SectionRole, SentenceKind, SentenceStyle
from ..errors import GraphError
from .core import GraphCore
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


class SectionOperations(GraphCore):
    """The Graph Manager's operations on the report."""

    def sections(self) -> list[ReportSection]:
        """Return the latest revision of each section, in the report's order."""

        def read() -> list[ReportSection]:
            rows = self.select("current-sections")
            return [self.require(row["section"], ReportSection) for row in rows]

        return list(self.reader.derived("sections", [ReportSection], read))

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
            before = next((one.id for one in self.sections() if one.position == position), None)
            section = self.mint("section", position, before)
            sentences = [self._sentence(section, index, line) for index, line in enumerate(lines)]
            return self.add_node(
                ReportSection(
                    id=section,
                    title=one_line(title),
                    position=position,
                    role=role,
                    request=request,
                    has_sentence=tuple(map(self.add_node, sentences)),
                    uses=tuple({one for sentence in sentences for one in sentence.uses}),
                    answers=tuple(answers),
                    covers=tuple(covers),
                    omits=tuple(omits),
                    discloses=tuple(discloses),
                    written_under=tuple(written_under),
                    incomplete=incomplete,
                    revises=before,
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
