"""The checks that code makes of a sentence, and the claim that it leaves to the engine."""

from collections.abc import Sequence

from ...ontology.records import Document
from ...ontology.text import one_line
from ...store.views.records import StatementView
from ..context import Context
from ..engines.records import Assignment, Claim, DraftSentence
from ..guards.attribution import uncredited
from ..guards.cells import amounts_in
from ..guards.faults import fault, label_fault
from ..guards.relatedness import unrelated
from ..inquiry import known_texts
from ..text.tagging import has_verb
from .blocks import row_of, with_labels


class SentenceChecks:
    """Checks sentences against the statements of one assignment.

    A cell is read with its row and header, so `others` are the sentences of its section.
    """

    def __init__(self, context: Context, task: Assignment) -> None:
        self._context, self._task = context, task
        self.known = {statement.id: statement for statement in task.statements}

    def cited(self, sentence: DraftSentence) -> list[StatementView]:
        """Return the statements that a sentence cites."""
        return [self.known[one] for one in sentence.statements]

    def is_verbatim(self, sentence: DraftSentence) -> bool:
        """Say whether it is set as a quote, or is a source's cell as code words it."""
        cells = (quote.cell for one in self.cited(sentence) for quote in one.quotes)
        return sentence.style == "quote" or sentence.text in cells

    def fault(self, sentence: DraftSentence, others: Sequence[DraftSentence]) -> str | None:
        """Return why a sentence may not stand, whatever the engine says of it."""
        statements, question = self.cited(sentence), self._task.brief.question
        is_header = sentence.style == "cell" and 0 in (sentence.row, sentence.column)
        if sentence.kind == "process" and (is_header or sentence.style == "heading"):
            return label_fault(sentence.text, [question, *known_texts(self.known.values())])
        if sentence.style == "quote" and statements:
            whole = [" ".join(one_line(quote.text) for quote in one.quotes) for one in statements]
            return None if any(sentence.text in text for text in whole) else "it is not verbatim"
        if statements and self.is_verbatim(sentence):
            return None
        why = self._guard(sentence, others) and self._guard(sentence, others, lenient=True)
        if why or self._is_row_label(sentence):
            return why
        known = [*known_texts(statements), *(one.result for one in sentence.workings)]
        loosely = sentence.kind == "inference" or sentence.style == "cell"
        is_unrelated = unrelated(with_labels(sentence, others), known, loosely=loosely)
        return "it is not about its quotes" if is_unrelated else None

    def doubt(self, sentence: DraftSentence, others: Sequence[DraftSentence]) -> str | None:
        """Return what code suspects of a sentence, for the engine to settle."""
        row = row_of(sentence, others)
        is_finding = sentence.kind == "finding"
        lost = uncredited(sentence.text, self.cited(sentence), row=row) if is_finding else None
        return lost or self._guard(sentence, others)

    def claim(self, sentence: DraftSentence, others: Sequence[DraftSentence]) -> Claim | None:
        """Return what the engine has to check of a sentence, if anything."""
        if not sentence.statements or self.is_verbatim(sentence) or self._is_row_label(sentence):
            return None
        return Claim(
            with_labels(sentence, others),
            tuple(self.cited(sentence)),
            inference=sentence.kind == "inference",
            workings=sentence.workings,
            doubt=self.doubt(sentence, others),
            loose=self._is_loose(sentence),
        )

    def _is_row_label(self, sentence: DraftSentence) -> bool:
        """Say whether it only names its row, and so is a part of the other cells' claims."""
        is_first = sentence.style == "cell" and sentence.column == 0
        is_name = not (has_verb(sentence.text) or amounts_in(sentence.text))
        return is_first and (is_name or self._task.kind == "timeline")

    def _is_loose(self, sentence: DraftSentence) -> bool:
        """Say whether a long report's sentence is of a kind that entailment cannot judge."""
        tabular = any(quote.cell for one in self.cited(sentence) for quote in one.quotes)
        argued = sentence.kind == "inference" and bool(self._task.premises)
        return bool(self._task.kind) and (tabular or argued or sentence.style == "cell")

    def _guard(
        self, sentence: DraftSentence, others: Sequence[DraftSentence], *, lenient: bool = False
    ) -> str | None:
        """Apply the exact checks. What passes only the lenient ones is a doubt for the engine."""
        statements = self.cited(sentence)
        ids = {quote.document for one in statements for quote in one.quotes if quote.document}
        documents = [self._context.graph.require(one, Document).text for one in ids if lenient]
        if lenient and sentence.kind == "inference":  # An argument names what it has not cited.
            documents += [one.text for one in self._task.premises]
        return fault(
            sentence.text,
            statements,
            inference=sentence.kind == "inference",
            row=row_of(sentence, others),
            question=self._task.brief.question,
            results=[one.result for one in sentence.workings if one.operation != "date"],
            documents=documents,
        )
